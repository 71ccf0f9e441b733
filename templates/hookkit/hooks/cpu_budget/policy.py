"""The [cpu-budget] table of hooks.toml."""

from __future__ import annotations

# With max_workers at 0, the cap is half the cores and at least 2.
DEFAULTS = {"max_workers": 0, "busy_percent": 3}
TABLES = {"cpu-budget": DEFAULTS}
