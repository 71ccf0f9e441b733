"""Whether a hook's matcher and `if` let it fire."""

import re
from functools import partial

from hookkit.agents.claude.matcher import listed_names
from scaffold.doctor.checks.structure import PERMISSION_RULE, rule_problem
from scaffold.doctor.findings import NOTE, WARNING, Findings, Repair, finding
from scaffold.doctor.settings import Group, Handler, ScopedSettings
from scaffold.settings.contract import contract
from scaffold.settings.matchers import Flaw, find_flaws, matched_tools, parts_of, why_never_fires

_SEVERAL_RULES = re.compile(r"\)\s*(?:\|\|?|,|&&|or|OR)\s*[A-Z]\w+(?:\(|$)")
_SHELL_TOOLS = {"Bash", "Monitor"}  # a rule for Bash covers Monitor too


def check(file: ScopedSettings) -> Findings:
    for group in file.groups:
        yield from _matcher(group)
        for handler in group.handlers:
            if handler.text("if"):
                yield from _condition(handler)


def _matcher(group: Group) -> Findings:
    matcher, event, place = group.text("matcher"), group.event, group.place("matcher")
    if matcher in ("", "*", ".*"):
        return
    if not event.subject:
        severity = NOTE if matcher == event.name else None
        yield finding("ignored-matcher", place, f"{event.name} has no matcher.", severity=severity)
        return
    dead = partial(finding, "dead-matcher", place)
    never_fires = why_never_fires(event.name, matcher) is not None
    tools = matched_tools(matcher) if event.is_about_a_tool else frozenset()
    for flaw in find_flaws(event.name, matcher):
        if flaw.kind == "unknown" and any(one.registration.is_managed for one in group.handlers):
            continue  # ours also name tools that only some accounts have
        # MultiEdit beside Edit loses nothing. `write` beside Edit does.
        if flaw.kind == "unknown" or (flaw.kind == "retired" and not never_fires):
            yield finding("unknown-tool", place, flaw.why)
        else:
            severity = NOTE if flaw.replacement in tools else None
            effect = None if never_fires else "It runs these hooks only for the other names."
            fix, repair = _advice(flaw), _repair(group, flaw)
            yield dead(flaw.why, severity=severity, effect=effect, fix=fix, repair=repair)
    if tools and tools <= set(contract().tools_off_by_default):
        effect = "On Linux and macOS the model searches through Bash, so these hooks rarely run."
        problem = "Grep and Glob are off by default."
        yield dead(problem, severity=WARNING, effect=effect, fix="Match Bash too.")
    # Our hooks are each given only the tools that they name.
    is_ours = all(handler.registration.is_managed for handler in group.handlers)
    if tools and listed_names(matcher) is None and not is_ours:
        names = [part for part in parts_of(matcher) if part in contract().tools]
        for extra in sorted(tool for tool in tools if any(name in tool for name in names)):
            if extra not in matcher:
                yield finding("loose-matcher", place, f"`{matcher}` also matches {extra}.")


def _advice(flaw: Flaw) -> str | None:
    if flaw.kind == "rule":
        return f'Match `{flaw.replacement}`, and put one rule in each handler\'s "if".'
    return f"Use `{flaw.replacement}`." if flaw.replacement else None


def _repair(group: Group, flaw: Flaw) -> Repair | None:
    matcher = group.text("matcher")
    if not flaw.replacement:
        return None
    if flaw.kind == "rule":
        is_one_rule = "|" not in matcher and "(" in matcher and not rule_problem(matcher)
        if not is_one_rule or any("if" in handler.fields for handler in group.handlers):
            return None
        conditions = [handler.edit("if", matcher) for handler in group.handlers]
        return group.file.repair(group.edit("matcher", flaw.replacement), *conditions)
    parts = [flaw.replacement if part == flaw.part else part for part in parts_of(matcher)]
    return group.setting("matcher", "|".join(dict.fromkeys(parts)))


def _condition(handler: Handler) -> Findings:
    rule, dead = handler.text("if"), partial(finding, "dead-condition", handler.place("if"))
    parsed, split_up = PERMISSION_RULE.fullmatch(rule), "Use one handler for each rule."
    if not handler.event.is_about_a_tool:
        yield dead(f'{handler.event.name} has no tool call for "if" to match.', fix='Remove "if".')
    elif _SEVERAL_RULES.search(rule) or re.fullmatch(r"\w+(?:[|,] ?\w+)+", rule):
        yield dead(f'"if" takes one rule, and `{rule}` is several.', fix=split_up)
    elif not parsed or rule_problem(rule):
        yield dead(str(rule_problem(rule)))
    elif re.search(r"\*\|\w|\w\|\w+ .*\*$", parsed[2] or ""):
        yield dead(f'In "if", `|` does not mean "or": `{rule}`.', fix=split_up)
    elif parsed[1] in contract().tools and not find_flaws(handler.event.name, handler.matcher):
        covered = _SHELL_TOOLS if parsed[1] == "Bash" else {parsed[1]}
        if not matched_tools(handler.matcher) & covered:
            yield dead(f"`{rule}` is about {parsed[1]}, which `{handler.matcher}` does not match.")
        elif missed := _uncovered_writer(handler, parsed[1]):
            problem = f"`{rule}` does not cover {missed}, which the matcher names."
            effect = f"It never runs this handler for {missed}."
            fix = f"Add a handler with the same rule for {missed}."
            yield dead(problem, severity=WARNING, effect=effect, fix=fix)


def _uncovered_writer(handler: Handler, tool: str) -> str | None:
    other = {"Edit": "Write", "Write": "Edit"}.get(tool)
    if not other or other not in parts_of(handler.matcher):
        return None
    siblings = (h for g in handler.file.groups if g.event is handler.event for h in g.handlers)
    return None if any(h.text("if").startswith(other) for h in siblings) else other
