"""Looks inside folders for the secret files that a search would show, or a deletion take."""

from __future__ import annotations

import os

from guard.disposable import is_disposable
from guard.secret_targets import is_plain_code, is_secret
from hookkit import paths
from hookkit.file_walk import entries_below, is_excluded
from hookkit.secret_files import CODE_SUFFIXES
from hookkit.text_files import read_text
from hookkit.wildcards import fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.scene import Scene
    from hookkit.effects.effect import Effect
    from hookkit.effects.search import Search


def secrets_reached_by(effect: Effect, scene: Scene) -> Iterator[tuple[str, str]]:
    """Each secret file's path, and the part of it below where the effect starts."""
    is_listing = "**" in effect.word  # which has every file below it already
    for start in effect.matches():
        if not os.path.isdir(start):
            yield from [(start, "")] if is_secret(start, scene) else []
        elif effect.recursive and not is_listing:
            for entry in entries_below(start):
                if is_plain_code(entry.name, scene):
                    continue
                if is_secret(path := paths.absolute(entry.path, "/"), scene):
                    yield path, path[len(start) :]


def secret_shown_by(effect: Effect, scene: Scene) -> str | None:
    search = effect.search
    if search is None or (_only_code(search, effect) and not scene.event.policy.get("paths")):
        return None
    for path, below in secrets_reached_by(effect, scene):
        name = paths.name_of(path)
        included = [pattern for pattern in search.included if fits(name, paths.name_of(pattern))]
        if (search.included and not included) or is_excluded(below or name, search.excluded):
            continue
        if any(is_secret(f"/{paths.name_of(p).replace('*', '')}", scene) for p in included):
            return path  # it is asked for by name
        if search.skips_hidden and "/." in below and not included:
            continue
        if not search.finds_in(read_text(path)):
            continue
        is_skipped_if_ignored = search.skips_ignored and below and not included
        if not (is_skipped_if_ignored and _ignored(path, scene)):
            return path
    return None


def _only_code(search: Search, effect: Effect) -> bool:
    patterns = search.included or (effect.path if effect.word.glob else "",)
    return all(pattern.rpartition(".")[2] in CODE_SUFFIXES for pattern in patterns)


def _ignored(path: str, scene: Scene) -> bool:
    return bool(scene.git(paths.parent_of(path), "check-ignore", "--", path))


def secret_lost_with(effect: Effect, scene: Scene) -> str | None:
    """A secret file inside a deleted folder, unless git has it."""
    if is_disposable(effect.path.removeprefix(scene.root)):
        return None
    reached = secrets_reached_by(effect, scene)
    kept = (path for path, below in reached if not is_disposable(below))
    return next((path for path in kept if _ignored(path, scene)), None)
