"""The [compact-notes] table of hooks.toml."""

from hookkit.policy.tables import Table


class Settings(Table):
    max_files = 40
    max_subagents = 5
    max_result_chars = 500
