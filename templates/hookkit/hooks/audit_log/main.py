"""Says how a tool call ended. The runtime adds the call's summary and writes the line."""

from __future__ import annotations

from hookkit.core.call import Event
from hookkit.core.reply import Reply, record

OUTCOMES = {"PostToolUse": "ok", "PostToolUseFailure": "failed", "PermissionDenied": "denied"}


def handle(event: Event) -> Reply | None:
    if event.name not in OUTCOMES:
        return None
    outcome = "interrupted" if event.payload.get("is_interrupt") else OUTCOMES[event.name]
    duration = event.payload.get("duration_ms")
    is_number = isinstance(duration, (int, float))
    return record(outcome=outcome, duration_ms=duration if is_number else None)
