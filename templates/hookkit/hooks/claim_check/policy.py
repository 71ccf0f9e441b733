"""The [claim-check] table of hooks.toml."""

from __future__ import annotations

DEFAULTS = {
    "max_wakeup_seconds": 900,
    "test_commands": [],
    "build_commands": [],
    "probe_commands": [],
}
TABLES = {"claim-check": DEFAULTS}
