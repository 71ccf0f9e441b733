"""Writing a changed JSON value back into its text, so that all else keeps its bytes."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_SPACE = re.compile(r"\s*")
_COLON = re.compile(r"\s*:\s*")
_SEPARATOR = re.compile(r"\s*,?\s*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    """An item of an array, or a pair of an object, as it is written."""

    gap: str  # all between it and the member or bracket before it
    label: str  # the key and its colon
    key: str
    text: str
    value: Any


def indent_of(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return found[1] if found else "  "


def rewrite(text: str, value: Any) -> str:
    """`text` is valid JSON, or blank."""
    layout = _Layout(indent_of(text), "\r\n" if "\r\n" in text else "\n")
    if not (body := text.strip()):
        return layout.fresh(value, "") + layout.newline
    before, _, after = text.partition(body)
    return before + layout.change(body, json.loads(body), value, "") + after


class _Layout(NamedTuple):
    indent: str
    newline: str

    def fresh(self, value: Any, margin: str) -> str:
        text = json.dumps(value, indent=self.indent, ensure_ascii=False)
        return text.replace("\n", self.newline + margin)

    def change(self, text: str, old: Any, new: Any, margin: str) -> str:
        if json.dumps(old) == json.dumps(new):  # in Python, 1 == True
            return text
        if not (old and new and type(old) is type(new) and isinstance(new, dict | list)):
            return self.fresh(new, margin)
        members = list(_members(text))
        opening = members[0].gap
        usual_gap = members[-1].gap if members[1:] else f",{opening or ' '}"
        if "\n" in usual_gap:
            margin = usual_gap.rpartition("\n")[2]
        pairs = _pair_keys(members, new) if isinstance(new, dict) else _pair_items(members, new)
        pieces: list[str] = []
        for member, label, value in pairs:
            gap = member.gap if member and member is not members[0] else usual_gap
            if member:
                body = self.change(member.text, member.value, value, margin)
            else:
                body = self.fresh(value, margin)
            pieces.append((gap if pieces else opening) + label + body)
        return text[0] + "".join(pieces) + text[len(text[:-1].rstrip()) :]


_Pairs = Iterator[tuple[_Member | None, str, Any]]


def _members(text: str) -> Iterator[_Member]:
    end = 1
    while (start := _skip(_SEPARATOR if end > 1 else _SPACE, text, end)) < len(text) - 1:
        gap, key, value_start = text[end:start], "", start
        if text[0] == "{":
            key, key_end = _DECODER.raw_decode(text, start)
            value_start = _skip(_COLON, text, key_end)
        value, end = _DECODER.raw_decode(text, value_start)
        yield _Member(gap, text[start:value_start], key, text[value_start:end], value)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _pair_keys(members: list[_Member], new: dict[str, Any]) -> _Pairs:
    in_force = {member.key: member for member in members}  # of repeated keys, the last counts
    for member in members:
        if member.key in new:
            value = new[member.key] if in_force[member.key] is member else member.value
            yield member, member.label, value
    for key, value in new.items():
        if key not in in_force:
            yield None, json.dumps(key, ensure_ascii=False) + ": ", value


def _pair_items(members: list[_Member], new: list[Any]) -> _Pairs:
    from difflib import SequenceMatcher

    old = [json.dumps(member.value) for member in members]
    matcher = SequenceMatcher(None, old, [json.dumps(item) for item in new], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        replaced = iter(members[old_start:old_end])
        for item in new[new_start:new_end]:
            yield next(replaced, None), "", item
