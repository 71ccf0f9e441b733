"""The [notify] table of hooks.toml."""

from __future__ import annotations

DEFAULTS: dict[str, list[str]] = {
    "types": ["permission_prompt", "idle_prompt", "elicitation_dialog", "agent_needs_input"],
    "command": [],
}
TABLES = {"notify": DEFAULTS}
