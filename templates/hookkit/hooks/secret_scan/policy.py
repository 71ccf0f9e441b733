"""The [secret-scan] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


# `exclude` holds gitignore patterns of files that may hold secrets, such as test keys.
class Settings(Table):
    exclude: Sequence[str] = ()
    prompts = True
