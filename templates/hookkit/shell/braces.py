"""Brace expansion: `{a,b}` and `{1..9}`."""

from __future__ import annotations

from hookkit.shell.syntax import MAX_CHARACTERS, MAX_EXPANSION, LimitError, Part, check_nesting


def expand_braces(parts: list[Part]) -> list[list[Part]]:
    # For each open brace: the words before it, its finished alternatives, and how many those are.
    opened: list[tuple[list[list[Part]], list[list[Part]], int]] = []
    words: list[list[Part]] = [[]]
    pieces = _pieces(parts)
    for piece in pieces:
        mark = piece.text if piece.kind == "text" and not piece.quoted else ""
        if mark == "{":
            opened.append((words, [], 0))
            check_nesting(len(opened))
            words = [[]]
        elif mark == "," and opened:
            before, alternatives, commas = opened.pop()
            alternatives += words
            opened.append((before, alternatives, commas + 1))
            words = [[]]
        elif mark == "}" and opened:
            before, alternatives, commas = opened.pop()
            inner = alternatives + words if commas else _range_or_literal(words)
            words = _product(before, inner, len(pieces))
        else:
            for word in words:
                word.append(piece)
    return [parts] if opened else [_merged(word) for word in words]


def _pieces(parts: list[Part]) -> list[Part]:
    """The parts, with each unquoted brace and comma as a part of its own."""
    pieces = []
    for part in parts:
        if part.kind != "text" or part.quoted:
            pieces.append(part)
            continue
        marked = part.text.replace("{", "\0{\0").replace("}", "\0}\0").replace(",", "\0,\0")
        pieces += [_plain(text) for text in marked.split("\0") if text]
    return pieces


def _product(before: list[list[Part]], after: list[list[Part]], length: int) -> list[list[Part]]:
    count = len(before) * len(after)
    if count > MAX_EXPANSION or (count > 1 and count * length > MAX_CHARACTERS):
        raise LimitError(f"its braces expand to more than {MAX_EXPANSION:,} words")
    if len(after) > 1:
        return [start + end for start in before for end in after]
    for start in before:
        start += after[0]
    return before


def _range_or_literal(words: list[list[Part]]) -> list[list[Part]]:
    ends = words[0][0].text.split("..")[:2] if len(words) == len(words[0]) == 1 else []
    if len(ends) == 2 and all(end.lstrip("-").isdigit() or len(end) == 1 for end in ends):
        return [[_plain(end)] for end in ends]  # what lies between is no more dangerous
    return [[_plain("{"), *word, _plain("}")] for word in words]


def _merged(word: list[Part]) -> list[Part]:
    """With the leading plain text in one part again, where a tilde is looked for."""
    count = next((n for n, p in enumerate(word) if p.kind != "text" or p.quoted), len(word))
    return [_plain("".join([part.text for part in word[:count]])), *word[count:]] if count else word


def _plain(text: str) -> Part:
    return Part("text", text, False)
