"""Which agent sent a payload. The payload decides, since agents inherit each other's variables."""

from __future__ import annotations

import os

from hookkit.agents.adapter import Adapter
from hookkit.agents.codex import Codex
from hookkit.agents.copilot import Copilot
from hookkit.agents.cursor import Cursor
from hookkit.agents.gemini import Gemini
from hookkit.agents.vscode import VSCode
from hookkit.system.fastjson import Json, text_at


def adapter_for(payload: Json) -> Adapter | None:
    """None for Claude Code. The payload is empty when it could not be read."""
    event, tool = text_at(payload, "hook_event_name"), text_at(payload, "tool_name")
    if "cursor_version" in payload:
        return Cursor()
    if "turn_id" in payload:
        return Codex()
    if event in Gemini.events or (not event and os.getenv("GEMINI_PROJECT_DIR")):
        return Gemini()
    if not event:
        return Copilot() if os.getenv("COPILOT_CLI") else None
    if "permission_mode" in payload:
        return None
    if tool:  # VS Code numbers its calls, and has none of Claude's names
        return VSCode() if "tool_use_id" in payload and not tool[0].isupper() else Copilot()
    is_copilot = os.getenv("COPILOT_CLI") or "stop_reason" in payload or "initial_prompt" in payload
    return Copilot() if is_copilot else VSCode()
