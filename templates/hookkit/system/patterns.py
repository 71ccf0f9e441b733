"""The one dialect of path patterns, which is .gitignore's. Paths have forward slashes."""

from __future__ import annotations

from hookkit.system.hints import Iterable, Sequence
from hookkit.system.wildcards import fits, literal, path_fits

_SPECIAL = frozenset("*?[\\")


def patterns_in(ignore_file_text: str) -> list[str]:
    lines = map(str.rstrip, ignore_file_text.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def path_matches(pattern: str, path: str) -> bool:
    """A pattern without a slash fits a name at any depth."""
    if "\\" in pattern:
        first, *escaped = pattern.split("\\")
        pattern = first + "".join(literal(piece[:1]) + piece[1:] for piece in escaped)
    if "/" not in pattern:
        return fits(path.rpartition("/")[2], pattern)
    inside = "/*" if pattern.endswith("/**") else ""  # not the folder itself
    return path_fits(path, pattern.lstrip("/") + inside)


def last_verdict(patterns: Sequence[str], path: str, *, is_folder: bool) -> bool | None:
    """Whether the patterns take in exactly this path. None when none speaks of it."""
    for pattern in reversed(patterns):
        # A walk asks this for every folder, and most patterns are plain text that its path lacks.
        if (core := pattern.strip("!*/")) not in path and _SPECIAL.isdisjoint(core):
            continue
        if pattern.endswith("/") and not is_folder:
            continue
        if path_matches(pattern.removeprefix("!").rstrip("/"), path):
            return not pattern.startswith("!")
    return None


def covers(patterns: Sequence[str], path: str, *, is_folder: bool = False) -> bool:
    """Whether the patterns take in a relative path, itself or by a folder above it."""
    while patterns and path:
        if last_verdict(patterns, path, is_folder=is_folder):
            return True
        path, is_folder = path.rpartition("/")[0], True
    return False


def covers_anywhere(patterns: Iterable[str], path: str) -> bool:
    """For patterns whose starting folder is not known, such as a program's --exclude."""
    floating = [f"**/{pattern.removeprefix('./').strip('/')}" for pattern in patterns]
    return covers(floating, path, is_folder=True)
