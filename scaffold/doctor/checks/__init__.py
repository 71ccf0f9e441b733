"""One module a family of faults. Each has a `check` that yields findings."""
