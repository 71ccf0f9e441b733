"""The [stop-gate] table of hooks.toml."""

from hookkit.policy.tables import Table


class Settings(Table):
    holds_per_turn = 3  # with 0, the user is told and the turn is never held
    seconds: float = 180  # for one check
    lint = True
    subagents = True
