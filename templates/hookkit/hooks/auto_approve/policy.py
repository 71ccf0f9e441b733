"""The [auto-approve] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Settings(Table):
    never: Sequence[str] = ()
    max_files_searched = 5000
