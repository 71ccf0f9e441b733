"""The [secret-scan] table of hooks.toml."""

from __future__ import annotations

# `exclude` holds gitignore patterns of files that may hold secrets, such as test keys.
DEFAULTS = {"exclude": [], "prompts": True}
TABLES = {"secret-scan": DEFAULTS}
