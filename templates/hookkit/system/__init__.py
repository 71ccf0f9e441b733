"""Files, paths and processes. Nothing here knows of hooks."""
