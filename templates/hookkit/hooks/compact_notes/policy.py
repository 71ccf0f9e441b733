"""The [compact-notes] table of hooks.toml."""

from __future__ import annotations

DEFAULTS = {"max_files": 40, "max_subagents": 5, "max_result_chars": 500}
TABLES = {"compact-notes": DEFAULTS}
