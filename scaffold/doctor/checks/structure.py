"""The shape of "hooks": events, groups, handlers and their fields."""

import json
from collections.abc import Iterator
from typing import Any

from scaffold.doctor.checks.values import plain_meaning, wrong_value
from scaffold.doctor.findings import ERROR, NOTE, Finding, Repair, finding, kinds
from scaffold.doctor.json_text import Keys
from scaffold.doctor.settings import Entry, Group, Handler, SettingsFile
from scaffold.settings.contract import contract, near_miss

_MISTAKEN_KEYS = {
    **dict.fromkeys(("timeoutMs", "timeoutSeconds", "timeoutSec"), "timeout"),
    **dict.fromkeys(("onError", "onFail"), "onFailure"),
    **dict.fromkeys(("cmd", "script", "run"), "command"),
    **dict.fromkeys(("match", "tools", "tool", "toolName", "pattern"), "matcher"),
    **dict.fromkeys(("condition", "when"), "if"),
    "arguments": "args",
}
# Other tools have these, so they look as though they would do something.
_IMAGINED_KEYS = (
    *("enabled", "disabled", "blocking", "cwd", "env", "background", "run_in_background"),
    *("continueOnError", "failClosed", "file_paths", "paths", "conditions"),
)


def check(file: SettingsFile) -> Iterator[Finding]:
    for name, entries in file.table("hooks").items():
        meant = contract().event_meant_by(name)
        if meant and meant != name:
            yield _misspelt_event(file, name, meant)
        if meant:
            yield from _entries(file, name, entries)
        elif name != "hooks":
            problem = f"Claude Code {contract().client} has no event `{name}`."
            yield finding("unknown-event", file.place("hooks", name), problem)
    for group in file.groups:
        yield from _group(group)
        for handler in group.handlers:
            yield from _handler(handler)


def _misspelt_event(file: SettingsFile, name: str, meant: str) -> Finding:
    hooks, keys, text = file.table("hooks"), ("hooks", name), file.json
    repair = None
    first_to_mean_it = next(key for key in hooks if contract().event_meant_by(key) == meant)
    if meant not in hooks and name == first_to_mean_it:
        repair = file.repair(text.rename(keys, meant))
    elif isinstance(hooks.get(meant), list) and isinstance(hooks[name], list) and hooks[name]:
        groups = text.source(text.span(keys))[1:-1].strip()
        repair = file.repair(text.remove(keys), text.append(("hooks", meant), groups))
    is_another_word = not near_miss(name, [meant])
    return finding(
        "misspelt-event",
        file.place(*keys),
        f"There is no event `{name}`.",
        fix=f"Use `{meant}`.",
        repair=None if is_another_word else repair,
    )


def _invalid(
    file: SettingsFile, keys: Keys, problem: str, repair: Repair | None, fix: str | None = None
) -> Finding:
    drops_the_file = keys[1] in contract().events_that_drop_the_file
    effect = kinds()["settings-syntax"]["effect"] if drops_the_file else None
    return finding(
        "invalid-hook", file.place(*keys), problem, effect=effect, fix=fix, repair=repair
    )


def _entries(file: SettingsFile, event: str, entries: Any) -> Iterator[Finding]:
    def wrapped(keys: Keys, value: Any, before: str, after: str) -> Repair | None:
        return file.repair(file.json.wrap(keys, before, after)) if isinstance(value, dict) else None

    if not isinstance(entries, list):
        is_one = isinstance(entries, dict) and {"hooks", "command"} & set(entries)
        repair = wrapped(("hooks", event), entries, "[", "]") if is_one else None
        yield _invalid(file, ("hooks", event), f'"{event}" must be an array of groups.', repair)
        return
    for position, group in enumerate(entries):
        keys: Keys = ("hooks", event, position)
        if not isinstance(group, dict) or "hooks" not in group:
            is_handler = isinstance(group, dict) and "command" in group
            repair = wrapped(keys, group, '{"hooks": [', "]}") if is_handler else None
            yield _invalid(file, keys, 'A group needs a "hooks" array of handlers.', repair)
        elif not isinstance(group["hooks"], list):
            repair = wrapped((*keys, "hooks"), group["hooks"], "[", "]")
            yield _invalid(file, (*keys, "hooks"), '"hooks" must be an array of handlers.', repair)


def _group(group: Group) -> Iterator[Finding]:
    matcher = group.fields.get("matcher", "")
    if not isinstance(matcher, str):
        is_list = isinstance(matcher, list) and all(isinstance(name, str) for name in matcher)
        repair = group.setting("matcher", "|".join(matcher)) if is_list and matcher else None
        problem, fix = '"matcher" must be a string.', 'Join the names with |, as in "Edit|Write".'
        yield _invalid(group.file, (*group.keys, "matcher"), problem, repair, fix)
    for position, handler in enumerate(group.fields["hooks"]):
        if not isinstance(handler, dict):
            keys = (*group.keys, "hooks", position)
            edit = group.file.json.wrap(keys, '{"type": "command", "command": ', "}")
            repair = group.file.repair(edit) if isinstance(handler, str) else None
            yield _invalid(group.file, keys, "A handler must be an object.", repair)
    yield from _stray_keys(group, ["matcher", "hooks"])
    for name in ("timeout", "onFailure", "if", "async"):
        if name in group.fields:
            problem, fix = f'"{name}" is on the group.', "Move it to each handler."
            yield finding("ignored-key", group.place(name), problem, fix=fix)
    for handler in group.handlers:
        if "matcher" in handler.fields:
            yield _matcher_on_handler(group, handler)


def _matcher_on_handler(group: Group, handler: Handler) -> Finding:
    repair = None
    if "matcher" not in group.fields and len(group.handlers) == 1:
        moved = group.edit("matcher", handler.fields["matcher"])
        repair = group.file.repair(moved, *handler.removing("matcher").edits)
    problem, fix = '"matcher" is on the handler.', 'Move it to the group, beside "hooks".'
    return finding("ignored-key", handler.place("matcher"), problem, fix=fix, repair=repair)


def _handler(handler: Handler) -> Iterator[Finding]:
    fields, specs = handler.fields, contract().handler_fields
    if "type" not in fields:
        repair = handler.setting("type", "command") if "command" in fields else None
        fix = 'Add "type": "command".'
        yield _invalid(handler.file, handler.keys, 'The handler has no "type".', repair, fix)
    for name in contract().handler_types.get(handler.text("type"), []):
        if name not in fields or (isinstance(fields[name], str) and not fields[name].strip()):
            problem, fix = f'The handler has no "{name}".', f'Add "{name}".'
            yield _invalid(handler.file, handler.keys, problem, None, fix)
    for name, value in fields.items():
        if name in specs and (wanted := wrong_value(specs[name], value)):
            meant = plain_meaning(specs[name], value)
            repair = None if meant is None else handler.setting(name, meant)
            problem = f'"{name}" cannot be {json.dumps(value, ensure_ascii=False)[:60]}.'
            yield _invalid(handler.file, (*handler.keys, name), problem, repair, f"Use {wanted}.")
    yield from _stray_keys(handler, list(specs))
    if handler.args is not None and "shell" in fields:
        problem = '"shell" does nothing beside "args".'
        yield finding("ignored-key", handler.place("shell"), problem)
    if fields.get("once") is True:
        effect = "It ignores the key, and runs the hook every time."
        problem = '"once" works only in a skill.'
        yield finding("ignored-key", handler.place("once"), problem, effect=effect)


def _stray_keys(entry: Entry, known: list[str]) -> Iterator[Finding]:
    mistakes = {wrong: right for wrong, right in _MISTAKEN_KEYS.items() if right in known}
    for name in [name for name in entry.fields if name not in known]:
        problem = f'There is no "{name}" key.'
        meant = near_miss(name, known, mistakes)
        if meant and meant not in entry.fields:
            edit = entry.file.json.rename((*entry.keys, name), meant)
            is_respelling = near_miss(name, [meant]) is not None
            yield finding(
                "ignored-key",
                entry.place(name),
                problem,
                severity=ERROR if meant in ("onFailure", "matcher") else None,
                fix=f'Use "{meant}".',
                repair=entry.file.repair(edit) if is_respelling else None,
            )
        elif name in _IMAGINED_KEYS:
            is_harmless = (name, entry.fields[name]) == ("enabled", True)
            yield finding(
                "ignored-key", entry.place(name), problem, severity=NOTE if is_harmless else None
            )
