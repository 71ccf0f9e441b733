"""The patterns of [paths] in hooks.toml. They read like a .gitignore's."""

from __future__ import annotations

from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.system import paths
from hookkit.system.wildcards import literal, path_fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def absolute_patterns(pattern: str, around: Surroundings) -> list[str]:
    if pattern[:2] in ("~", "~/"):
        return [paths.normal(around.home + pattern[1:])]
    if pattern[:1] == "/" or paths.has_drive(pattern):
        return [paths.normal(paths.absolute(pattern, "/"))]
    anywhere = "" if "/" in pattern.rstrip("/") else "**/"
    tops = {literal(top) for top in (around.project, around.root)}
    return [paths.normal(f"{top}/{anywhere}{pattern}") for top in tops]


def is_listed(path: str, patterns: Sequence[str], around: Surroundings) -> bool:
    return any(
        path_fits(path, f"{absolute.rstrip('/')}/**")
        for pattern in patterns
        for absolute in absolute_patterns(pattern, around)
    )
