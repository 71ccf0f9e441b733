"""The git commands that an alias stands for."""

from __future__ import annotations

from hookkit.git import BUILT_IN
from hookkit.git.runner import Git, GitError
from hookkit.shell import read_command
from hookkit.shell.git_call import GitCall


def without_aliases(call: GitCall, git: Git, within: tuple[str, ...] = ()) -> list[GitCall]:
    """Where the call's folder is not known, the aliases are those of `git`'s folder."""
    if call.subcommand in BUILT_IN or call.subcommand in ("", *within):
        return [call]
    import shlex

    git, name = git.at(call.cwd or git.folder), f"alias.{call.subcommand}".lower()
    try:
        alias = call.config.get(name) or git.line("config", "--get", name)
    except GitError:  # as in a folder that the line has yet to make
        alias = ""
    if not alias:
        return [call]
    line = f"{alias[1:] if alias[0] == '!' else f'git {alias}'} {shlex.join(call.args)}"
    inner = [GitCall(c) for c in read_command(line, git.folder).commands if c.program == "git"]
    return [each for one in inner for each in without_aliases(one, git, (*within, call.subcommand))]
