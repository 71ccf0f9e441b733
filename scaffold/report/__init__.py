"""`claude-hooks report`: `tally` counts the logs, `summary` merges, and `display` draws."""
