"""Proves that a shell command only reads."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.hooks.auto_approve.plain_syntax import is_plain
from hookkit.hooks.auto_approve.programs import FIND_TESTS, FIND_WORDS, PROGRAMS, paths_read
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.hooks.auto_approve.restrictions import Restrictions
from hookkit.shell import read_call
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.syntax import LimitError
from hookkit.shell.words import Word

JQ_READS_ELSEWHERE = ("env", "ENV", "import", "include", "modulemeta")


def only_reads(call: Call, area: ReadableArea, restrictions: Restrictions) -> bool:
    try:
        commands = read_call(call).commands if is_plain(call.tool.command) else []
    except LimitError:
        return False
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
        from hookkit.hooks.auto_approve.git_commands import git_only_reads

        return git_only_reads(args, cwd, area)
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
