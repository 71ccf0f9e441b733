"""The [cleanup] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Settings(Table):
    busy_percent: float = 3
    report_above = 0
    grace_seconds: float = 2
    keep: Sequence[str] = ()
