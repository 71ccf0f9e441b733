"""`claude-hooks new`: `request` checks what was asked for, and `creation` writes the hook."""
