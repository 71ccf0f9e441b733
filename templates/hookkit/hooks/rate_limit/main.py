"""A sliding window over each session's costly calls."""

from __future__ import annotations

import time

from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny
from hookkit.core.tool_use import MCP, SUBAGENT, WEB
from hookkit.hooks.rate_limit.policy import Settings
from hookkit.system.wildcards import fits


def handle(call: Call) -> Reply | None:
    settings = call.settings(Settings)
    is_exempt = any(fits(call.tool.name, name) for name in settings.exempt)
    if call.tool.kind not in (SUBAGENT, WEB, MCP) or is_exempt:
        return None
    limit, window = int(settings.max_calls), settings.window_seconds
    with call.store("rate-limit") as state:
        now = time.time()  # read under the lock, so that no stored call is later
        calls = _calls_between(state.get("calls"), now - window, now)
        if len(calls) < limit:
            state["calls"] = [*calls, now]
            return None
    wait = int(calls[-limit] + window - now) + 1
    return deny(
        f"rate-limit: this session has used its {limit} subagent, web and MCP calls for "
        f"{window:g} s. Wait {wait} s before the next one. Other tools are not limited, so "
        "carry on with local work, or ask for more in each call.",
        "rate-limit.exceeded",
    )


def _calls_between(stored: object, start: float, end: float) -> list[float]:
    """The upper bound keeps a clock that was set back from locking the session out."""
    times = stored if isinstance(stored, list) else []
    return sorted(at for at in times if isinstance(at, (int, float)) and start < at <= end)
