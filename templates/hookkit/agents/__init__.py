"""One adapter for each agent: its payloads in, its replies out."""

from __future__ import annotations

from hookkit.system.fastjson import Json


def may_be_from_another_agent(payload: Json) -> bool:
    """Spares Claude Code's calls the import of the other adapters."""
    has_mark = "timestamp" in payload or "turn_id" in payload or "cursor_version" in payload
    return not payload or (has_mark and "prompt_id" not in payload)
