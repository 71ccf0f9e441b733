"""Checks the [[tools]] entries of hooks.toml."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from hookkit.policy.schema import Keys, Problem, check_value, suggestion
from hookkit.policy.tables import JOBS, braced, split_command

SCOPE = {"package": ".", "files": [""], "exclude": [""], "pass_env": [""]}
PLACEHOLDERS = {
    "format": ["file"],
    "lint": ["file", "files"],
    "types": [],
    "test": [],
    "related": ["file", "files", "stem", "tests"],
}
_SHELL_SYNTAX = re.compile(r"&&?|\|\|?|;|\d?>.*|<")


def check(policy: dict[str, Any]) -> Iterator[Problem]:
    for position, entry in enumerate(policy.get("tools", [])):
        if not isinstance(entry, dict):
            yield Problem(("tools", position), "write each entry of `tools` under [[tools]].")
            continue
        for key, value in entry.items():
            yield from _check_key(("tools", position, key), key, value)


def _check_key(keys: Keys, key: str, value: Any) -> Iterator[Problem]:
    if key in JOBS:
        if value is not False and (complaint := _complaint(key, value)):
            yield Problem(keys, f"`{key}` {complaint}")
    elif key not in SCOPE:
        yield Problem(keys, f"unknown key `{key}`. {suggestion(key, [*SCOPE, *JOBS])}")
    elif problems := list(check_value(keys, value, SCOPE[key])):
        yield from problems
    elif key == "package" and (os.path.isabs(value) or ".." in value.split("/")):
        yield Problem(keys, '`package` must be a folder inside the repo, such as "services/api".')
    elif key == "files" and any("/" in glob for glob in value):
        yield Problem(keys, '`files` takes names, such as "*.c". Put the folder in `package`.')


def _complaint(job: str, command: Any) -> str | None:
    is_list = isinstance(command, list) and all(isinstance(word, str) for word in command)
    if not (is_list or isinstance(command, str)):
        return "must be a command, an array of its words, or false."
    try:
        words = split_command(command)
    except ValueError:
        return "has a quote that is not closed."
    if not words or not words[0]:
        return "is empty. To turn the job off, write false."
    if re.match(r"\w+=", words[0]):
        return f'runs without a shell. To set a variable, start with "env {words[0]}".'
    if not is_list and any(_SHELL_SYNTAX.fullmatch(word) for word in words):
        return 'runs without a shell. Put the steps in a script, or write ["sh", "-c", "..."].'
    return _placeholder_complaint(job, words)


def _placeholder_complaint(job: str, words: list[str]) -> str | None:
    used = [(name, word) for word in words for name in re.findall(r"(?<!\$)\{(\w+)\}", word)]
    for name, word in used:
        if name not in PLACEHOLDERS[job]:
            choices = ", ".join(map(braced, PLACEHOLDERS[job])) or "none"
            return f"cannot use {braced(name)}. Its placeholders: {choices}."
        if not re.fullmatch(r"[\w=:~*./-]*\{\w+\}[\w*./-]*", word):
            return (
                f"must have {braced(name)} as an argument of its own, so that no file name is "
                "read as code. With a shell: "
                f'["sh", "-c", "tool \\"$1\\"", "sh", "{braced(name)}"].'
            )
    if job == "format" and not used:
        return "must have {file}, so that only the edited file is formatted."
    return None
