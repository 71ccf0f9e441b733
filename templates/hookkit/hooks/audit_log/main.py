"""Says how a tool call ended. The runtime adds the call's summary and writes the line."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, record


def handle(call: Call) -> Reply | None:
    result = call.result
    return (
        record(outcome=result.outcome, duration_ms=result.duration_ms) if result.outcome else None
    )
