"""The [claim-check] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


class Settings(Table):
    max_wakeup_seconds: float = 900
    test_commands: Sequence[str] = ()
    build_commands: Sequence[str] = ()
    probe_commands: Sequence[str] = ()
