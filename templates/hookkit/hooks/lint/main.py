"""Lints the files that Claude has just edited. `format` has had its turn by then."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edits_of


def handle(call: Call) -> Reply | None:
    reports = []
    for edit in edits_of(call):
        from hookkit.hooks.lint.session import new_findings

        reports.append(new_findings(edit))
    if not any(reports):
        return None
    from hookkit.toolchain.reports import trim

    return add_context(trim("\n".join(reports)), "lint.findings")
