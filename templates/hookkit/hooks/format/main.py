"""Formats the file that Claude has just edited."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edit_of


def handle(call: Call) -> Reply | None:
    if (edit := edit_of(call)) is None:
        return None
    from hookkit.hooks.format.formatting import format_file

    complaint = format_file(edit)
    return add_context(complaint, "format.syntax") if complaint else None
