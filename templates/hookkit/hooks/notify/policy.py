"""The [notify] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


class Settings(Table):
    types: Sequence[str] = (
        "permission_prompt",
        "idle_prompt",
        "elicitation_dialog",
        "agent_needs_input",
    )
    command: Sequence[str] = ()
