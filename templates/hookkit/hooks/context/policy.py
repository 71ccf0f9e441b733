"""The [context] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Settings(Table):
    notes = ".claude/notes.md"
    ci = False
    commands: Sequence[str] = ()
    deadline_seconds: float = 5
