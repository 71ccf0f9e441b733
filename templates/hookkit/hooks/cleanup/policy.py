"""The [cleanup] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


class Settings(Table):
    busy_percent: float = 3
    report_above = 0
    grace_seconds: float = 2
    keep: Sequence[str] = ()
