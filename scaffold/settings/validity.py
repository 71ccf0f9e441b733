"""The values in a settings file that the client rejects, and what plainly mends them."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from scaffold.settings.contract import contract
from scaffold.settings.file import Json, SettingsFile
from scaffold.settings.layout import Edit, JsonText, Keys
from scaffold.settings.values import plain_meaning, wrong_value


class InvalidValue(NamedTuple):
    keys: Keys
    problem: str
    edit: Edit | None = None
    fix: str | None = None

    @property
    def is_in_a_hook(self) -> bool:
        return self.keys[0] == "hooks" and len(self.keys) > 1

    @property
    def drops_the_file(self) -> bool:
        return not self.is_in_a_hook or self.keys[1] in contract().events_that_drop_the_file


def invalid_values(file: SettingsFile) -> Iterator[InvalidValue]:
    for name, spec in contract().settings_fields.items():
        *outer, key = keys = tuple(name.split("."))
        table = file.table(*outer) if outer else file.data
        if key in table and (wanted := wrong_value(spec, table[key])):
            meant = plain_meaning(spec, table[key])
            # Switching every hook off is no repair.
            is_safe = meant is not None and (name, meant) != ("disableAllHooks", True)
            edit = file.json.replace(keys, meant) if is_safe else None
            yield InvalidValue(keys, f'"{name}" must be {wanted}.', edit)
    for event, groups in file.table("hooks").items():
        if not contract().event_meant_by(event):
            continue
        if isinstance(groups, list):
            for position, group in enumerate(groups):
                yield from _in_group(file.json, ("hooks", event, position), group)
        else:
            is_one = isinstance(groups, dict) and {"hooks", "command"} & set(groups)
            edit = file.json.wrap(("hooks", event), "[", "]") if is_one else None
            yield InvalidValue(("hooks", event), f'"{event}" must be an array of groups.', edit)


def _in_group(text: JsonText, keys: Keys, group: Any) -> Iterator[InvalidValue]:
    if not isinstance(group, dict) or "hooks" not in group:
        is_handler = isinstance(group, dict) and "command" in group
        edit = text.wrap(keys, '{"hooks": [', "]}") if is_handler else None
        yield InvalidValue(keys, 'A group needs a "hooks" array of handlers.', edit)
        return
    if not isinstance(handlers := group["hooks"], list):
        edit = text.wrap((*keys, "hooks"), "[", "]") if isinstance(handlers, dict) else None
        yield InvalidValue((*keys, "hooks"), '"hooks" must be an array of handlers.', edit)
        return
    if not isinstance(matcher := group.get("matcher", ""), str):
        is_list = isinstance(matcher, list) and all(isinstance(name, str) for name in matcher)
        edit = text.replace((*keys, "matcher"), "|".join(matcher)) if is_list and matcher else None
        fix = 'Join the names with |, as in "Edit|Write".'
        yield InvalidValue((*keys, "matcher"), '"matcher" must be a string.', edit, fix)
    for position, handler in enumerate(handlers):
        inner = (*keys, "hooks", position)
        if isinstance(handler, dict):
            yield from _in_handler(text, inner, handler)
        else:
            edit = text.wrap(inner, '{"type": "command", "command": ', "}")
            is_command = isinstance(handler, str)
            yield InvalidValue(inner, "A handler must be an object.", edit if is_command else None)


def _in_handler(text: JsonText, keys: Keys, fields: Json) -> Iterator[InvalidValue]:
    if "type" not in fields:
        edit = text.add(keys, "type", "command") if "command" in fields else None
        yield InvalidValue(keys, 'The handler has no "type".', edit, 'Add "type": "command".')
    for name in contract().handler_types.get(str(fields.get("type")), []):
        if name not in fields or (isinstance(fields[name], str) and not fields[name].strip()):
            yield InvalidValue(keys, f'The handler has no "{name}".', None, f'Add "{name}".')
    specs = contract().handler_fields
    for name, value in fields.items():
        if name in specs and (wanted := wrong_value(specs[name], value)):
            meant = plain_meaning(specs[name], value)
            edit = None if meant is None else text.replace((*keys, name), meant)
            problem = f'"{name}" cannot be {json.dumps(value, ensure_ascii=False)[:60]}.'
            yield InvalidValue((*keys, name), problem, edit, f"Use {wanted}.")
