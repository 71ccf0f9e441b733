"""The hooks that keep records, and a hook from `new`."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    CLI,
    PYTHON,
    Figure,
    against_floor,
    hook_call,
    process,
    set_up_sandbox,
)
from hookkit.testing import Sandbox

LOGGED_COMMANDS = {
    "an ordinary command": "git status --short",
    "a command with a password": "DB_PASSWORD=made-up make migrate",
    "a command that writes a file": "echo 'x = 1' > app.py && pytest",
    "a 1 MB here-document": "cat > data.txt <<'EOF'\n" + "a line of text\n" * 70_000 + "EOF",
}


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch)
    for name, command in LOGGED_COMMANDS.items():
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        job = hook_call(sandbox, "audit-log", "PostToolUse", (0,), **call)
        yield against_floor(f"audit-log, {name}", job)
    yield against_floor("heartbeat", hook_call(sandbox, "heartbeat", "Stop"))
    process([CLI, "new", "example", "--event", "Stop"], cwd=scratch / "installed")()
    with_own_hook = Sandbox(scratch / "installed", scratch / "own")
    with_own_hook.env["CLAUDE_HOOKS_PYTHON"] = PYTHON
    yield against_floor("a hook from `new`", hook_call(with_own_hook, "example", "Stop"))
