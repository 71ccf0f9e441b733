"""Patterns for file names, and for paths as gitignore has them."""

from __future__ import annotations

from hookkit.system.wildcards import fits, has_wildcard, literal, path_fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_SPECIAL = frozenset("*?[\\")


def any_name_matches(patterns: Iterable[str], name: str) -> bool:
    return any(fits(name, pattern) for pattern in patterns)


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    """The names that fit, for a folder that may hold thousands."""
    pieces = pattern.split("*")
    start, end = ("" if has_wildcard(piece) else piece for piece in (pieces[0], pieces[-1]))
    longer = max(start, end, key=len)
    likely = [name for name in names if longer in name]
    return sorted(name for name in likely if fits(name, pattern))


def path_matches(pattern: str, parts: Sequence[str]) -> bool:
    """A pattern without a slash fits a name at any depth."""
    if "\\" in pattern:
        first, *escaped = pattern.split("\\")
        pattern = first + "".join(literal(piece[:1]) + piece[1:] for piece in escaped)
    if "/" not in pattern:
        return fits(parts[-1], pattern)
    inside = "/*" if pattern.endswith("/**") else ""  # not the folder itself
    return path_fits("/".join(parts), pattern.lstrip("/") + inside)


def last_verdict(patterns: Sequence[str], parts: Sequence[str], is_folder: bool) -> bool | None:
    """Whether gitignore patterns exclude exactly this path. None when none speaks of it."""
    path = "/".join(parts)
    for pattern in reversed(patterns):
        # A walk asks this for every folder, and most patterns are plain text that its path lacks.
        if (core := pattern.strip("!*/")) not in path and _SPECIAL.isdisjoint(core):
            continue
        if pattern.endswith("/") and not is_folder:
            continue
        if path_matches(pattern.removeprefix("!").rstrip("/"), parts):
            return not pattern.startswith("!")
    return None


def covers(patterns: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether gitignore patterns take in a file, by its own path or by a folder above it."""
    depths = range(1, len(parts) + 1)
    return any(last_verdict(patterns, parts[:depth], depth < len(parts)) for depth in depths)
