"""The [context] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


class Settings(Table):
    notes = ".claude/notes.md"
    ci = False
    commands: Sequence[str] = ()
    deadline_seconds: float = 5
