"""Brings the notes up to date with what has happened since the last compaction."""

from __future__ import annotations

import os

from hookkit.agents.claude.transcript import as_object, calls_backwards, is_compaction, objects_in
from hookkit.checks import steps_of
from hookkit.core.call import Event
from hookkit.core.working_notes import FORMAT_VERSION, failing_checks_store, notes_store, part_of
from hookkit.secrets.redaction import excerpt
from hookkit.system.process import git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.agents.claude.transcript import ToolCall
    from hookkit.system.fastjson import Json

MAX_BYTES = 32 * 1024 * 1024  # several full context windows
MAX_CALLS = 3000
MAX_LINE_CHARS = 200
FAILURES_NAMED = 5
FROM_HOOK = "hook:"


def save_state(event: Event, settings: Json) -> None:
    try:
        found = calls_backwards(event.text("transcript_path"), is_compaction, MAX_BYTES)
        calls = [call for _, call in zip(range(MAX_CALLS), found)][::-1]
    except OSError:
        calls = []
    uncommitted = _uncommitted(event.project)
    with notes_store(event) as notes:
        tasks, checks, files = (part_of(notes, name) for name in ("tasks", "checks", "files"))
        files = {path: path for path in uncommitted} | files
        for call in calls:
            _note_tasks(call, tasks)
            _note_steps(call, event, checks, files)
        checks = {key: line for key, line in checks.items() if not key.startswith(FROM_HOOK)}
        surplus = max(0, len(files) - int(settings["max_files"]))
        notes.update(
            v=FORMAT_VERSION,
            tasks=tasks,
            checks=checks | _failing_in_hooks(event),
            files=dict(list(files.items())[surplus:]),
        )


def _note_tasks(call: ToolCall, tasks: dict[str, str]) -> None:
    if call.failed:
        return
    if call.tool == "TodoWrite":  # each call gives the whole list
        todos = [t for t in objects_in(call.input.get("todos")) if t.get("status") != "completed"]
        tasks.clear()
        tasks.update({f"todo-{at}": _line(todo.get("content")) for at, todo in enumerate(todos)})
    elif call.tool == "TaskCreate":
        number = str(as_object(call.details.get("task")).get("id", len(tasks) + 1))
        tasks[number] = _line(f"#{number} {call.input.get('subject')}")
    elif call.tool == "TaskUpdate":
        number = str(call.input.get("taskId"))
        if call.input.get("status") in ("completed", "deleted"):
            tasks.pop(number, None)
        elif number in tasks and "subject" in call.input:
            tasks[number] = _line(f"#{number} {call.input['subject']}")


def _note_steps(
    call: ToolCall, event: Event, checks: dict[str, str], files: dict[str, str]
) -> None:
    for step in reversed(list(steps_of(call, event.cwd, {}))):
        if step.kinds == {"edit"} and step.subject:
            path = step.subject.removeprefix(event.project + os.sep)
            files.pop(path, None)  # the latest go last, and are the last to be dropped
            files[path] = path
        elif step.kinds - {"edit", "probe"}:
            command = _line(step.subject.removesuffix(" 2>&1"))
            if step.failed:
                checks[command] = f"`{command}`"
            else:  # a passing `pytest` also settles `pytest tests/test_a.py`
                for settled in [key for key in checks if f"{key} ".startswith(f"{command} ")]:
                    del checks[settled]


def _failing_in_hooks(event: Event) -> dict[str, str]:
    lines = {}
    known = as_object(failing_checks_store(event).read().get("checks"))
    for label, check in known.items():
        failures = as_object(check).get("failures")
        names = map(str, failures[:FAILURES_NAMED]) if isinstance(failures, list) else ()
        lines[FROM_HOOK + label] = _line(f"{label}: {', '.join(names)}".removesuffix(": "))
    return lines


def _uncommitted(project: str) -> list[str]:
    """Generators and formatters change files that no call names."""
    status = git(project, "status", "--porcelain", "-z", "--no-renames", "--", ".") or ""
    return [entry[3:] for entry in status.split("\0") if entry]


def _line(text: object) -> str:
    return " ".join(excerpt(str(text), MAX_LINE_CHARS).split())
