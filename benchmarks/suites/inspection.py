"""`report`, `replay`, `verify` and `new`, on small and large inputs."""

import itertools
import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CLI, TOOLS, Figure, against_copier, medians, process
from scaffold.client.isolation import can_isolate

RECORDS = 1_000_000
CALLS = 5_000
LARGE_TRANSCRIPT_BYTES = 100_000_000
JUST_PARSE = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
# A process of its own, since the peak is that of the largest child so far.
PEAK_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (2**20 if sys.platform == "darwin" else 2**10))"""
COMMANDS = (
    "git status --short && git diff --stat HEAD~{n}",
    "cd src && grep -rn 'case {n}' --include='*.py' . | head -20",
    "python -m pytest tests/test_{n}.py -q 2>&1 | tail -5",
    "rm -rf build/{n} && npm run build",
    "cat > notes/{n}.md <<'EOF'\nA note.\nEOF",
    "for f in src/*.py; do wc -l $f; done # {n}",
    "git checkout -- src/module_{n}.py",
    "git push --force origin topic-{n}",
)


def run(scratch: Path) -> Iterator[Figure]:
    repo = _set_up(scratch, "standard")
    yield from _report(repo)
    yield from _replay(repo)
    names = (f"custom-{number}" for number in itertools.count())
    fresh = _set_up(scratch / "new", "standard")
    yield against_copier(
        "`new`", lambda: process([CLI, "new", next(names), "--event", "Stop"], cwd=fresh)()
    )
    client = TOOLS / "client/node_modules/.bin/claude"
    if client.exists() and can_isolate():
        for profile in ("minimal", "standard", "strict"):
            verify = process([CLI, "verify", "--claude", client, _set_up(scratch, profile)])
            started = time.monotonic()
            verify()  # once, since it takes seconds
            yield Figure(f"`verify`, {profile}", time.monotonic() - started, "s")


def _set_up(scratch: Path, profile: str) -> Path:
    repo = scratch / profile
    if not repo.exists():
        process(["git", "init", "-q", repo])()
        process([CLI, "init", "--defaults", "--profile", profile, repo])()
    return repo


def _report(repo: Path) -> Iterator[Figure]:
    log, report = repo / ".claude/logs/calls.jsonl", [CLI, "report", str(repo)]
    log.parent.mkdir(exist_ok=True)
    _write_log(log, 100)
    yield against_copier("`report`, 100 records", process(report))
    _write_log(log, RECORDS)
    parse, seconds = medians([process([sys.executable, "-c", JUST_PARSE, log]), process(report)], 2)
    name = "`report`, a million records"
    yield Figure(name, seconds / parse, "x parsing them", 2, detail=f"{seconds:.1f} s")
    yield Figure(f"{name}, peak memory", _peak_megabytes(report), "MB", 100)
    shutil.rmtree(log.parent)


def _write_log(path: Path, records: int) -> None:
    chance = random.Random(1)
    with path.open("w") as file:
        for n in range(records):
            record = {
                "v": 1,
                "time": f"2027-01-{n * 28 // records + 1:02}T12:00:00.{n % 1000:03}Z",
                "session": f"{n // 500:036}",
                "event": "PostToolUse",
                "hook": "audit-log",
                "decision": "pass",
                "hook_ms": round(chance.lognormvariate(0, 1), 2),
                "outcome": "ok",
                "tool": chance.choice(("Bash", "Read", "Edit", "Write")),
                "call": f"toolu_{n:024}",
                "input": chance.choice(COMMANDS).format(n=n),
            }
            if n % 100 == 0:
                record |= {"hook": "guard", "decision": "deny", "rule": "git.force-push"}
                record |= {"event": "PreToolUse", "outcome": "blocked"}
            file.write(json.dumps(record, separators=(",", ":")) + "\n")


def _replay(repo: Path) -> Iterator[Figure]:
    transcript = repo.parent / "transcript.jsonl"
    replay = [CLI, "replay", "--dir", str(repo), str(transcript)]
    _write_transcript(transcript, repo, 10, 100)
    yield against_copier("`replay`, 10 calls", process(replay))
    _write_transcript(transcript, repo, CALLS, 100)
    yield Figure("`replay`, 5,000 different calls", medians([process(replay)], 2)[0], "s", 5)
    _write_transcript(transcript, repo, CALLS, LARGE_TRANSCRIPT_BYTES // CALLS)
    yield Figure("`replay`, the same in 100 MB", medians([process(replay)], 2)[0], "s")
    yield Figure("`replay`, 100 MB, peak memory", _peak_megabytes(replay), "MB")


def _write_transcript(path: Path, repo: Path, calls: int, result_bytes: int) -> None:
    with path.open("w") as file:
        for n, command in zip(range(calls), itertools.cycle(COMMANDS)):
            tool_input = {"command": command.format(n=n)}
            call = {"type": "tool_use", "id": f"toolu_{n}", "name": "Bash", "input": tool_input}
            result = {"type": "tool_result", "content": "x" * result_bytes}
            for kind, block in (("assistant", call), ("user", result)):
                row = {"type": kind, "message": {"content": [block]}, "cwd": str(repo)}
                file.write(json.dumps(row) + "\n")


def _peak_megabytes(argv: list[str]) -> float:
    return float(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *argv]))
