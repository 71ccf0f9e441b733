"""Brings the notes up to date with what has happened since the last compaction."""

from __future__ import annotations

import os

from hookkit.agents.claude.transcript import calls_backwards, is_compaction, update_open_tasks
from hookkit.checks import steps_of
from hookkit.core.call import Call
from hookkit.core.tool_use import PastUse
from hookkit.core.working_notes import FORMAT_VERSION, failing_checks_store, notes_store, part_of
from hookkit.git.runner import GitError, git_for
from hookkit.git.status import read_status
from hookkit.hooks.compact_notes.policy import Settings
from hookkit.secrets.redaction import excerpt
from hookkit.system.fastjson import as_object

MAX_BYTES = 32 * 1024 * 1024  # several full context windows
MAX_CALLS = 3000
MAX_LINE_CHARS = 200
FAILURES_NAMED = 5
FROM_HOOK = "hook:"


def save_state(call: Call, settings: Settings) -> None:
    try:
        found = calls_backwards(call.transcript, is_compaction, MAX_BYTES)
        calls = [past for _, past in zip(range(MAX_CALLS), found)][::-1]
    except OSError:
        calls = []
    uncommitted = _uncommitted(call)
    with notes_store(call) as notes:
        tasks, checks, files = (part_of(notes, name) for name in ("tasks", "checks", "files"))
        files = {path: path for path in uncommitted} | files
        for past in calls:
            update_open_tasks(past, tasks)
            _note_steps(past, call, checks, files)
        checks = {key: line for key, line in checks.items() if not key.startswith(FROM_HOOK)}
        surplus = max(0, len(files) - int(settings.max_files))
        notes.update(
            v=FORMAT_VERSION,
            tasks={key: _line(task) for key, task in tasks.items()},
            checks=checks | _failing_in_hooks(call),
            files=dict(list(files.items())[surplus:]),
        )


def _note_steps(past: PastUse, call: Call, checks: dict[str, str], files: dict[str, str]) -> None:
    for step in reversed(list(steps_of(past, call.cwd, {}))):
        if step.kinds == {"edit"} and step.subject:
            path = step.subject.removeprefix(call.project + os.sep)
            files.pop(path, None)  # the latest go last, and are the last to be dropped
            files[path] = path
        elif step.kinds - {"edit", "probe"}:
            command = _line(step.subject.removesuffix(" 2>&1"))
            if step.failed:
                checks[command] = f"`{command}`"
            else:  # a passing `pytest` also settles `pytest tests/test_a.py`
                for settled in [key for key in checks if f"{key} ".startswith(f"{command} ")]:
                    del checks[settled]


def _failing_in_hooks(call: Call) -> dict[str, str]:
    lines = {}
    known = as_object(failing_checks_store(call).read().get("checks"))
    for label, check in known.items():
        failures = as_object(check).get("failures")
        names = map(str, failures[:FAILURES_NAMED]) if isinstance(failures, list) else ()
        lines[FROM_HOOK + label] = _line(f"{label}: {', '.join(names)}".removesuffix(": "))
    return lines


def _uncommitted(call: Call) -> list[str]:
    """Generators and formatters change files that no call names."""
    try:
        status = read_status(git_for(call, call.project), ".")
    except GitError:
        return []
    files = status.files if status else {}
    return sorted(files, key=lambda name: not files[name].untracked)  # the first are dropped first


def _line(text: object) -> str:
    return " ".join(excerpt(str(text), MAX_LINE_CHARS).split())
