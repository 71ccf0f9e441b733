"""`claude-hooks replay`: past calls from `transcripts` get a `hearing` before the guard."""
