"""The [notify] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Settings(Table):
    types: Sequence[str] = (
        "permission_prompt",
        "idle_prompt",
        "elicitation_dialog",
        "agent_needs_input",
    )
    command: Sequence[str] = ()
