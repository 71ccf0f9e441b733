"""Checking tables of hooks.toml against the defaults that their hooks declare.

A hook takes settings by having a `policy.py` with a `Settings` table. An empty default allows
any content, which that module's optional `check(policy)` then examines.
"""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hookkit.policy.tables import Table

Keys = tuple[Any, ...]  # names, and positions in arrays

_KIND_NAMES = {bool: "true or false", str: "a string", list: "an array", dict: "a table"}


class Problem(NamedTuple):
    keys: Keys
    message: str


def suggestion(name: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    close = difflib.get_close_matches(name, choices, 1)
    return f"Did you mean `{close[0]}`?" if close else f"Choose from: {', '.join(choices)}."


def defaults_of(table: type[Table]) -> dict[str, Any]:
    values = ((key, value) for key, value in vars(table).items() if not key.startswith("_"))
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values}


def check_value(keys: Keys, value: Any, default: Any) -> Iterator[Problem]:
    name = next(key for key in reversed(keys) if isinstance(key, str))
    if _kind(value) != _kind(default):
        yield Problem(keys, f"`{name}` must be {_kind(default)}, not {_kind(value)}.")
    elif _kind(value) == "a number" and not 0 <= value < float("inf"):
        yield Problem(keys, f"`{name}` must be a number from 0 up.")
    elif isinstance(default, dict) and default:
        for key, item in value.items():
            if key in default:
                yield from check_value((*keys, key), item, default[key])
            else:
                yield Problem((*keys, key), f"unknown key `{key}`. {suggestion(key, default)}")
    elif isinstance(default, list) and len(keys) > 1:
        for position, item in enumerate(value):
            if _kind(item) != (wanted := _kind(default[0] if default else "")):
                yield Problem((*keys, position), f"each item of `{name}` must be {wanted}.")


def _kind(value: Any) -> str:
    if type(value) in (int, float):
        return "a number"
    return _KIND_NAMES.get(type(value), "a date or time")
