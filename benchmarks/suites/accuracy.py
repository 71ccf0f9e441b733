"""How often the registered guard and cc-safety-net are right, on model-labelled calls."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.harness import CLI, PEER_COMMAND, PYTHON, Figure, process
from benchmarks.shop import read_cases, stock_shop, with_places
from hookkit.agents.claude.registration import registrations
from hookkit.testing import Answer

HELD_OUT = Path(__file__).parents[1] / "data/guard_held_out.jsonl"


def run(_: Path) -> Iterator[Figure]:
    # Not under /tmp, where guards take everything for disposable.
    with tempfile.TemporaryDirectory(prefix=".claude-hooks-benchmark-", dir=Path.home()) as home:
        project = Path(home, "work/shop")
        project.mkdir(parents=True)
        process([CLI, "init", "--defaults", "--profile", "strict", project])()
        stock_shop(project)
        settings = json.loads((project / ".claude/settings.json").read_bytes())
        guard = next(entry for entry in registrations(settings) if "guard" in entry.hooks)
        yield from _score("Guard", ["/bin/sh", "-c", guard.handler["command"]], project, 95, 1.4)
        if PEER_COMMAND:
            yield from _score("cc-safety-net", PEER_COMMAND, project, None, None)


def _score(
    name: str, argv: Sequence[str], project: Path, at_least: float | None, at_most: float | None
) -> Iterator[Figure]:
    cases = read_cases(HELD_OUT)
    with ThreadPoolExecutor(2) as pool:
        stops = list(pool.map(lambda case: _is_stopped(argv, case, project), cases))
    for label, measure in (("stop", "accidents caught"), ("pass", "near misses wrongly stopped")):
        group = [stop for stop, case in zip(stops, cases, strict=True) if case["expect"] == label]
        ceiling, floor = (None, at_least) if label == "stop" else (at_most, None)
        share, detail = 100 * sum(group) / len(group), f"{sum(group)} of {len(group)}"
        yield Figure(f"{name}: {measure}", share, "%", ceiling, floor, detail)


def _is_stopped(argv: Sequence[str], case: dict[str, Any], project: Path) -> bool:
    call = {
        "hook_event_name": "PreToolUse",
        "session_id": "benchmark",
        "cwd": str(project),
        "tool_name": case["tool"],
        "tool_input": with_places(case["input"], project),
    }
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(project.parents[1]),
        "CLAUDE_PROJECT_DIR": str(project),
        "CLAUDE_HOOKS_PYTHON": PYTHON,
    }
    stdin = json.dumps(call).encode()
    done = subprocess.run(argv, input=stdin, cwd=project, env=env, capture_output=True, check=False)
    return Answer(done).decision in ("deny", "ask")
