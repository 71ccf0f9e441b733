"""Runs the tests related to an edit. The handler is async, so Claude does not wait for them."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edit_of


def handle(call: Call) -> Reply | None:
    if (edit := edit_of(call)) is None:
        return None
    if not (tools := edit.project.tools_for(edit.path, "related")):
        return None
    from hookkit.hooks.related_tests.batches import run_related
    from hookkit.toolchain.reports import REPORT_LINES

    report = "\n".join(filter(None, (run_related(edit, tool) for tool in tools)))
    report = "\n".join(report.split("\n")[:REPORT_LINES])  # a file may have several test tools
    return add_context(report, "related-tests.failed") if report else None
