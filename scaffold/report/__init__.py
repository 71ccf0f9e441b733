"""`claude-hooks report`: `tally` counts the logs, `summary` sums up, and `display` draws."""
