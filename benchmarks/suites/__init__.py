"""One module a suite. Each has `run(scratch)`, which yields a `Figure` for each measure."""
