"""What it takes for an agent to leave its worktree and delete it."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.git.runner import GitError, git_for
from hookkit.shell.command import Command, Context, State
from hookkit.shell.words import Word
from hookkit.system import paths


def worktree_removal(call: Call) -> list[Command]:
    """The git commands that do the same, for the git rules to judge."""
    folder = paths.resolve(paths.absolute(call.cwd, "/"))
    top = paths.checkout_top(folder) or folder
    lines = [["git", "worktree", "remove", "--force", top]]
    try:
        if branch := git_for(call, top).line("branch", "--show-current"):
            lines.append(["git", "branch", "-D", branch])
    except GitError:  # then the first command is stopped, as nothing is known of its work
        pass
    text = f"{call.tool.name}, discarding changes"
    return [Command([*map(Word, line)], text, State(top, {}), Context("sh")) for line in lines]
