"""Proves that a shell command only reads, and shows no secret."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.hooks.auto_approve.plain_syntax import is_plain
from hookkit.hooks.auto_approve.programs import (
    FIND_TESTS,
    FIND_WORDS,
    GIT_SUBCOMMANDS,
    PROGRAMS,
    paths_read,
)
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.hooks.auto_approve.restrictions import Restrictions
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
        return _find_only_lists(args, cwd, area)
    usage = PROGRAMS.get(command.name)  # by its exact name: ./cat could be anything
    if usage is None or (paths := paths_read(usage, args, cwd, area)) is None:
        return False
    return _program_stays_inside(command, Options(args, usage.valued), paths, cwd, area)


def _program_stays_inside(
    command: Command, options: Options, paths: list[Word], cwd: str, area: ReadableArea
) -> bool:
    program, first = command.name, "".join(options.operands[:1])
    if program == "cd":
        return first not in ("", "-")
    if program == "sed":  # other scripts can write files and run commands
        return bool(first) and set(first) <= set("0123456789,;$pqd ")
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


def _find_only_lists(args: list[Word], cwd: str, area: ReadableArea) -> bool:
    start = next((at for at, arg in enumerate(args) if arg[:1] in "-(!"), len(args))
    expression = iter(args[start:])
    for word in expression:
        if word in FIND_TESTS:
            next(expression, None)
        elif word not in FIND_WORDS:
            return False
    return all(area.holds(path, cwd) for path in args[:start])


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
