"""The guard's tables in hooks.toml."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hookkit.hooks.guard.rule import ASK, DENY, OFF
from hookkit.hooks.guard.rules import built_in_rules
from hookkit.policy.schema import Problem, check_value, defaults_of, suggestion
from hookkit.policy.tables import TeamRule


def check(policy: dict[str, Any]) -> Iterator[Problem]:
    known = [rule.id for _, rule in built_in_rules()]
    for position, entry in enumerate(policy.get("own-rules", [])):
        problems = list(_check_own_rule(("own-rules", position), entry, known))
        yield from problems
        known += [] if problems else [f"team.{entry['id']}"]
    # TOML reads an unquoted `git.force-push` as a table in a table.
    policy["rules"] = rules = dict(_flattened(policy.get("rules", {})))
    for rule, verdict in rules.items():
        if rule not in known:
            yield Problem(("rules", rule), f"unknown rule `{rule}`. {suggestion(rule, known)}")
        elif verdict not in (DENY, ASK, OFF):
            yield Problem(("rules", rule), f'`{rule}` must be "deny", "ask" or "off".')
    for name, patterns in policy.get("paths", {}).items():
        if any(not pattern.strip() or pattern[0] == "!" for pattern in patterns):
            yield Problem(("paths", name), "a path cannot be empty or start with `!`.")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _check_own_rule(keys: tuple[str, int], entry: Any, known: list[str]) -> Iterator[Problem]:
    if problems := list(check_value(keys, entry, defaults_of(TeamRule))):
        yield from problems
        return
    for key in ("id", "program", "reason"):
        if not entry.get(key, "").strip():
            yield Problem(keys, f"an own rule needs `{key}`.")
    if f"team.{entry.get('id')}" in known:
        yield Problem((*keys, "id"), f"there is already a rule `{entry['id']}`. Rename one.")
    if " " in entry.get("program", ""):
        yield Problem((*keys, "program"), "`program` is one word. Put the rest in `args`.")
    if entry.get("verdict", DENY) not in (DENY, ASK, OFF):
        yield Problem((*keys, "verdict"), '`verdict` must be "deny", "ask" or "off".')
