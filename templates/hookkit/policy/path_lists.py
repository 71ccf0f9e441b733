"""The lists under [paths] in hooks.toml, whose patterns may also lead out of the project."""

from __future__ import annotations

from hookkit.system import paths
from hookkit.system.hints import Iterable
from hookkit.system.patterns import covers
from hookkit.system.wildcards import literal


class PathList:
    def __init__(self, patterns: Iterable[str], checkouts: Iterable[str], home: str) -> None:
        tops = sorted(set(checkouts))
        self.absolute_patterns = [
            paths.normal(absolute.removesuffix("/**") or "/")
            for pattern in patterns
            for absolute in _absolute(pattern, tops, home)
        ]

    def holds(self, path: str) -> bool:
        """Whether it names this absolute path, or a folder above it."""
        anchored = [f"/{pattern.strip('/') or '*'}" for pattern in self.absolute_patterns]
        return covers(anchored, path.lstrip("/"), is_folder=True)


def _absolute(pattern: str, tops: list[str], home: str) -> list[str]:
    if pattern[:2] in ("~", "~/"):
        return [literal(home) + pattern[1:]]
    if pattern[:1] == "/" or paths.has_drive(pattern):
        return [paths.absolute(pattern, "/")]
    anywhere = "" if "/" in pattern.rstrip("/") else "**/"
    return [f"{literal(top)}/{anywhere}{pattern}" for top in tops]
