"""Where the hooks are set up, and with which choices."""

from __future__ import annotations

import os

from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence

MANAGED = ".claude/hooks/managed"
# The second name is used when another copier template has the first.
ANSWERS_FILES = (".copier-answers.yml", ".copier-answers.claude-hooks.yml")


def is_skipped(hook: str) -> bool:
    """Whether this person has switched it off."""
    return hook in os.getenv("CLAUDE_HOOKS_SKIP", "").replace(",", " ").split()


class Setup:
    from_last_good = False  # the files in the work tree are bad, so the compiled copy serves
    kept_at = ""  # the file for the last good policy, if there is a cache
    # These three differ only for hooks that are installed for every folder.
    installed_in = ""
    is_trusted = True  # the repo's commands may be run
    is_enforced = False  # by managed settings

    def __init__(
        self,
        root: str,
        *,
        packs: Sequence[str] = (),
        stacks: Sequence[str] = (),
        hooks: Sequence[str] = (),
    ) -> None:
        self.root = root  # the folder that holds .claude
        self.packs = packs  # the guard's rule packs
        self.stacks = stacks
        self.hooks = hooks  # every managed hook that the team has on

    def settle(self, payload: Json) -> None:
        """Hooks that are installed for every folder learn their project from the event."""

    @property
    def repo_lock(self) -> str:
        """What keeps the repo's policy from loosening anything, if something does."""
        if self.is_enforced:
            return "your administrator"
        return "" if self.is_trusted else "your user install (until `claude-hooks trust`)"

    def has_on(self, hook: str) -> bool:
        return hook in self.hooks and not is_skipped(hook)

    def project_of(self, path: str) -> str:
        """The checkout that holds a path: a worktree, or else `root`."""
        folder = os.path.realpath(path)
        while folder != self.root:
            parent = os.path.dirname(folder)
            is_worktree = parent == os.path.join(self.root, ".claude", "worktrees")
            if is_worktree or os.path.isdir(os.path.join(folder, MANAGED)):
                return folder
            if parent == folder:
                break
            folder = parent
        return self.root
