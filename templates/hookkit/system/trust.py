"""The repos that this person has set up or trusted. Each has a mark, kept outside the repo."""

from __future__ import annotations

import os

from hookkit.loader import project_key


def personal_folder() -> str:
    """Not in a cache folder, which cleaners empty."""
    chosen = [os.getenv(name, "") for name in ("LOCALAPPDATA", "XDG_STATE_HOME")]
    base = next(filter(os.path.isabs, chosen), os.path.expanduser("~/.local/state"))
    return os.path.join(base, "claude-hooks-user")


def trust_mark(root: str) -> str:
    return os.path.join(personal_folder(), "trusted", str(project_key(root)))


def is_trusted(root: str) -> bool:
    """The worktrees that Claude Code makes inside a repo count as that repo."""
    checkout = root.partition(os.path.join(os.sep, ".claude", "worktrees", ""))[0]
    return any(os.path.exists(trust_mark(folder)) for folder in {root, checkout})
