"""Lints the file that Claude has just edited. `format` has had its turn by then."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edit_of


def handle(call: Call) -> Reply | None:
    if (edit := edit_of(call)) is None:
        return None
    from hookkit.hooks.lint.session import new_findings

    report = new_findings(edit)
    return add_context(report, "lint.findings") if report else None
