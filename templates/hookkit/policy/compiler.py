"""Turns hooks.toml into checked data, for `claude-hooks sync` and the hooks alike.

Needs Python 3.11.
"""

from __future__ import annotations

import difflib
import importlib.util
import re
import tomllib
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from hookkit.policy import MAX_POLICY_BYTES, POLICY_FILE, tools_check
from hookkit.policy.schema import Keys, Problem, check_value, defaults_of, suggestion
from hookkit.policy.tables import Paths

# [custom.NAME] belongs to the team's own hook NAME.
_SHARED_TABLES = {
    "rules": {},
    "paths": defaults_of(Paths),
    "own-rules": [],
    "tools": [],
    "custom": {},
}
_KEY = re.compile(r""""([^"]*)"|'([^']*)'|([\w-]+)""")


class PolicyError(Exception):
    """Says on one line each what is wrong, and where."""

    @classmethod
    def listing(cls, problems: list[Problem], text: str) -> PolicyError:
        lines = _key_lines(text)
        located = sorted((_line_of(keys, lines), message) for keys, message in problems)
        return cls("\n".join(f"{POLICY_FILE}:{line}: {message}" for line, message in located))


def compile_policy(
    source: bytes, hooks: Iterable[str], *, all_hooks_present: bool
) -> dict[str, Any]:
    """A repo holds only the hooks that are on, so there a table may be another hook's."""
    if len(source) > MAX_POLICY_BYTES:
        raise PolicyError(f"{POLICY_FILE} is over the limit of 1 MB. Shorten it.")
    try:
        text = source.decode()
        policy = tomllib.loads(text)
    except UnicodeDecodeError:
        raise PolicyError(f"{POLICY_FILE} is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise PolicyError(f"{POLICY_FILE} is not valid TOML: {error}.") from None
    except RecursionError:
        raise PolicyError(f"{POLICY_FILE} is nested too deeply. Flatten it.") from None
    owners = dict(_owners(hooks))
    problems = list(_check_tables(policy, owners, all_hooks_present))
    if not problems:  # so that each owner's check can rely on the types
        checks = [tools_check.check, *(o.check for o in owners.values() if hasattr(o, "check"))]
        problems = [Problem(*found) for check in checks for found in check(policy)]
    if problems:
        raise PolicyError.listing(problems, text)
    return policy


def _owners(hooks: Iterable[str]) -> Iterator[tuple[str, ModuleType]]:
    for hook in hooks:
        if importlib.util.find_spec(name := f"hookkit.hooks.{hook.replace('-', '_')}.policy"):
            yield hook, importlib.import_module(name)


def _check_tables(
    policy: dict[str, Any], owners: dict[str, ModuleType], all_hooks_present: bool
) -> Iterator[Problem]:
    known = _SHARED_TABLES | {
        hook: defaults_of(owner.Settings)
        for hook, owner in owners.items()
        if hasattr(owner, "Settings")
    }
    for name, table in policy.items():
        if name in known:
            yield from check_value((name,), table, known[name])
        elif (
            all_hooks_present
            or not isinstance(table, (dict, list))
            or difflib.get_close_matches(name, known, cutoff=0.8)
        ):
            yield Problem((name,), f"unknown table `{name}`. {suggestion(name, known)}")


def _key_lines(text: str) -> dict[str, int]:
    """The line on which each dotted key first appears. tomllib keeps no positions."""
    lines: dict[str, int] = {}
    table: list[str] = []
    seen_in_array: dict[str, int] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        is_header = line.startswith("[")
        head = line.partition("]" if is_header else "=")[0]
        if line.startswith("#") or head == line:
            continue
        keys = ["".join(parts) for parts in _KEY.findall(head)]
        if line.startswith("[["):
            seen_in_array[head] = seen_in_array.get(head, -1) + 1
            keys.append(str(seen_in_array[head]))
        table, keys = (keys, keys) if is_header else (table, table + keys)
        for length in range(1, len(keys) + 1):
            lines.setdefault(".".join(keys[:length]), number)
    return lines


def _line_of(keys: Keys, lines: dict[str, int]) -> int:
    prefixes = (".".join(map(str, keys[:length])) for length in range(len(keys), 0, -1))
    return next((lines[prefix] for prefix in prefixes if prefix in lines), 1)
