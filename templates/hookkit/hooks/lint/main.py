"""Lints the file that Claude has just edited."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edit_of


def handle(call: Call) -> Reply | None:
    if (edit := edit_of(call)) is None:
        return None
    from hookkit.hooks.lint.session import new_findings
    from hookkit.toolchain.formatting import format_once

    # `format` starts at the same moment, and findings must be about the formatted file.
    complaint = format_once(edit)
    report = new_findings(edit) or complaint
    return add_context(report, "lint.findings") if report else None
