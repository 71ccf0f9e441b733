"""The guard's tables in hooks.toml."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hookkit.hooks.guard.rule import ASK, DENY, OFF
from hookkit.hooks.guard.rules import built_in_rules
from hookkit.policy.schema import Problem, check_value, defaults_of
from hookkit.policy.tables import TeamRule


def verdicts() -> dict[str, str]:
    return {rule.id: rule.verdict for _, rule in built_in_rules()}


def check(policy: dict[str, Any]) -> Iterator[Problem]:
    known: set[str] = set()
    for position, entry in enumerate(policy.get("own-rules", [])):
        problems = list(_check_own_rule(("own-rules", position), entry, known))
        yield from problems
        known.update([] if problems else [entry["id"]])
    for rule, verdict in policy["rules"].items():
        if verdict not in (DENY, ASK, OFF):
            yield Problem(("rules", rule), f'`{rule}` must be "deny", "ask" or "off".')
    for name, patterns in policy.get("paths", {}).items():
        if any(not pattern.strip() or pattern[0] == "!" for pattern in patterns):
            yield Problem(("paths", name), "a path cannot be empty or start with `!`.")


def _check_own_rule(keys: tuple[str, int], entry: Any, known: set[str]) -> Iterator[Problem]:
    if problems := list(check_value(keys, entry, defaults_of(TeamRule))):
        yield from problems
        return
    if "tool" in entry and "program" in entry:
        yield Problem((*keys, "tool"), "an own rule names a `program` or a `tool`, not both.")
    for key in ("id", "tool" if "tool" in entry else "program", "reason"):
        if not entry.get(key, "").strip():
            yield Problem(keys, f"an own rule needs `{key}`.")
    if entry.get("id") in known:
        yield Problem((*keys, "id"), f"there is already a rule `{entry['id']}`. Rename one.")
    if " " in entry.get("program", ""):
        yield Problem((*keys, "program"), "`program` is one word. Put the rest in `args`.")
    if entry.get("verdict", DENY) not in (DENY, ASK, OFF):
        yield Problem((*keys, "verdict"), '`verdict` must be "deny", "ask" or "off".')
