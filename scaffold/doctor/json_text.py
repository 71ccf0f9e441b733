"""Where each value of a JSON text lies, and edits that leave the rest of the text as it is."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from scaffold.doctor.findings import Edit

Keys = tuple[str | int, ...]

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[]}}])")
_TOKEN = re.compile(rf'{_STRING}|[][{{}}]|[^][{{}}\s,:"]+')


def without_comments(text: str) -> tuple[str, list[int]]:
    return _blank_out(_COMMENT, text)


def without_trailing_commas(text: str) -> tuple[str, list[int]]:
    return _blank_out(_TRAILING_COMMA, text)


def _blank_out(pattern: re.Pattern[str], text: str) -> tuple[str, list[int]]:
    """The text with spaces for what group 1 matches, and the offsets where it did."""
    offsets = []

    def blank(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        offsets.append(found.start())
        return re.sub(r"[^\n]", " ", found[0])

    return pattern.sub(blank, text), offsets


@dataclass(slots=True)
class Span:
    key_start: int  # the same as `start` for an item of an array
    key_end: int
    start: int
    end: int
    children: dict[str | int, "Span"] = field(default_factory=dict)


class JsonText:
    """`text` must be valid JSON."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.repeated: list[tuple[Keys, Span, Span]] = []  # a key, its lost value and the next
        self._line_ends = [found.end() for found in re.finditer("\n", text)]
        self._tokens = _TOKEN.finditer(text)
        first = next(self._tokens)
        self._root = self._read((), first, first)

    def _read(self, keys: Keys, key: re.Match[str], first: re.Match[str]) -> Span:
        span = Span(key.start(), key.end(), first.start(), first.end())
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
        span.end = token.end()
        return span

    def span(self, keys: Keys) -> Span:
        """Of the value at `keys`, or of the nearest one that is there."""
        span = self._root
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
        last = next(reversed(parent.children.values()))
        gap = last.key_start
        while self.text[gap - 1].isspace():
            gap -= 1
        return Edit(last.end, last.end, f",{self.text[gap : last.key_start] or ' '}{source}")

    def remove(self, keys: Keys) -> Edit:
        span, siblings = self.span(keys), list(self.span(keys[:-1]).children.values())
        position = siblings.index(span)
        if position:
            return Edit(siblings[position - 1].end, span.end, "")
        return Edit(span.key_start, siblings[1].key_start if siblings[1:] else span.end, "")


def _key(token: str) -> str:
    return str(json.loads(token)) if "\\" in token else token[1:-1]


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
