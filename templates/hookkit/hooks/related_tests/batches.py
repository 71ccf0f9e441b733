"""Runs one batch of tests at a time, for all the edits that have piled up meanwhile."""

from __future__ import annotations

import os

from hookkit.hooks.related_tests.policy import Settings
from hookkit.hooks.related_tests.selection import select_tests, stem_of
from hookkit.toolchain.edit import Edit, digest
from hookkit.toolchain.failures import is_failure, note_outcome, turn_to_test
from hookkit.toolchain.reports import tell_trouble, timeout_of, trim, without_secrets
from hookkit.toolchain.runner import Outcome, deadline_of, run_on_files
from hookkit.toolchain.tool import Tool

FORMAT_VERSION = 1


def run_related(edit: Edit, tool: Tool) -> str:
    """What the model should read. Nothing when a later edit's hook has taken over."""
    call = edit.call
    tool.values["stem"] = stem = stem_of(edit.path, tool.stacks)
    if stem.startswith("-") and "{stem}" in tool.command:
        return ""  # it would be read as an option
    name = digest(tool.identity + (edit.path if tool.takes("file") else ""))
    queue, ticket = call.store(f"related-{name}"), os.getpid()
    with queue as waiting:
        if edit.path in waiting.get("too_slow", ()):
            return ""
        waiting.update(v=FORMAT_VERSION, latest=ticket)
        waiting["paths"] = sorted({*waiting.get("paths", ()), edit.path})
    with turn_to_test(call, tool):
        if queue.saved and (waiting := queue.read()).get("latest") != ticket:
            return ""
        paths = [path for path in waiting["paths"] if os.path.isfile(path)]
        outcome = _run(edit, tool, paths)
        with queue as waiting:
            if outcome and outcome.timed_out_after is not None:
                waiting["too_slow"] = [*waiting.get("too_slow", ()), *paths]
            elif queue.saved and waiting.get("latest") != ticket:
                return ""  # the result is about code that has changed since
            waiting["paths"] = [path for path in waiting.get("paths", ()) if path not in paths]
    return _report(edit, outcome, paths) if outcome else ""


def _run(edit: Edit, tool: Tool, paths: list[str]) -> Outcome | None:
    if not paths or not select_tests(edit.project, tool, paths):
        return None
    seconds = edit.call.settings(Settings).seconds
    return run_on_files(tool, paths, deadline_of(edit.call, seconds))


def _report(edit: Edit, outcome: Outcome, paths: list[str]) -> str:
    note_outcome(edit.call, outcome)
    if not is_failure(outcome):
        tell_trouble(edit.call, outcome)
        return ""
    names = ", ".join(edit.project.tree.relative(path) for path in paths[:10])
    if outcome.timed_out_after is not None:
        return f"Tests related to {names} hang or are slow: {timeout_of(outcome)}."
    output = without_secrets(trim(outcome.output))
    return f"Tests related to {names} fail ({outcome.tool.label}):\n{output}"
