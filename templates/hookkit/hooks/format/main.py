"""Formats the file that Claude has just edited."""

from __future__ import annotations

from hookkit.core.call import Event
from hookkit.core.reply import Reply, add_context
from hookkit.toolchain.edit import edit_of


def handle(event: Event) -> Reply | None:
    if (edit := edit_of(event)) is None:
        return None
    from hookkit.toolchain.formatting import format_once

    complaint = format_once(edit)
    return add_context(complaint, "format.syntax") if complaint else None
