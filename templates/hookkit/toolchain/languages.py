"""Telling from its name, or its first line, which stack a file is written for."""

from __future__ import annotations

import os

from hookkit.policy.tables import Policy
from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence
from hookkit.system.text_files import read_text
from hookkit.system.wildcards import any_name_matches


def stacks_of(path: str, stacks: Sequence[Json]) -> list[Json]:
    name = os.path.basename(path)
    if "." in name:
        return [stack for stack in stacks if any_name_matches(stack["files"], name)]
    scripted = [stack for stack in stacks if "interpreters" in stack]
    words = _shebang(path) if scripted else []
    return [stack for stack in scripted if any(word in stack["interpreters"] for word in words)]


def may_have_tools(path: str, stacks: Sequence[Json], policy: Policy) -> bool:
    """False for most other files, before any more code is loaded or any folder is read."""
    lists = (spec.get("files", ()) for stack in stacks for spec in stack["tools"])
    listed = (entry.files or () for entry in policy.tools)
    globs = {glob for each in (*lists, *listed) for glob in each}
    return bool(stacks_of(path, stacks)) or any_name_matches(globs, os.path.basename(path))


def _shebang(path: str) -> list[str]:
    line = read_text(path, 200).partition("\n")[0]
    return [word.rpartition("/")[2] for word in line[2:].split()] if line[:2] == "#!" else []
