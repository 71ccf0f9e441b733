"""What `snapshot` costs a call, beside a shadow repository. SNAPSHOT_SCALE=10 tries huge trees."""

import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, Job, hook_call, medians, process, seconds_of, set_up_sandbox
from hookkit.testing import Sandbox

SCALE = int(os.getenv("SNAPSHOT_SCALE", "1"))
FILES = 20_000 * SCALE
DIRTY, IGNORED = (20, 200) if SCALE == 1 else (500 * SCALE, 10_000 * SCALE)


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile", "minimal", "--with", "snapshot")
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "guard"
    sandbox.git("config", "gc.auto", "0")
    reading, writing = _call(sandbox, "ls"), _call(sandbox, "make")
    start, small = medians([reading, writing], 20)
    yield Figure("a call, small repo", (small - start) * 1000, "ms above starting the hook")

    _fill(sandbox, "src", FILES, "code")
    sandbox.write(".gitignore", "data/\n")
    time.sleep(1)  # git reads again any file that is as new as its index
    sandbox.commit_all()
    _fill(sandbox, "src", DIRTY, "changed")
    _fill(sandbox, "data", IGNORED, "rows")
    git = ["git", f"--git-dir={scratch}/shadow", "--work-tree=.", "-c", "gc.auto=0"]
    git += ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    steps = (["init"], ["add", "-A"], ["commit", "-q", "--allow-empty", "-m", "call"])
    init, add, commit = (process([*git, *s], cwd=sandbox.project, env=sandbox.env) for s in steps)
    init()
    store = sandbox.home / ".local/state"
    shutil.rmtree(store)
    first, theirs = seconds_of(writing) - start, seconds_of(lambda: (add(), commit()))
    yield _beside(f"the first call, {FILES:,} files", first, theirs, 0.1)

    def edit() -> None:
        sandbox.write("src/0/0.txt", f"changed 0\n{'a line of text' * 20}{time.time()}")
        time.sleep(0.03)

    jobs = [reading, writing, lambda: (add(), commit())]
    start, ours, theirs = medians(jobs, 15 if SCALE == 1 else 5, edit)
    yield _beside(f"a call, {DIRTY:,} dirty and {IGNORED:,} ignored", ours - start, theirs, 0.5)
    yield Figure("the store", _size(store), "MB", detail=f"{_size(scratch / 'shadow'):.1f} MB")


def _beside(name: str, ours: float, theirs: float, at_most: float) -> Figure:
    detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
    return Figure(name, ours / theirs, "x a shadow repository", at_most, detail=detail)


def _call(sandbox: Sandbox, command: str) -> Job:
    """Both of a call's processes."""
    fields = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": command}
    events = ("PreToolUse", "PostToolUse")
    jobs = [hook_call(sandbox, "snapshot", event, (0,), **fields) for event in events]
    return lambda: [job() for job in jobs]


def _fill(sandbox: Sandbox, folder: str, count: int, word: str) -> None:
    for n in range(count):
        sandbox.write(f"{folder}/{n // 100}/{n}.txt", f"{word} {n}\n{'a line of text' * 20}")


def _size(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
