"""The [cpu-budget] table of hooks.toml."""

from hookkit.policy.tables import Table


# With max_workers at 0, the cap is half the cores and at least 2.
class Settings(Table):
    max_workers = 0
    busy_percent: float = 3
