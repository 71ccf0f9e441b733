"""The [auto-approve] table of hooks.toml."""

from __future__ import annotations

DEFAULTS = {"never": [], "max_files_searched": 5000}
TABLES = {"auto-approve": DEFAULTS}
