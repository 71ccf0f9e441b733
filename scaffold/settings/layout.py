"""Where each value of a JSON text lies, and changes that leave all else with its bytes.

`JsonText` gives an `Edit` for one change. `rewrite` takes a whole new value.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

Keys = tuple[str | int, ...]

STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_TOKEN = re.compile(rf'{STRING}|[][{{}}]|[^][{{}}\s,:"]+')


class Edit(NamedTuple):
    """New text for a span of a file."""

    start: int
    end: int
    text: str


@dataclass(slots=True, eq=False)
class Span:
    name: str | int
    key_start: int  # the same as `start` for an item of an array
    key_end: int
    start: int
    end: int
    members: list["Span"] = field(default_factory=list)  # as written
    children: dict[str | int, "Span"] = field(default_factory=dict)  # those that count


class JsonText:
    """`text` must be valid JSON. Where a key is repeated, the last one counts."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.repeated: list[tuple[Keys, Span, Span]] = []  # a key, its lost value and the next
        self._line_ends = [found.end() for found in re.finditer("\n", text)]
        self._tokens = _TOKEN.finditer(text)
        first = next(self._tokens)
        self.root = self._read((), first, first)

    def _read(self, keys: Keys, key: re.Match[str], first: re.Match[str]) -> Span:
        span = Span(keys[-1] if keys else "", key.start(), key.end(), first.start(), first.end())
        if first[0] not in ("[", "{"):
            return span
        is_object = first[0] == "{"
        while (token := next(self._tokens))[0] not in ("]", "}"):
            name = _key(token[0]) if is_object else len(span.children)
            value = next(self._tokens) if is_object else token
            child = self._read((*keys, name), token, value)
            if name in span.children:
                self.repeated.append(((*keys, name), span.children.pop(name), child))
            span.children[name] = child
            span.members.append(child)
        span.end = token.end()
        return span

    def span(self, keys: Keys) -> Span:
        """Of the value at `keys`, or of the nearest one that is there."""
        span = self.root
        for key in keys:
            if key not in span.children:
                break
            span = span.children[key]
        return span

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    def source(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def replace(self, keys: Keys, value: Any) -> Edit:
        span = self.span(keys)
        return Edit(span.start, span.end, _dumps(value))

    def wrap(self, keys: Keys, before: str, after: str) -> Edit:
        span = self.span(keys)
        return Edit(span.start, span.end, before + self.source(span) + after)

    def rename(self, keys: Keys, name: str) -> Edit:
        span = self.span(keys)
        return Edit(span.key_start, span.key_end, _dumps(name))

    def add(self, keys: Keys, name: str, value: Any) -> Edit:
        return self.append(keys, f"{_dumps(name)}: {_dumps(value)}")

    def append(self, keys: Keys, source: str) -> Edit:
        """A last member or item, set off as the one before it is."""
        parent = self.span(keys)
        if not parent.children:
            return Edit(parent.start + 1, parent.start + 1, source)
        last = parent.members[-1]
        gap = last.key_start
        while self.text[gap - 1].isspace():
            gap -= 1
        return Edit(last.end, last.end, f",{self.text[gap : last.key_start] or ' '}{source}")

    def remove(self, keys: Keys) -> Edit:
        span, siblings = self.span(keys), self.span(keys[:-1]).members
        position = siblings.index(span)
        if position:
            return Edit(siblings[position - 1].end, span.end, "")
        return Edit(span.key_start, siblings[1].key_start if siblings[1:] else span.end, "")


def indent_of(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return found[1] if found else "  "


def rewrite(text: str, value: Any) -> str:
    """`text` is valid JSON, or blank."""
    indent, newline = indent_of(text), "\r\n" if "\r\n" in text else "\n"

    def fresh(new: Any, margin: str) -> str:
        return _dumps(new, indent).replace("\n", newline + margin)

    def changed(span: Span, new: Any, margin: str) -> str:
        old = json.loads(source := text[span.start : span.end])
        if _dumps(old) == _dumps(new):  # in Python, 1 == True
            return source
        if not (old and new and type(old) is type(new) and isinstance(new, dict | list)):
            return fresh(new, margin)
        first, last = span.members[0], span.members[-1]
        gaps = {b: text[a.end : b.key_start] for a, b in pairwise(span.members)}
        opening = text[span.start + 1 : first.key_start]
        usual_gap = gaps.get(last, f",{opening or ' '}")
        if "\n" in usual_gap:
            margin = usual_gap.rpartition("\n")[2]
        pieces: list[str] = []
        for member, name in (_pair_keys if isinstance(new, dict) else _pair_items)(span, old, new):
            if member is None:
                label = f"{_dumps(name)}: " if isinstance(new, dict) else ""
                body = label + fresh(new[name], margin)
            elif span.children[member.name] is member:
                body = text[member.key_start : member.start] + changed(member, new[name], margin)
            else:
                body = text[member.key_start : member.end]
            gap = gaps.get(member, usual_gap) if member else usual_gap
            pieces.append((gap if pieces else opening) + body)
        return source[0] + "".join(pieces) + text[last.end : span.end]

    if not text.strip():
        return fresh(value, "") + newline
    root = JsonText(text).root
    return text[: root.start] + changed(root, value, "") + text[root.end :]


# For each key or position of the new value, the member that it is written over.
_Pairs = Iterator[tuple[Span | None, Any]]


def _pair_keys(span: Span, old: Any, new: Any) -> _Pairs:
    yield from ((member, member.name) for member in span.members if member.name in new)
    yield from ((None, key) for key in new if key not in old)


def _pair_items(span: Span, old: Any, new: Any) -> _Pairs:
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, list(map(_dumps, old)), list(map(_dumps, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        replaced = iter(span.members[old_start:old_end])
        yield from ((next(replaced, None), position) for position in range(new_start, new_end))


def _key(token: str) -> str:
    return str(json.loads(token)) if "\\" in token else token[1:-1]


def _dumps(value: Any, indent: str | None = None) -> str:
    """A lone surrogate cannot be UTF-8, so it is spelt as JSON does."""
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    return text.encode(errors="backslashreplace").decode()
