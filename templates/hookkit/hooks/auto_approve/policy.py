"""The [auto-approve] table of hooks.toml."""

from __future__ import annotations

from collections.abc import Sequence

from hookkit.policy.tables import Table


class Settings(Table):
    never: Sequence[str] = ()
    max_files_searched = 5000
