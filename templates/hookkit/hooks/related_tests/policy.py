"""The [related-tests] table of hooks.toml."""

DEFAULTS = {"seconds": 60}  # for one run. Slower tests are left to stop-gate.
TABLES = {"related-tests": DEFAULTS}
