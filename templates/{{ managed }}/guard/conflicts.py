"""Finds conflict markers that a stock `copier update` left in the hooks.

Python would notice them only in the modules that a call happens to load. Reading every file
is too slow for each call, so it is done when the answers file changes, as it does in an update.
"""

from __future__ import annotations

import os

from hookkit.event import ANSWERS_FILES, MANAGED
from hookkit.state import logs_folder, write_private


def conflicted_file(root: str) -> str | None:
    answers = [os.path.join(root, name) for name in ANSWERS_FILES]
    stamp = repr([os.stat(path).st_mtime_ns for path in answers if os.path.exists(path)]).encode()
    stamp_file = os.path.join(root, ".claude", "logs", "no-conflicts")
    if _content(stamp_file) == stamp:
        return None
    for folder, _, names in os.walk(os.path.join(root, MANAGED)):
        for name in names:
            path = os.path.join(folder, name)
            is_hook_code = name.endswith(".py") and not name.startswith("test_")
            if is_hook_code and b"\n<<<<<<< " in b"\n" + _content(path):
                return os.path.relpath(path, root)
    try:
        logs_folder(root)
        write_private(stamp_file, stamp)
    except OSError:  # a read-only checkout is scanned on each call
        pass
    return None


def _content(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""
