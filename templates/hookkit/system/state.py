"""Private files under .claude/logs, safe to use from overlapping hooks."""

from __future__ import annotations

import os
import sys
import time

from hookkit.system import fastjson
from hookkit.system.fastjson import Json

SESSIONS_KEPT_SECONDS = 30 * 24 * 3600
_BINARY = getattr(os, "O_BINARY", 0)  # only Windows has it
_stores_read: set[str] = set()


def logs_folder(root: str) -> str:
    """The folder for logs and state, made if need be. It ignores itself in git."""
    folder = os.path.join(root, ".claude", "logs")
    ignore_file = os.path.join(folder, ".gitignore")
    # A full disk may have left it empty.
    if not os.path.exists(ignore_file) or not os.path.getsize(ignore_file):
        os.makedirs(folder, 0o700, exist_ok=True)
        with open(open_private(ignore_file, os.O_WRONLY), "wb") as file:
            file.write(b"*\n")
    return folder


def state_path(root: str, name: str) -> str:
    return os.path.join(root, ".claude", "logs", "state", name)


def open_private(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT | _BINARY, 0o600)


def read_json(path: str) -> Json:
    """The object in a file. A missing or corrupt file reads as an empty one."""
    try:
        with open(path, "rb") as file:
            return fastjson.as_object(fastjson.loads(file.read()))
    except (OSError, ValueError):
        return {}


def write_private(path: str, data: bytes) -> None:
    """Replace a file in one step, so that a reader never sees half of it."""
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(open_private(draft, os.O_WRONLY | os.O_TRUNC), "wb") as file:
            file.write(data)
        os.replace(draft, path)
    except OSError:
        if os.path.exists(draft):
            os.unlink(draft)
        raise


class Lock:
    """Excludes other processes. The system frees it when its holder dies."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __enter__(self) -> None:
        self._file = open_private(self._path, os.O_RDWR)
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(self._file, msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(self._file, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        os.close(self._file)


class Store:
    """A JSON object on disk: `with store as data` locks it, and saves what was changed.

    On a full or read-only disk the block still runs, and `saved` is false afterwards.
    """

    def __init__(self, root: str, name: str) -> None:
        self.path = state_path(root, f"{name}.json")
        self.saved = False
        self._root = root

    def read(self) -> Json:
        """The object as it is now, with no lock taken."""
        _stores_read.add(self.path)
        return read_json(self.path)

    def __enter__(self) -> Json:
        self._lock: Lock | None = Lock(f"{self.path}.lock")
        try:
            self._make_folder()
            self._lock.__enter__()
        except OSError:
            self._lock = None
        self._data = self.read()
        self._before = fastjson.dumps(self._data)
        return self._data

    def __exit__(self, failure: object, *_: object) -> None:
        if self._lock is None:
            return
        try:
            if failure is None and (after := fastjson.dumps(self._data)) != self._before:
                write_private(self.path, after.encode())
            self.saved = failure is None
        except OSError:
            self.saved = False
        finally:
            self._lock.__exit__()

    def _make_folder(self) -> None:
        folder = os.path.dirname(self.path)
        if not os.path.isdir(folder):
            logs_folder(self._root)
            os.makedirs(state_path(self._root, "sessions"), 0o700, exist_ok=True)
            _forget_old_sessions(self._root)
            os.makedirs(folder, 0o700, exist_ok=True)


def discard_stores_read() -> None:
    """After a crash: a damaged store must not crash the next run too."""
    for path in _stores_read:
        try:
            os.unlink(path)
        except OSError:
            continue


def _forget_old_sessions(root: str) -> None:
    for session in os.scandir(state_path(root, "sessions")):
        if time.time() - session.stat().st_mtime > SESSIONS_KEPT_SECONDS:
            import shutil

            shutil.rmtree(session.path, ignore_errors=True)
