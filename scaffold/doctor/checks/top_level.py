"""A settings file as a whole, and its keys outside "hooks"."""

import re
from collections.abc import Iterator
from typing import Any

from scaffold.doctor.checks.values import plain_meaning, wrong_value
from scaffold.doctor.findings import NOTE, WARNING, Finding, Place, finding
from scaffold.doctor.settings import SettingsFile
from scaffold.settings.contract import contract, near_miss

PERMISSION_RULE = re.compile(r"([\w*-]+)(?:\((.*)\))?", re.DOTALL)


def check(file: SettingsFile) -> Iterator[Finding]:
    yield from file.faults
    yield from _repeated_keys(file)
    yield from _types(file)
    yield from _misplaced_keys(file)
    yield from _permission_rules(file)


def _repeated_keys(file: SettingsFile) -> Iterator[Finding]:
    for keys, lost, kept in file.json.repeated:
        if file.json.source(lost) != file.json.source(kept):
            place = Place(file.path, file.json.line_at(lost.key_start))
            problem = f'"{keys[-1]}" appears again on line {file.json.line_at(kept.key_start)}.'
            severity = None if keys[0] in ("hooks", "permissions") else WARNING
            yield finding("duplicate-key", place, problem, severity=severity)


def _types(file: SettingsFile) -> Iterator[Finding]:
    for name, spec in contract().settings_fields.items():
        *outer, key = keys = tuple(name.split("."))
        table = file.table(*outer) if outer else file.data
        if key in table and (wanted := wrong_value(spec, table[key])):
            meant = plain_meaning(spec, table[key])
            # Switching every hook off is no repair.
            is_safe = meant is not None and (name, meant) != ("disableAllHooks", True)
            repair = file.repair(file.json.replace(keys, meant)) if is_safe else None
            problem = f'"{name}" must be {wanted}.'
            yield finding("setting-type", file.place(*keys), problem, repair=repair)


def _misplaced_keys(file: SettingsFile) -> Iterator[Finding]:
    for name, value in file.data.items():
        if name != "hooks" and near_miss(name, ["hooks"]) and isinstance(value, dict):
            repair = (
                None if "hooks" in file.data else file.repair(file.json.rename((name,), "hooks"))
            )
            problem = f'"{name}" should be "hooks".'
            yield finding("misplaced-hooks", file.place(name), problem, repair=repair)
        elif isinstance(value, list) and contract().event_meant_by(name):
            yield finding("misplaced-hooks", file.place(name), f'"{name}" is outside "hooks".')
    for outer, name in (("permissions", "hooks"), ("hooks", "hooks")):
        if name in file.table(outer):
            yield finding("misplaced-hooks", file.place(outer, name), f'"hooks" is in "{outer}".')
    if "hooks" in file.table("debug"):
        problem, fix = "There is no debug.hooks setting.", "Use claude --debug-file PATH."
        yield finding("ignored-key", file.place("debug", "hooks"), problem, fix=fix)


def _permission_rules(file: SettingsFile) -> Iterator[Finding]:
    for action in ("allow", "ask", "deny"):
        rules = file.table("permissions").get(action)
        for position, rule in enumerate(rules if isinstance(rules, list) else []):
            if problem := rule_problem(rule):
                # A lost allow rule costs a prompt. A lost deny rule costs the protection.
                severity = NOTE if action == "allow" else None
                place = file.place("permissions", action, position)
                yield finding("permission-rule", place, problem, severity=severity)


def rule_problem(rule: Any) -> str | None:
    parsed = PERMISSION_RULE.fullmatch(rule) if isinstance(rule, str) else None
    if not parsed or parsed[2] == "":
        return f"`{rule}` is not a permission rule."
    tools = [*contract().tools, *contract().renamed_tools]
    if parsed[1] not in tools and (meant := near_miss(parsed[1], tools)):
        return f"`{rule}` names no tool: it is spelt `{meant}`."
    return None
