"""What format, lint, related-tests and stop-gate cost above the tools that they run.

The tools are small shell scripts, since a real test runner varies by more than a hook costs.
"""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness import (
    FLOOR,
    Figure,
    Job,
    against_floor,
    hook_call,
    medians,
    process,
    set_up_sandbox,
)
from hookkit.testing import Sandbox

ABOVE_TOOL, UNHANDLED = 4, 2  # times the floor
MANY_FILES = 20_000
ROUNDS = 30
SOURCE = "services/api/src/shop/cart.py"
TOOLS = {
    "ruff": 'case $1 in format) exec tr -s " " ;; esac\n[ -z "$FINDING" ] || echo "$FINDING"',
    "pytest": "",
}
# About the length of the usual .gitignore of a Python project.
IGNORED = "".join(f"*.{number}\nfolder{number}/\n" for number in range(50)) + "*.py[cod]\n.venv\n"


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile=strict", "--stack=python", "--stack=javascript")
    for name, body in TOOLS.items():
        sandbox.write(f".venv/bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)
    sandbox.write(".gitignore", IGNORED)
    sandbox.write("services/api/pyproject.toml", "[tool.ruff]\n[tool.pytest]\n")
    sandbox.write("services/api/tests/test_cart.py", "")
    sandbox.write(SOURCE, "")
    sandbox.commit_all()
    for hook in ("format", "lint", "related-tests"):
        call, write = _edit(sandbox, hook, "notes.txt", "", "words\n")
        yield against_floor(f"{hook}, a file that no tool handles", call, UNHANDLED, prepare=write)
    yield from _edits(sandbox, "", lines=100, target=ABOVE_TOOL)
    yield from _turns(sandbox, "", ABOVE_TOOL)

    for number in range(MANY_FILES):
        sandbox.write(f"services/api/src/part{number // 100}/module{number}.py", "")
    sandbox.commit_all()
    yield from _edits(sandbox, f", {MANY_FILES:,} files and lines", lines=MANY_FILES, target=None)
    yield from _turns(sandbox, f", {MANY_FILES:,} files", None)
    # The gate runs it once a call, and again after any checks.
    status = process(["git", "--no-optional-locks", "status", "-s", "-uall"], cwd=sandbox.project)
    yield against_floor(f"git status alone, {MANY_FILES:,} files", status, rounds=7)


def _edits(sandbox: Sandbox, size: str, lines: int, target: float | None) -> Iterator[Figure]:
    old = "".join(f"value_{number} = {number}\n" for number in range(lines))
    formatter = _tool(sandbox, "ruff", "format", stdin=old)
    linter, tests = _tool(sandbox, "ruff", "check"), _tool(sandbox, "pytest")
    cases = [
        ("format, nothing to change", "format", "x = 1\n", [formatter]),
        ("format, a change", "format", "x  = 1\n", [formatter, formatter]),
        ("lint, no findings", "lint", "x = 1\n", [formatter, linter]),
        ("related-tests, passing", "related-tests", "x = 1\n", [tests]),
    ]
    for name, hook, addition, tools in cases:
        call, write = _edit(sandbox, hook, SOURCE, old, old + addition)
        yield _above(name + size, call, tools, write, target)
    sandbox.env["FINDING"] = f"{SOURCE}:1:1: F821 undefined name"
    call, write = _edit(sandbox, "lint", SOURCE, old, old + "x = 1\n")
    yield _above(f"lint, with findings{size}", call, [formatter, linter, linter], write, target)
    del sandbox.env["FINDING"]


def _turns(sandbox: Sandbox, size: str, target: float | None) -> Iterator[Figure]:
    prompt = hook_call(sandbox, "stop-gate", "UserPromptSubmit", prompt="Go on")
    stop = hook_call(sandbox, "stop-gate", "Stop")
    numbers = itertools.count()

    def change() -> None:
        prompt()
        sandbox.write(SOURCE, f"x = {next(numbers)}\n")

    tools = [_tool(sandbox, "ruff", "check"), _tool(sandbox, "pytest")]
    yield _above(f"stop-gate, a prompt{size}", prompt, [], stop, target)
    yield _above(f"stop-gate, a turn with no change{size}", stop, [], prompt, target)
    yield _above(f"stop-gate, a change that passes{size}", stop, tools, change, target)


def _edit(sandbox: Sandbox, hook: str, name: str, old: str, new: str) -> tuple[Job, Job]:
    """A hook's call, and the edit that must come before it. No call finds its work done."""
    fields = {
        "tool_name": "Edit",
        "tool_input": {"file_path": str(sandbox.project / name)},
        "tool_response": {"originalFile": old},
    }
    calls: list[Job] = []

    def write() -> None:
        sandbox.write(name, new)
        calls.append(hook_call(sandbox, hook, "PostToolUse", (0,), **fields))

    return lambda: calls.pop()(), write


def _tool(sandbox: Sandbox, name: str, *args: str, stdin: str = "") -> Job:
    return process([sandbox.project / ".venv/bin" / name, *args], stdin=stdin.encode())


def _above(
    name: str, call: Job, tools: Sequence[Job], prepare: Job, target: float | None
) -> Figure:
    floor, total, *theirs = medians([FLOOR, call, *tools], ROUNDS if target else 7, prepare)
    own = total - sum(theirs)
    return Figure(name, own / floor, "x floor", target, detail=f"{own * 1000:.1f} ms")
