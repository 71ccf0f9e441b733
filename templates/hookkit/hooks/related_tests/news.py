"""Leaves out the related tests that failed before the turn's changes too."""

from __future__ import annotations

import os

from hookkit.git.runner import GitError
from hookkit.hooks.related_tests.policy import Settings
from hookkit.snapshots.marks import TURN_START, Marks
from hookkit.toolchain.earlier.known import Failed, KnownFailures
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.earlier.wording import details, old_news, summary
from hookkit.toolchain.edit import Edit
from hookkit.toolchain.reports import REPORT_LINES, without_secrets
from hookkit.toolchain.runner import Outcome


def new_failures(edit: Edit, outcome: Outcome, paths: list[str], edited: int) -> str:
    """What Claude should read. `edited` is when the edit was made, in nanoseconds."""
    call = edit.call
    failed, known = Failed(outcome, paths), KnownFailures(call)
    if span := _span_of_turn(edit, paths, edited):
        known.recall(failed, span)
        known.find_out(failed, span, call.deadline_within(call.settings(Settings).seconds))
    # The gate tells the person itself. An async hook's message goes to Claude.
    if failed.old and not call.setup.has_on("stop-gate") and known.is_news(failed, failed.old):
        call.tell_user(without_secrets(old_news([failed])))
    if not failed.new:
        return ""
    said = details(failed, failed.new, REPORT_LINES - 1)
    return without_secrets(f"{summary(failed, failed.new)}:\n{said}")


def _span_of_turn(edit: Edit, paths: list[str], edited: int) -> Span | None:
    """From the gate's mark, or else from the last commit. None unless that is before the edit."""
    marks, name = Marks(edit.call), f"related {edited}"
    if edit.project.tree.root != os.path.normpath(marks.root):
        return None
    try:
        now = marks.set(name)
        marks.drop(name)
        start = marks.get(TURN_START)
        if start and start.time < edited:
            return Span(edit.project, marks, start, now, {})
        span = Span(edit.project, marks, marks.as_committed(now), now, {})
    except (GitError, OSError):
        return None
    return span if set(paths) <= set(span.paths) else None
