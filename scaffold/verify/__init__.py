"""`claude-hooks verify`: proves with the real client that hooks fire.

The `player` runs each `canary` in a copy of the set-up, where only its hook is switched on.
So whatever the client reports of hooks is about that one, which `diagnosis` then judges.
"""
