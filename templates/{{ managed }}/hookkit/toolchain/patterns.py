"""Wildcards and gitignore patterns. `fnmatch` would load `re` on every edit."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence


def is_plain(pattern: str) -> bool:
    return "*" not in pattern and "?" not in pattern and "[" not in pattern and "\\" not in pattern


def name_matches(pattern: str, name: str) -> bool:
    """Whether one file or folder name fits a pattern with `*`, `?` and `[a-z]`."""
    start, star, end = pattern.partition("*")
    if is_plain(start + end):
        if not star:
            return name == pattern
        return name.startswith(start) and name[len(start) :].endswith(end)
    if is_plain(pattern[0]) and pattern[0] != name[:1]:
        return False
    return _sequence_matches(_tokens(pattern), name, "*", _character_matches)


def any_name_matches(patterns: Iterable[str], name: str) -> bool:
    return any(name_matches(pattern, name) for pattern in patterns)


def path_matches(pattern: str, parts: Sequence[str]) -> bool:
    """As in gitignore: a pattern without a slash fits a name at any depth."""
    if "/" not in pattern:
        return name_matches(pattern, parts[-1])
    segments = pattern.lstrip("/").split("/")
    if segments[-1] == "**":
        segments.append("*")
    return _sequence_matches(segments, parts, "**", name_matches)


def last_verdict(patterns: Sequence[str], parts: Sequence[str], is_folder: bool) -> bool | None:
    """Whether gitignore patterns exclude exactly this path. None when none speaks of it."""
    for pattern in reversed(patterns):
        if pattern.endswith("/") and not is_folder:
            continue
        if path_matches(pattern.removeprefix("!").rstrip("/"), parts):
            return not pattern.startswith("!")
    return None


def covers(patterns: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether gitignore patterns take in a file, by its own path or by a folder above it."""
    depths = range(1, len(parts) + 1)
    return any(last_verdict(patterns, parts[:depth], depth < len(parts)) for depth in depths)


def _sequence_matches(
    tokens: Sequence[str], items: Sequence[str], star: str, fits: Callable[[str, str], bool]
) -> bool:
    token = item = 0
    last_star, taken_by_star = -1, 0
    while item < len(items):
        if token < len(tokens) and tokens[token] == star:
            last_star, taken_by_star = token, item
            token += 1
        elif token < len(tokens) and fits(tokens[token], items[item]):
            token, item = token + 1, item + 1
        elif last_star >= 0:
            taken_by_star += 1
            token, item = last_star + 1, taken_by_star
        else:
            return False
    return all(rest == star for rest in tokens[token:])


def _tokens(pattern: str) -> list[str]:
    tokens, start = [], 0
    while start < len(pattern):
        end = start + (pattern[start] == "\\")
        if pattern[start] == "[":
            end = max(start, pattern.find("]", start + 2))
        tokens.append(pattern[start : end + 1])
        start = end + 1
    return tokens


def _character_matches(token: str, character: str) -> bool:
    if len(token) < 3:
        return token == "?" or token[-1] == character
    is_negated = token[1] in "!^"
    members = token[1 + is_negated : -1]
    while members:
        is_range = len(members) > 2 and members[1] == "-"
        if members[0] <= character <= members[2 if is_range else 0]:
            return not is_negated
        members = members[3 if is_range else 1 :]
    return is_negated
