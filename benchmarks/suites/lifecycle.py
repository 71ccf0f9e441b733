"""Each lifecycle hook on its common path, and on large inputs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import Figure, against_floor, hook_call, medians, set_up_sandbox
from hookkit.testing import Sandbox
from hookkit.testing.transcripts import Transcript

OPT_IN = "auto-approve,cleanup,compact-notes,notify,package-check"
TARGET = 2
ROUNDS = 25
SUMMARY = "I moved the retry logic into `http/retry.py` and updated its three callers.\n" * 8


def bash(command: str, **fields: object) -> dict[str, Any]:
    return {"tool_name": "Bash", "tool_input": {"command": command, **fields}}


SUBAGENT = {"agent_id": "a1", "agent_type": "Explore", "last_assistant_message": SUMMARY}
WAITING = {"notification_type": "idle_prompt", "message": "Claude is waiting for your input"}
COMMON: list[tuple[str, str, str, dict[str, Any]]] = [
    ("context", "a session starts", "SessionStart", {"source": "startup"}),
    ("claim-check", "no claim", "Stop", {"last_assistant_message": SUMMARY}),
    ("cpu-budget", "a foreground call", "PreToolUse", bash("make test 2>&1 && ls")),
    ("cleanup", "no leftovers", "Stop", {}),
    ("rate-limit", "under the limit", "PreToolUse", {"tool_name": "WebFetch", "tool_input": {}}),
    ("auto-approve", "approved", "PermissionRequest", bash("git status && ls src")),
    ("auto-approve", "left to the user", "PermissionRequest", bash("npm test")),
    ("package-check", "no install", "PreToolUse", bash("npm test")),
    ("notify", "an alert, shown by `true`", "Notification", WAITING),
    ("compact-notes", "a subagent ends", "SubagentStop", SUBAGENT),
]
RARER: list[tuple[str, str, str, dict[str, Any]]] = [
    ("claim-check", "a backed claim", "Stop", {"last_assistant_message": "All tests pass."}),
    ("cpu-budget", "a launch under the cap", "PreToolUse", bash("CLAUDE_MAX_BG_WORKERS=999 a &")),
    ("cpu-budget", "a 1 MB command", "PreToolUse", bash("echo " + "word " * 200_000)),
    ("compact-notes", "a compaction", "PreCompact", {"trigger": "auto"}),
]


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile=strict", "--stack=python", f"--with={OPT_IN}")
    sandbox.write("pyproject.toml", "[tool.ruff]\n[tool.pytest.ini_options]\n")
    sandbox.write(".claude/notes.md", "Release freeze until Monday.\n")
    sandbox.set_policy({"notify": {"command": ["true"]}, "rate-limit": {"max_calls": 1000}})
    transcript = Transcript(sandbox)
    transcript.edit()
    transcript.bash("pytest -q", "12 passed")
    for cases, target in ((COMMON, TARGET), (RARER, None)):
        for hook, case, event, fields in cases:
            job = hook_call(sandbox, hook, event, **fields)
            yield against_floor(f"{hook}: {case}", job, target, ROUNDS)
    yield from _long_transcript(sandbox, transcript.path)


def _long_transcript(sandbox: Sandbox, short: Path) -> Iterator[Figure]:
    last_turn = short.read_bytes()
    long = short.with_name("long.jsonl")
    long.write_bytes(last_turn * (100_000_000 // len(last_turn)))
    claim = "All tests pass."
    jobs = [
        hook_call(
            sandbox, "claim-check", "Stop", last_assistant_message=claim, transcript_path=str(path)
        )
        for path in (short, long)
    ]
    on_short, on_long = medians(jobs, ROUNDS)
    detail = f"{on_long * 1000:.1f} ms"
    yield Figure(
        "claim-check: a 100 MB transcript", on_long / on_short, "x a short one", detail=detail
    )
    job = hook_call(sandbox, "compact-notes", "PreCompact", transcript_path=str(long))
    yield against_floor("compact-notes: a 100 MB transcript", job, rounds=5)
