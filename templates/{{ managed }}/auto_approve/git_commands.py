"""Proves that a git command only reads, and shows no secret that the repo tracks."""

from __future__ import annotations

import os

from auto_approve.commands import paths_read
from auto_approve.programs import GIT_SUBCOMMANDS
from hookkit.shell.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from auto_approve.territory import Territory
    from hookkit.shell.command import Word

SUMMARIES = ("--stat", "--shortstat", "--numstat", "--name-only", "--name-status", "--quiet")
PATCHES = ("-p", "--patch", "-U", "--unified", "--word-diff", "--check")


def git_only_reads(args: list[Word], cwd: str, territory: Territory) -> bool:
    while args[:1] == ["--no-pager"] or (args[:1] == ["-C"] and len(args) > 1):
        if args[0] == "-C":
            cwd = os.path.join(cwd, args[1])
        args = args[2:] if args[0] == "-C" else args[1:]
    length = 2 if " ".join(args[:2]) in GIT_SUBCOMMANDS else 1
    subcommand, args = " ".join(args[:length]), args[length:]
    usage = GIT_SUBCOMMANDS.get(subcommand)
    if usage is None or not territory.holds(".", cwd) or _is_in_inner_repo(cwd, territory.project):
        return False
    paths = paths_read(usage, args, cwd, territory)
    # A revision can name a file too, as in HEAD:.env.
    if paths is None or not all(territory.holds(path.rpartition(":")[2], cwd) for path in paths):
        return False
    options = Options(args, usage.valued)
    shows_by_default = subcommand in ("diff", "show", "grep") and not options.has(*SUMMARIES)
    return not (shows_by_default or options.has(*PATCHES)) or _tracks_no_secret(territory)


def _is_in_inner_repo(cwd: str, project: str) -> bool:
    """A repo inside the project brings its own config, which can make git run anything."""
    folder = os.path.realpath(cwd)
    while folder != project:
        if any(os.path.lexists(os.path.join(folder, name)) for name in (".git", "HEAD")):
            return True
        folder = os.path.dirname(folder)
    return False


def _tracks_no_secret(territory: Territory) -> bool:
    from hookkit.process import git

    names = git(territory.project, "ls-files", "-z", seconds=2)
    return names is not None and not any(
        territory.is_secret(f"{territory.project}/{name}") for name in names.split("\0")
    )
