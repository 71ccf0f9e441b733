"""Keeps the state folder within its bounds, whatever writes there."""

from __future__ import annotations

import os
import time

from hookkit.system.hints import Iterator

MAX_STATE_BYTES = 512 * 1024 * 1024
MAX_STATE_FILES = 20_000
SESSIONS_KEPT_SECONDS = 30 * 24 * 3600
READ_ONLY_PROJECTS_KEPT = 4


def sweep(state: str) -> None:
    """Idle sessions go, and then the files that were written longest ago."""
    if os.path.islink(state):  # it may lead to files that are not ours
        return
    for session in _entries(f"{state}/sessions"):
        if time.time() - session.stat().st_mtime > SESSIONS_KEPT_SECONDS:
            _remove_tree(session.path)
    room, count = MAX_STATE_BYTES, 0
    for _, size, path in sorted(_files(state), reverse=True):
        if size <= room and count < MAX_STATE_FILES:
            room, count = room - size, count + 1
        else:
            os.unlink(path)
    projects = os.path.dirname(os.path.dirname(state))
    if projects.endswith("claude-hooks/logs"):  # in the cache
        by_age = sorted(_entries(projects), key=_last_swept, reverse=True)
        for project in by_age[READ_ONLY_PROJECTS_KEPT:]:
            _remove_tree(project.path)


def _last_swept(project: os.DirEntry[str]) -> float:
    mark = f"{project.path}/state/swept"
    return os.path.getmtime(mark if os.path.exists(mark) else project.path)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return [] if os.path.islink(folder) else list(os.scandir(folder))
    except OSError:
        return []


def _files(folder: str) -> Iterator[tuple[float, int, str]]:
    for entry in _entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from _files(entry.path)
            continue
        try:
            status = entry.stat(follow_symlinks=False)
        except OSError:  # another hook has just replaced it
            continue
        yield status.st_mtime, status.st_size, entry.path


def _remove_tree(path: str) -> None:
    import shutil

    shutil.rmtree(path, ignore_errors=True)
