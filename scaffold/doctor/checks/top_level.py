"""A settings file as a whole, and the values that the client rejects."""

import re
from typing import Any

from hookkit.agents.claude.registration import permission_rules
from scaffold.doctor.findings import NOTE, WARNING, Findings, Place, finding, kinds
from scaffold.doctor.settings import ScopedSettings
from scaffold.settings.contract import contract, near_miss
from scaffold.settings.validity import invalid_values

PERMISSION_RULE = re.compile(r"([\w*-]+)(?:\((.*)\))?", re.DOTALL)


def check(file: ScopedSettings) -> Findings:
    yield from _rejected(file)
    yield from _repeated_keys(file)
    yield from _misplaced_keys(file)
    yield from _permission_rules(file)


def _repeated_keys(file: ScopedSettings) -> Findings:
    for keys, lost, kept in file.json.repeated:
        if file.json.source(lost) != file.json.source(kept):
            place = Place(file.path, file.json.line_at(lost.key_start))
            problem = f'"{keys[-1]}" appears again on line {file.json.line_at(kept.key_start)}.'
            severity = None if keys[0] in ("hooks", "permissions") else WARNING
            yield finding("duplicate-key", place, problem, severity=severity)


def _rejected(file: ScopedSettings) -> Findings:
    for fault in file.faults:
        place = Place(file.path, fault.line)
        repair = file.repair(*fault.edits) if fault.edits else None
        fix = fault.fix if fault.kind == "settings-syntax" else None
        yield finding(fault.kind, place, fault.problem, fix=fix, repair=repair)
    for value in invalid_values(file):
        yield finding(
            "invalid-hook" if value.is_in_a_hook else "setting-type",
            file.place(*value.keys),
            value.problem,
            effect=kinds()["settings-syntax"]["effect"] if value.drops_the_file else None,
            fix=value.fix,
            repair=file.repair(value.edit) if value.edit else None,
        )


def _misplaced_keys(file: ScopedSettings) -> Findings:
    for name, value in file.data.items():
        if name != "hooks" and near_miss(name, ["hooks"]) and isinstance(value, dict):
            renamed = file.json.rename((name,), "hooks")
            repair = None if "hooks" in file.data else file.repair(renamed)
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


def _permission_rules(file: ScopedSettings) -> Findings:
    for action in ("allow", "ask", "deny"):
        for position, rule in enumerate(permission_rules(file.data, action)):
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
