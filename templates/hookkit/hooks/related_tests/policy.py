"""The [related-tests] table of hooks.toml."""

from hookkit.policy.tables import Table


class Settings(Table):
    seconds: float = 60  # for one run. Slower tests are left to stop-gate.
