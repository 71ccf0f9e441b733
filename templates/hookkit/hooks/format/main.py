"""Formats the files that Claude has just edited."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edits_of


def handle(call: Call) -> Reply | None:
    complaints = []
    for edit in edits_of(call):
        from hookkit.hooks.format.formatting import format_file

        complaints.append(format_file(edit))
    complaint = "\n".join([text for text in complaints if text][:3])
    return add_context(complaint, "format.syntax") if complaint else None
