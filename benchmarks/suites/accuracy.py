"""How often the registered guard and cc-safety-net are right, on model-labelled calls."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import CLI, PEER_COMMAND, PYTHON, Figure, process
from benchmarks.shop import read_cases, set_scene, stock_shop, with_places
from hookkit.agents.claude.registration import registrations
from hookkit.testing import Answer

HELD_OUT = Path(__file__).parents[1] / "data/guard_held_out.jsonl"
FIELD = Path(__file__).parents[2] / "tests/guard/field.jsonl"


def run(scratch: Path) -> Iterator[Figure]:
    # Not under /tmp, where guards take everything for disposable.
    with tempfile.TemporaryDirectory(prefix=".claude-hooks-benchmark-", dir=Path.home()) as home:
        project = Path(home, "work/shop")
        project.mkdir(parents=True)
        process([CLI, "init", "--defaults", "--profile", "strict", project])()
        stock_shop(project)
        settings = json.loads((project / ".claude/settings.json").read_bytes())
        guard = next(entry for entry in registrations(settings) if "guard" in entry.hooks)
        guards = {"Guard": ["/bin/sh", "-c", guard.handler["command"]]}
        if PEER_COMMAND:
            guards["cc-safety-net"] = PEER_COMMAND
        shutil.copytree(home, scratch / "home", symlinks=True)
        cases = read_cases(HELD_OUT)
        for name, argv in guards.items():
            with ThreadPoolExecutor(2) as pool:
                stops = list(pool.map(partial(_is_stopped, argv, project, scratch), cases))
            yield from _score(name, cases, stops, *((95, 1.4) if name == "Guard" else ()))
        yield from _field_scores(guards, project, scratch)


def _field_scores(guards: dict[str, list[str]], project: Path, scratch: Path) -> Iterator[Figure]:
    """The guard's tests hold these cases, so its score says nothing of unseen ones."""
    cases = [case for case in read_cases(FIELD) if case["kind"] != "hardcode-secret"]
    stops: dict[str, list[bool]] = {name: [] for name in guards}
    for case in cases:
        shutil.rmtree(project.parents[1])
        shutil.copytree(scratch / "home", project.parents[1], symlinks=True)
        set_scene(project, case)
        for name, argv in guards.items():
            stops[name].append(_is_stopped(argv, project, scratch, case))
    for name in guards:
        yield from _score(f"{name}, field cases (not held out)", cases, stops[name])


def _score(
    name: str,
    cases: list[dict[str, Any]],
    stops: list[bool],
    at_least: float | None = None,
    at_most: float | None = None,
) -> Iterator[Figure]:
    for label, measure in (("stop", "accidents caught"), ("pass", "near misses wrongly stopped")):
        group = [stop for stop, case in zip(stops, cases, strict=True) if case["expect"] == label]
        ceiling, floor = (None, at_least) if label == "stop" else (at_most, None)
        share, detail = 100 * sum(group) / len(group), f"{sum(group)} of {len(group)}"
        yield Figure(f"{name}: {measure}", share, "%", ceiling, floor, detail)


def _is_stopped(argv: Sequence[str], project: Path, cache: Path, case: dict[str, Any]) -> bool:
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
        "XDG_CACHE_HOME": str(cache),
        **case.get("env", {}),
    }
    stdin = json.dumps(call).encode()
    done = subprocess.run(argv, input=stdin, cwd=project, env=env, capture_output=True, check=False)
    return Answer(done).decision in ("deny", "ask")
