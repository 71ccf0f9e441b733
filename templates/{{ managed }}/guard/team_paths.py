"""The patterns of [paths] in hooks.toml. They read like a .gitignore's."""

from __future__ import annotations

from guard.scene import Scene
from hookkit import paths
from hookkit.wildcards import literal, path_fits


def absolute_patterns(pattern: str, scene: Scene) -> list[str]:
    if pattern[:2] in ("~", "~/"):
        return [paths.normal(scene.home + pattern[1:])]
    if pattern[:1] == "/" or paths.has_drive(pattern):
        return [paths.normal(paths.absolute(pattern, "/"))]
    anywhere = "" if "/" in pattern.rstrip("/") else "**/"
    tops = {literal(top) for top in (scene.project, scene.root)}
    return [paths.normal(f"{top}/{anywhere}{pattern}") for top in tops]


def is_listed(path: str, patterns: list[str], scene: Scene) -> bool:
    return any(
        path_fits(path, f"{absolute.rstrip('/')}/**")
        for pattern in patterns
        for absolute in absolute_patterns(pattern, scene)
    )
