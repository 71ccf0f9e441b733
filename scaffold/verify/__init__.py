"""`claude-hooks verify`: proves with the real client that hooks fire.

Each `canary` is played on a `stage` of its own, where `settings_copy` lets only its hook run.
So whatever the client reports of hooks is about that one, which `diagnosis` then judges.
"""
