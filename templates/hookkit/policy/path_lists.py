"""The lists under [paths] in hooks.toml, whose patterns may also lead out of the project."""

from __future__ import annotations

import os

from hookkit.system import paths
from hookkit.system.hints import Iterable
from hookkit.system.patterns import covers
from hookkit.system.wildcards import literal


class PathList:
    def __init__(self, patterns: Iterable[str], checkouts: Iterable[str], home: str) -> None:
        tops = sorted(set(checkouts))
        self.absolute_patterns = [
            paths.normal(reading.removesuffix("/**") or "/")
            for pattern in patterns
            for start, rest in _places(pattern, tops, home)
            for reading in _readings(start, rest)
        ]

    def holds(self, path: str) -> bool:
        """Whether it names this absolute path, or a folder above it."""
        anchored = [f"/{pattern.strip('/') or '*'}" for pattern in self.absolute_patterns]
        spellings = {path.lstrip("/"), paths.without_private(path).lstrip("/")}
        if any(covers(anchored, each, is_folder=True) for each in spellings):
            return True
        if not paths.ignores_case(path):
            return False
        anchored = [pattern.lower() for pattern in anchored]
        return any(covers(anchored, each.lower(), is_folder=True) for each in spellings)


def from_the_top(pattern: str) -> bool:
    """Whether `/prod/` is meant as in .gitignore, since the machine has no such folder."""
    return pattern[:1] == "/" and not os.path.lexists("/" + pattern.split("/")[1])


def bracketed_as_text(pattern: str) -> str:
    return pattern if "[[]" in pattern else pattern.replace("[", "[[]")


def _places(pattern: str, tops: list[str], home: str) -> list[tuple[str, str]]:
    """Each folder from which the pattern starts, and the rest of it."""
    if pattern[:2] in ("~", "~/"):
        return [(home, pattern[1:])]
    if pattern[:1] == "/" or paths.has_drive(pattern):
        in_repo = [(top, pattern) for top in tops if from_the_top(pattern)]
        given = paths.absolute(pattern, "/")
        if paths.WINDOWS and paths.inside(given, "/tmp"):
            return [(paths.resolve("/tmp"), given[4:]), *in_repo]
        return [("", given), *in_repo]
    anywhere = "" if "/" in pattern.rstrip("/") else "**/"
    return [(top, f"/{anywhere}{pattern}") for top in tops]


def _readings(start: str, rest: str) -> list[str]:
    """`app/[id]` names that folder. Where there is none, `[id]` is also one of two letters."""
    if "[" not in rest:
        return [literal(start) + rest]
    end = rest.find("/", rest.rfind("]"))
    is_there = os.path.lexists(start + (rest if end < 0 else rest[:end]))
    as_text = literal(start) + bracketed_as_text(rest)
    return [as_text] if is_there else [as_text, literal(start) + rest]
