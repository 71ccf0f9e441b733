"""Another agent's tool call, as the calls that Claude Code would make for the same work."""

from __future__ import annotations

import os
import sys

from hookkit.agents.patch import files_of_patch
from hookkit.core.tool_use import WRITE, FileUse
from hookkit.system.fastjson import Json

_WILDCARDS = frozenset("*?[{")
_REGEX_MARKS = frozenset("\\.*+?[]^$|(){}")
_CMDLET_VERBS = frozenset("Get Set New Remove Clear Copy Move Rename Invoke Format Stop".split())
_ONLY_IN_SH = ("<<", "; do ", "; then ", "export ", "/dev/null")


class Part:
    """`tool` and `given` are Claude's name and input. Claude has no tool for some actions."""

    def __init__(self, tool: str, given: Json, action: str = "") -> None:
        self.tool = tool
        self.given = given
        self.action = action


def shell_part(given: Json) -> Part:
    """No agent names the shell. On Windows it is PowerShell, unless the person chose another."""
    command = str(given.get("command"))
    is_usual = sys.platform == "win32" and not any(mark in command for mark in _ONLY_IN_SH)
    verb, _, noun = command.lstrip().partition("-")
    is_cmdlet = verb in _CMDLET_VERBS and noun[:1].isupper()
    return Part("PowerShell" if is_usual or is_cmdlet else "Bash", given)


def patch_parts(patch: object) -> list[Part]:
    return [file_part(file) for file in files_of_patch(patch if isinstance(patch, str) else "")]


def file_part(file: FileUse) -> Part:
    if file.action == WRITE:
        return Part("Write", {"file_path": file.path, "content": file.new_text})
    given = {"file_path": file.path, "old_string": file.old_text, "new_string": file.new_text}
    return Part("Edit", given, file.action)


def search_part(given: Json, cwd: str) -> Part:
    given = _narrowed(given, cwd)
    if given.get("no_ignore") and not given.get("glob"):  # Claude reaches ignored files by a glob
        given = {**given, "glob": "*"}
    return Part("Grep", given)


def _narrowed(given: Json, cwd: str) -> Json:
    """The folders with which a glob starts become the path, so that only they are judged."""
    glob, path = given.get("glob"), given.get("path") or "."
    if not (glob and isinstance(glob, str) and isinstance(path, str)) or glob[0] == "!":
        return given
    names = glob.split("/")
    plain = next((at for at, name in enumerate(names) if _WILDCARDS & set(name)), len(names))
    start = os.path.normpath(os.path.join(path, "/".join(names[:plain])))
    exists = os.path.isdir if len(names) == 1 else os.path.exists  # a bare name is found anywhere
    if "," in "".join(names[:plain]) or not exists(os.path.join(cwd, start)):
        return given
    return {**given, "path": start, "glob": "/".join(names[plain:])}


def as_regex(text: object) -> str:
    return "".join([f"\\{char}" if char in _REGEX_MARKS else char for char in str(text)])


def mcp_part(server: str, tool: str, given: Json) -> Part:
    return Part(f"mcp__{server}__{tool}", given)


def listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
