"""`claude-hooks replay`: `judging` puts the calls in past `transcripts` before the guard."""
