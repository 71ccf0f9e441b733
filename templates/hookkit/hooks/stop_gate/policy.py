"""The [stop-gate] table of hooks.toml."""

DEFAULTS = {
    "holds_per_turn": 3,  # with 0, the user is told and the turn is never held
    "seconds": 180,  # for one check
    "lint": True,
    "subagents": True,
}
TABLES = {"stop-gate": DEFAULTS}
