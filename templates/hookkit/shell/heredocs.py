"""Reads the body of a here-document."""

from __future__ import annotations

from hookkit.shell import syntax
from hookkit.shell.scanner import Scanner
from hookkit.shell.syntax import Redirect

_LARGE_HEREDOC = 100_000


def read_heredoc(scanner: Scanner, redirect: Redirect, *, in_parentheses: bool) -> None:
    delimiter, start = redirect.target[0], scanner.at
    indent = "\t" if redirect.operator == "<<-" else ""
    end, scanner.at = _end(scanner, delimiter.text, indent, in_parentheses)
    body = scanner.text[start:end]
    plain = len(body) if delimiter.quoted else 0
    if not plain and len(body) > _LARGE_HEREDOC:
        # Variables alone run nothing, so a large body is expanded from its first command on.
        starts = [found for mark in ("$(", "`") if (found := body.find(mark)) >= 0]
        plain = body.rfind("\n", 0, min(starts)) + 1 if starts else len(body)
    rest = scanner.parts_of(body[plain:]) if body[plain:] else []
    redirect.target = syntax.literal(body[:plain]) + rest


def _end(scanner: Scanner, delimiter: str, indent: str, in_parentheses: bool) -> tuple[int, int]:
    """Where the body ends, and where the commands go on."""
    text, position = scanner.text, scanner.at
    while position < len(text) and (found := text.find(delimiter, position)) >= 0:
        line_start = text.rfind("\n", 0, found) + 1
        after = found + len(delimiter)
        line_end = text.find("\n", after)
        position = line_end + 1 if line_end >= 0 else len(text)
        if not text[line_start:found].strip(indent):
            if not text[after:position].strip("\r\n"):
                return line_start, position
            if in_parentheses and text[after] == ")":
                return line_start, after
    # With no end, a shell takes all the rest as the body. An indented end was meant as one.
    scanner.understood = False
    for ending in (f"{delimiter}\n", f"{delimiter} \n"):
        if delimiter and (found := text.find(ending, scanner.at)) >= 0:
            return found, found + len(ending)
    return len(text), len(text)
