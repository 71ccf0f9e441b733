"""The [cleanup] table of hooks.toml."""

from __future__ import annotations

DEFAULTS = {"busy_percent": 3, "report_above": 0, "grace_seconds": 2, "keep": []}
TABLES = {"cleanup": DEFAULTS}
