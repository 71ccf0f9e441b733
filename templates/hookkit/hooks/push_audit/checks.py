"""Judges the new lines of one file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from hookkit.hooks.push_audit.functions import Function, find_functions
from hookkit.hooks.push_audit.languages import BY_SUFFIX, Language
from hookkit.secrets.leaks import find_leaks
from hookkit.system.folders import OUTPUTS
from hookkit.system.patterns import covers
from hookkit.toolchain.excludes import GENERATED

LONGEST_SOURCE = 1_000_000  # a longer file, or one with a longer line, is not written by hand
LONGEST_LINE = 2000
_WAIVER = re.compile(r"push-audit: ?allow|pragma: allowlist secret|gitleaks:allow")
_COMMENT_LINE = re.compile(r"\s*(?:#|//|/\*|\*|<!--|--)")
_TEST_FILE = re.compile(
    r"(?:^|/)(?:_*tests?_*|specs?|e2e|__mocks__|fixtures|bench(?:es|marks?))/"
    r"|(?:^|/)(?:test_|conftest\.|tests?\.)[^/]*$|(?:[._-](?:tests?|spec|stories)|Tests?)\.\w+$"
)
_CONFIG_FILE = re.compile(r"(?i)(?:^|[/._-])(?:config\w*|settings|env|environment)(?:/|\.[\w.]+$)")
_GENERATED_NOTE = re.compile(r"(?i)@generated|do not edit|auto-?generated|generated (?:by|from)")


class Problem(NamedTuple):
    check: str
    path: str
    line: int
    detail: str


class Source(NamedTuple):
    path: str
    text: str
    added: set[int]
    old_text: Callable[[], str]  # asked for only when it is needed
    moved_secrets: Collection[str] = ()  # those that the push takes out of any file

    def adds_any(self, first: int, last: int) -> bool:
        return not self.added.isdisjoint(range(first, last + 1))


def audit_file(source: Source, max_function_lines: int) -> list[Problem]:
    lines = source.text.split("\n")
    found = [("secret", line, kind) for line, kind in _new_secrets(source)]
    language = BY_SUFFIX.get(source.path.rpartition(".")[2])
    code = source.text
    if language and _is_written_by_hand(source, lines):
        code = language.blank_out(source.text)
        found += _in_code(source, code, language, max_function_lines)
    if "\n>>>>>>> " in source.text:
        # A marker in a string is data.
        markers = _new_lines(source, r"^<{7} ", code if "\n>>>>>>> " in code else "")
        found += [("conflict-marker", line, "an unresolved merge conflict") for line in markers]
    return [
        Problem(check, source.path, line, detail)
        for check, line, detail in found
        if not is_waived(lines, line)
    ]


def is_waived(lines: list[str], number: int) -> bool:
    """By a note on the line, or in a comment above it and its decorators."""
    above = number - 2
    while above > 0 and lines[above].lstrip().startswith("@"):
        above -= 1
    is_noted_above = (
        above >= 0 and _COMMENT_LINE.match(lines[above]) and _WAIVER.search(lines[above])
    )
    return bool(is_noted_above or _WAIVER.search(lines[number - 1]))


def _new_secrets(source: Source) -> Iterator[tuple[int, str]]:
    # A replaced private key keeps its first line, so these go by value and not by line.
    if leaks := find_leaks(source.text):
        old = {leak.secret for leak in find_leaks(source.old_text())}
        for leak in leaks:
            is_touched = source.adds_any(leak.line, leak.line + 2)
            if is_touched and leak.secret not in old and leak.secret not in source.moved_secrets:
                yield leak.line, leak.kind


def _is_written_by_hand(source: Source, lines: list[str]) -> bool:
    parts = source.path.split("/")
    return not (
        len(source.text) > LONGEST_SOURCE
        or max(map(len, lines)) > LONGEST_LINE
        or parts[0] in OUTPUTS
        or "dist" in parts
        or ".claude/hooks/managed/" in source.path
        or covers(GENERATED, source.path)
        or any(_COMMENT_LINE.match(line) and _GENERATED_NOTE.search(line) for line in lines[:15])
    )


def _matches(pattern: str, code: str) -> Iterator[tuple[int, int]]:
    """The first and the last line of each match."""
    line, counted = 1, 0
    for found in re.finditer(pattern, code, re.MULTILINE):
        line, counted = line + code.count("\n", counted, found.start()), found.start()
        yield line, line + found[0].count("\n")


def _new_lines(source: Source, pattern: str, code: str) -> list[int]:
    return [line for line, _ in _matches(pattern, code) if line in source.added]


def _in_code(
    source: Source, code: str, language: Language, max_lines: int
) -> Iterator[tuple[str, int, str]]:
    for line in _new_lines(source, language.debugger, code):
        yield "debugger", line, "a debugger call"
    if _TEST_FILE.search(source.path):
        return
    for first, last in _matches(language.swallowed, code):
        if source.adds_any(first, last):
            yield "swallowed-error", first, "an error is silently ignored"
    reads = _new_lines(source, language.env_read, code)
    if not reads and code.count("\n") < max_lines:
        return
    functions = [
        f for f in find_functions(code, language) if not re.search(language.test, f.header)
    ]
    if reads and not _CONFIG_FILE.search(source.path):
        for handler in functions:
            start = bisect_right(reads, handler.first - 1)
            inside = reads[start : bisect_right(reads, handler.last)]
            if inside and re.search(language.handler, handler.header, re.MULTILINE):
                for line in inside:
                    yield "env-in-handler", line, "the environment is read on every request"
    yield from _long_functions(source, functions, language, max_lines)


def _long_functions(
    source: Source, functions: list[Function], language: Language, limit: int
) -> Iterator[tuple[str, int, str]]:
    """Those that this push takes over the limit. One that was too long already is old code."""
    grown = [
        function
        for function in functions
        if len(function.lines) > limit >= len(set(function.lines) - source.added)
    ]
    before = find_functions(language.blank_out(source.old_text()), language) if grown else []
    were_long = {function.name for function in before if len(function.lines) > limit}
    for function in grown:
        if function.name not in were_long:
            detail = f"{function.name} has {len(function.lines)} lines of code (limit {limit})"
            yield "long-function", function.first, detail
