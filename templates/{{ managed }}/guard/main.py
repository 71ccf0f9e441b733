"""Judges a tool call."""

from __future__ import annotations

from hookkit.event import Event
from hookkit.reply import Reply, deny


def handle(event: Event) -> Reply | None:
    if event.file.endswith("/.env"):
        return deny("Stopped by rule secrets.read: .env holds secrets.", "secrets.read")
    return None
