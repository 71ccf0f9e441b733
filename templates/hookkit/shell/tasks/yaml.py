"""Reads the YAML that task files are written in. Every scalar is text that knows its line."""

from __future__ import annotations

import re

from hookkit.shell.syntax import check_nesting
from hookkit.system.hints import Any

_QUOTED = r"""'(?:[^']|'')*'|"(?:[^"\\]|\\.)*\""""
_KEY = "(" + _QUOTED + r"""|[^\s'"\[#{][^#]*?):(?:\s+|$)"""
_IN_BRACKETS = _QUOTED + r"|[\[\]{},]|:(?=\s)|(?:[^\s\[\]{},:'\"])(?:[^\[\]{},:]|:(?!\s))*"


class Text(str):
    line = 1


def text_at(line: int, value: str) -> Text:
    text = Text(value)
    text.line = line
    return text


def read_yaml(text: str) -> Any:
    return _Reader(text).block(0, 0)


def _unquoted(text: str) -> str:
    if not (found := re.match(_QUOTED, text, re.DOTALL)):
        return text.partition(" #")[0].strip()
    inner = found[0][1:-1]
    if text[0] == "'":
        return inner.replace("''", "'")
    return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], inner)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.at = 0
        self.anchors: dict[str, Any] = {}

    def next_indent(self) -> int:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if line.strip() not in ("", "---") and line.lstrip()[0] != "#":
                return _indent(line)
            self.at += 1
        return -1

    def block(self, least: int, depth: int) -> Any:
        check_nesting(depth)
        indent = self.next_indent()
        if indent < least:
            return None
        items: list[Any] = []
        table: dict[str, Any] = {}
        while self.next_indent() == indent:
            line = self.lines[self.at][indent:]
            if line[:2].strip() == "-" and not table:
                self.lines[self.at] = " " * (indent + 1) + line[1:]
                is_block = not line[1:].strip() or re.match(_KEY, line[1:].lstrip())
                items.append(
                    self.block(indent + 1, depth + 1)
                    if is_block
                    else self.value(line[1:], indent, depth)
                )
            elif not items and (key := re.match(_KEY, line)):
                value = self.value(line[key.end() :], indent, depth)
                table |= (
                    value
                    if key[1] == "<<" and isinstance(value, dict)
                    else {_unquoted(key[1]): value}
                )
            else:
                return items or table or self.value(line, indent - 1, depth)
        return items or table

    def value(self, text: str, indent: int, depth: int) -> Any:
        """What starts on this line, and goes on in those that are indented further."""
        text, start = text.strip(), self.at + 1
        if text[:1] == "&":
            name, _, rest = text[1:].partition(" ")
            self.anchors[name] = self.value(rest.lstrip("& "), indent, depth)
            return self.anchors[name]
        self.at = start
        if text[:1] in ("", "#"):
            is_list = self.next_indent() == indent and self.lines[self.at][indent] == "-"
            return self.block(indent if is_list else indent + 1, depth + 1)
        while self.at < len(self.lines) and (
            not self.lines[self.at].strip() or _indent(self.lines[self.at]) > indent
        ):
            self.at += 1
        more = self.lines[start : self.at]
        if text[0] in "|>":
            margin = min([_indent(line) for line in more if line.strip()], default=0)
            return text_at(
                start + 1, ("\n" if text[0] == "|" else " ").join([line[margin:] for line in more])
            )
        whole = " ".join(
            [text, *(line.strip() for line in more if line.strip()[:1] != "#")]
        ).strip()
        if text[0] in "[{":
            return _bracketed(re.findall(_IN_BRACKETS, whole)[::-1], start, depth)
        return self.anchors.get(text[1:]) if text[0] == "*" else text_at(start, _unquoted(whole))


def _bracketed(tokens: list[str], line: int, depth: int) -> Any:
    """`tokens` are in reverse."""
    check_nesting(depth)
    opener = tokens.pop()
    if opener not in ("[", "{"):
        return text_at(line, _unquoted(opener.strip()))
    values = []
    while tokens and tokens[-1] not in ("]", "}"):
        if tokens[-1] in (",", ":"):
            tokens.pop()
        else:
            values.append(_bracketed(tokens, line, depth + 1))
    del tokens[-1:]
    return values if opener == "[" else dict(zip(map(str, values[::2]), values[1::2]))
