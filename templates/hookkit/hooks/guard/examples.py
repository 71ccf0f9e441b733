"""Builds advised commands from the one that was stopped."""

from __future__ import annotations

import os
import shlex

from hookkit.shell.git_call import GitCall
from hookkit.shell.words import is_known

_LONGEST = 300


def git_line(call: GitCall, *args: str, folder: str = "") -> str:
    """For the call's repository, wherever it is run. Empty if it cannot be spelled out."""
    line = shlex.join(["git", "-C", folder or call.folder, *args])
    is_plain = is_known(line) and line.isprintable() and "://" not in line  # which may hold a token
    return line if is_plain and len(line) <= _LONGEST and not call.command.remote else ""


def with_path(example: str, sample: str, path: str) -> str:
    """Empty unless the path is a plain one on this machine."""
    is_plain = path.isprintable() and len(path) <= _LONGEST and os.path.exists(path)
    return example.replace(sample, shlex.quote(path)) if is_plain else ""


def stash_line(call: GitCall, lost: str) -> str:
    """Stashes what the call would discard, and no more."""
    from hookkit.hooks.guard.work import discard_of

    if lost != call.folder and os.path.exists(f"{lost}/.git"):  # a submodule
        return git_line(call, "stash", "push", folder=lost)
    pathspecs = (discard_of(call) or ([], False))[0]
    return git_line(call, "stash", "push", *(["--", *pathspecs] if pathspecs else []))
