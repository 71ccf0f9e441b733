"""Proves that a git command only reads, and shows no secret that the repo tracks."""

from __future__ import annotations

import os

from hookkit.hooks.auto_approve.programs import GIT_SUBCOMMANDS, paths_read
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.shell.options import Options
from hookkit.shell.words import Word

SUMMARIES = ("--stat", "--shortstat", "--numstat", "--name-only", "--name-status", "--quiet")
PATCHES = ("-p", "--patch", "-U", "--unified", "--word-diff", "--check")


def git_only_reads(args: list[Word], cwd: str, area: ReadableArea) -> bool:
    while args[:1] == ["--no-pager"] or (args[:1] == ["-C"] and len(args) > 1):
        if args[0] == "-C":
            cwd = os.path.join(cwd, args[1])
        args = args[2:] if args[0] == "-C" else args[1:]
    length = 2 if " ".join(args[:2]) in GIT_SUBCOMMANDS else 1
    subcommand, args = " ".join(args[:length]), args[length:]
    usage = GIT_SUBCOMMANDS.get(subcommand)
    if usage is None or not area.holds(".", cwd) or _is_in_inner_repo(cwd, area.project):
        return False
    paths = paths_read(usage, args, cwd, area)
    # A revision can name a file too, as in HEAD:.env.
    if paths is None or not all(area.holds(path.rpartition(":")[2], cwd) for path in paths):
        return False
    options = Options(args, usage.valued)
    shows_by_default = subcommand in ("diff", "show", "grep") and not options.has(*SUMMARIES)
    return not (shows_by_default or options.has(*PATCHES)) or _tracks_no_secret(area)


def _is_in_inner_repo(cwd: str, project: str) -> bool:
    """A repo inside the project brings its own config, which can make git run anything."""
    folder = os.path.realpath(cwd)
    while folder != project:
        if any(os.path.lexists(os.path.join(folder, name)) for name in (".git", "HEAD")):
            return True
        folder = os.path.dirname(folder)
    return False


def _tracks_no_secret(area: ReadableArea) -> bool:
    from hookkit.git.runner import git

    names = git(area.project, "ls-files", "-z", seconds=2)
    return names is not None and not any(
        area.is_secret(f"{area.project}/{name}") for name in names.split("\0")
    )
