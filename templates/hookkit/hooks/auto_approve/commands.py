"""Proves that a shell command only reads, and shows no secret."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.hooks.auto_approve.restrictions import Restrictions
from hookkit.programs.plain_syntax import is_plain
from hookkit.programs.read_only import (
    GIT_SUBCOMMANDS,
    PROGRAMS,
    Usage,
    find_roots,
    sed_only_prints,
    split_git,
)
from hookkit.shell import commands_of
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Word

JQ_READS_ELSEWHERE = ("env", "ENV", "import", "include", "modulemeta")
GIT_SUMMARIES = ("--stat", "--shortstat", "--numstat", "--name-only", "--name-status", "--quiet")
GIT_PATCHES = ("-p", "--patch", "-U", "--unified", "--word-diff", "--check")


def only_reads(call: Call, area: ReadableArea, restrictions: Restrictions) -> bool:
    commands = commands_of(call) if is_plain(call.tool.command) else []
    lines = [" ".join([command.name, *command.args]) for command in commands]
    if not commands or any(map(restrictions.cover_command, lines)):
        return False
    return all(_command_only_reads(command, area) for command in commands)


def _command_only_reads(command: Command, area: ReadableArea) -> bool:
    cwd = command.cwd
    if cwd is None or not area.holds(".", cwd):
        return False
    for operator, file in command.redirects:
        if file != "/dev/null" and (operator != "<" or file.glob or not area.holds(file, cwd)):
            return False
    args = _expanded(command.args, cwd, area)
    if args is None:
        return False
    if command.name == "git":
        return _git_only_reads(args, cwd, area)
    if command.name == "find":
        roots = find_roots(args)
        return roots is not None and all(area.holds(path, cwd) for path in roots)
    usage = PROGRAMS.get(command.name)  # by its exact name: ./cat could be anything
    if usage is None or (paths := _paths_read(usage, args, cwd, area)) is None:
        return False
    return _program_stays_inside(command, Options(args, usage.valued), paths, cwd, area)


def _program_stays_inside(
    command: Command, options: Options, paths: list[Word], cwd: str, area: ReadableArea
) -> bool:
    program, first = command.name, "".join(options.operands[:1])
    if program == "cd":
        return first not in ("", "-")
    if program == "sed":
        return sed_only_prints(first)
    if program == "jq":
        return not any(word in first for word in JQ_READS_ELSEWHERE)
    if program == "diff":  # given folders, it shows the files in them
        return not any(os.path.isdir(os.path.join(cwd, path)) for path in paths)
    if program == "rg" or (program.endswith("grep") and options.has("-r", "--recursive")):
        if program == "rg" and (options.has("--files") or (command.stdin and not paths)):
            return True
        skips = program == "rg" and not options.has("-g", "--glob", "-t", "--type")
        places: list[str] = [*paths] or ["."]
        return all(area.may_search(path, cwd, skips_hidden=skips) for path in places)
    return True


def _paths_read(usage: Usage, args: list[Word], cwd: str, area: ReadableArea) -> list[Word] | None:
    """The files among the arguments, or None unless they all fit the usage and may be read."""
    options = Options(args, usage.valued)
    paths = options.operands
    if not usage.fits(args):
        return None
    if usage.operands == "text":
        return []
    has_pattern = options.has("-e", "--regexp", "--files") and usage.operands == "search"
    if usage.operands in ("search", "script") and not has_pattern:
        paths = paths[1:]
    # Another version of the program may take for a file what this table takes for a value.
    others = [*options.operands, *(value for _, value in options.given if value)]
    existing = [word for word in others if os.path.isfile(os.path.join(cwd, word))]
    return paths if all(area.holds(path, cwd) for path in [*paths, *existing]) else None


def _expanded(args: list[Word], cwd: str, area: ReadableArea) -> list[Word] | None:
    """With wildcards filled in. None where shells would differ, or a name could be an option."""
    words = []
    for arg in args:
        if not arg.known:
            return None
        if not arg.glob:
            words.append(arg)
            continue
        import glob

        may_match_parent = any(part[:1] == "." and glob.has_magic(part) for part in arg.split("/"))
        if "**" in arg or "[" in arg or may_match_parent or not area.holds(arg, cwd):
            return None
        prefix = "" if os.path.isabs(arg) else os.path.join(cwd, "")
        names = sorted(name[len(prefix) :] for name in glob.glob(glob.escape(prefix) + arg))
        if any(name[:1] == "-" or not area.holds(name, cwd) for name in names):
            return None
        words += [arg.reworded(name) for name in names] or [arg]
    return words


def _git_only_reads(args: list[Word], cwd: str, area: ReadableArea) -> bool:
    folders, subcommand, args = split_git(args)
    cwd = os.path.join(cwd, *folders)
    usage = GIT_SUBCOMMANDS.get(subcommand)
    if usage is None or not area.holds(".", cwd) or _is_in_inner_repo(cwd, area.project):
        return False
    paths = _paths_read(usage, args, cwd, area)
    # A revision can name a file too, as in HEAD:.env.
    if paths is None or not all(area.holds(path.rpartition(":")[2], cwd) for path in paths):
        return False
    options = Options(args, usage.valued)
    shows_patch = subcommand in ("diff", "show", "grep") and not options.has(*GIT_SUMMARIES)
    return not (shows_patch or options.has(*GIT_PATCHES)) or _tracks_no_secret(area)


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
