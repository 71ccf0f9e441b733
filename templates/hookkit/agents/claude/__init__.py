"""Claude Code: its payloads, replies, settings and transcripts."""
