"""The [context] table of hooks.toml."""

from __future__ import annotations

DEFAULTS = {"notes": ".claude/notes.md", "ci": False, "commands": [], "deadline_seconds": 5}
TABLES = {"context": DEFAULTS}
