"""What a call is known to mean, before it runs."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.core.tool_use import MCP, SHELL
from hookkit.programs.effect import Effect
from hookkit.shell.command import Command
from hookkit.shell.words import is_known
from hookkit.snapshots.place import real
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator

_LONGEST_LABEL = 2000
# What these put in the work tree may well be a person's work, so they are never its makers.
_CARRIERS = frozenset(("git", "gh", "tar", "unzip", "patch", "rsync", "scp", "cp", "mv"))
_PLUMBING = frozenset("cd echo cat head tail grep ls wc tee true sort rm mkdir find xargs".split())


def intent_of(call: Call) -> Json:
    """`named` has the action on each path: edit, write, change (to a copy), delete or move."""
    tool, programs = call.tool, []
    if tool.kind == SHELL:
        from hookkit.programs import effects_of
        from hookkit.shell import commands_of, typed_commands_of

        commands = [command for command in commands_of(call) if not command.remote]
        effects = [effect for command in commands for effect in effects_of(command)]
        typed = set(typed_commands_of(call))
        spelt = [command for command in commands if command in typed]
        actions = list(_actions(effects))
        # What a script or a task does is saved, but it is not the agent that names it.
        named = dict(_actions([effect for effect in effects if effect.command in typed]))
        if _CARRIERS.isdisjoint(map(_carrier, spelt)):
            programs = sorted({_name_of(command) for command in spelt} - _PLUMBING - {""})
    else:
        actions = [(_place(call, file.path), file.action) for file in tool.files]
        if tool.kind == MCP:
            actions += [(_place(call, path), "write") for path in _paths_in(tool.arguments)]
        named = dict(actions)
    label = tool.command or " ".join([tool.name, *[file.path for file in tool.files]])
    return {
        "call": label[:_LONGEST_LABEL],
        "named": named,
        "touched": sorted({path for path, _ in actions}),
        "programs": programs,
        "only_named": tool.kind not in (SHELL, MCP),
    }


def _actions(effects: list[Effect]) -> Iterator[tuple[str, str]]:
    for effect in effects:
        if effect.action in ("write", "edit", "delete", "move", "chmod") and is_known(effect.path):
            action = "change" if effect.action == "write" and effect.source else effect.action
            for path in effect.matches():
                folder, name = os.path.split(path)
                is_whole = effect.recursive or action == "change" or not os.path.isdir(path)
                if is_whole and name and "\0" not in path and not path.startswith("/proc/"):
                    # Rules compare paths in lower case on Windows.
                    spelt = real(path) if os.name == "nt" else f"{real(folder).rstrip('/')}/{name}"
                    yield spelt, action


def _carrier(command: Command) -> str:
    only_looks = command.args[:1] in (["status"], ["diff"], ["log"])
    return "" if only_looks else command.program


def _name_of(command: Command) -> str:
    """An interpreter is a different program with each script."""
    if command.code is not None:
        return f"{command.program} {command.code[:200]}"
    return f"{command.program} {command.script}" if command.script else command.program


def _place(call: Call, path: str) -> str:
    return real(call.absolute(os.path.expanduser(path.replace("\0", ""))))


def _paths_in(arguments: Json) -> list[str]:
    """The files that an MCP tool is given."""
    texts = [value for value in arguments.values() if isinstance(value, str) and len(value) < 4096]
    return [text for text in texts if os.path.isabs(text) and os.path.isfile(text)]
