"""The project before a turn's changes, and which failures it already had."""
