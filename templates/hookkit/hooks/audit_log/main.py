"""Says how a tool call ended. The runtime adds the call's summary and writes the line."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, record


def handle(call: Call) -> Reply | None:
    outcome = call.result.outcome
    return record(outcome=outcome, duration_ms=call.result.duration_ms) if outcome else None
