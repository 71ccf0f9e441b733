"""`claude-hooks doctor` on our own set-up, on a large repo, and on many foreign handlers."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CLI, Figure, Job, against_copier, process

TARGET = 0.6
HANDLERS = 500
SHELL_GUARD = """#!/bin/sh
command=$(jq -r '.tool_input.command // empty')
case "$command" in
  *forbidden-{number}*) echo "Blocked: use the other script" >&2; exit 2 ;;
esac
"""
PYTHON_GUARD = """#!/usr/bin/env python3
import json, sys
if "forbidden-{number}" in json.load(sys.stdin)["tool_input"]["command"]:
    print("Blocked: use the other script", file=sys.stderr)
    sys.exit(2)
"""


def run(scratch: Path) -> Iterator[Figure]:
    def doctor(folder: Path, *flags: str) -> Job:
        env = {**os.environ, "CLAUDE_CONFIG_DIR": str(scratch / "no-user-settings")}
        # Without the folder that holds a client, whose start would be timed too.
        folders = [f for f in env["PATH"].split(os.pathsep) if not Path(f, "claude").exists()]
        env["PATH"] = os.pathsep.join(folders)
        return process([CLI, "doctor", folder, *flags], env=env, exit_codes=(0, 1))

    ours = _repo(scratch / "ours")
    process([CLI, "init", "--defaults", "--profile", "strict", "--stack", "python", ours])()
    yield against_copier("doctor, strict profile", doctor(ours), TARGET)
    for number in range(20_000):
        path = ours / f"src/part{number // 100}/module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    process(["git", "add", "-A"], cwd=ours)()
    yield against_copier("doctor, strict profile, 20,000 files", doctor(ours), TARGET)
    sound: dict[str, object] = {"timeout": 10, "onFailure": "block"}
    for name, handlers, scripts, fields in (
        ("5 foreign handlers", 5, 5, sound),
        ("500 foreign handlers, 10 scripts", HANDLERS, 10, sound),
        ("500 foreign handlers, 500 scripts, 1,000 findings", HANDLERS, HANDLERS, {}),
    ):
        foreign = _repo(scratch / f"{handlers}-{scripts}")
        _add_handlers(foreign, handlers, scripts, fields)
        yield against_copier(f"doctor, {name}", doctor(foreign), TARGET)


def _repo(folder: Path) -> Path:
    process(["git", "init", "-q", folder])()
    return folder


def _add_handlers(root: Path, count: int, scripts: int, fields: dict[str, object]) -> None:
    (root / ".claude/hooks").mkdir(parents=True)
    groups = []
    for number in range(count):
        which = number % scripts
        suffix, source = ("sh", SHELL_GUARD) if which % 2 else ("py", PYTHON_GUARD)
        name = f".claude/hooks/guard{which}.{suffix}"
        (root / name).write_text(source.format(number=which))
        (root / name).chmod(0o755)
        handler = {"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/{name} {number}', **fields}
        groups.append({"matcher": "Bash", "hooks": [handler]})
    settings = json.dumps({"hooks": {"PreToolUse": groups}}, indent=2)
    (root / ".claude/settings.json").write_text(settings)
