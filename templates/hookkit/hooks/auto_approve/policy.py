"""The [auto-approve] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


class Settings(Table):
    never: Sequence[str] = ()
    max_files_searched = 5000
