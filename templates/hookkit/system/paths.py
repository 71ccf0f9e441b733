"""Paths as rules compare them: absolute, with forward slashes, on every platform."""

from __future__ import annotations

import os
import sys


def has_drive(path: str) -> bool:
    return path[1:2] == ":" and path[0].isalpha() and path[2:3] in ("", "/", "\\")


def absolute(path: str, cwd: str) -> str:
    """Joined, but with `..` left in: only `resolve` can tell where that leads."""
    if sys.platform == "win32" and path[:1] == "/" and path[1:2].isalpha() and path[2:3] in "/":
        path = f"{path[1]}:/{path[3:]}"  # how Git Bash spells a drive
    if has_drive(path) or sys.platform == "win32":
        path = path.replace("\\", "/")
    return path if path[:1] == "/" or has_drive(path) else f"{cwd.rstrip('/')}/{path}"


def normal(path: str) -> str:
    """Without `.`, `..` and doubled slashes."""
    kept: list[str] = []
    drive, *names = path.split("/")
    for name in names:
        if name == "..":
            del kept[-1:]
        elif name not in ("", "."):
            kept.append(name)
    return f"{drive}/{'/'.join(kept)}"


def resolve(path: str) -> str:
    """Where an absolute path really leads, through every symlink."""
    if sys.platform == "win32":
        return os.path.realpath(path).replace("\\", "/").lower()
    if path[:1] != "/" or len(path) > 4096 or "\0" in path or path.startswith("/dev/"):
        return normal(path)  # not a path of this system, or one that differs for each process
    try:
        return os.path.realpath(path)
    except UnicodeEncodeError:  # JSON allows lone surrogates, which name no file
        return os.path.realpath(path.encode(errors="replace").decode())
    except OSError:  # a link that may not be read, as in /proc
        return normal(path)


def resolve_parent(path: str) -> str:
    """The same, but a symlink at the end stays itself, as it does for `rm`."""
    folder, _, name = path.rpartition("/")
    if name in ("", ".", "..") or has_drive(name):
        return resolve(path)
    return f"{resolve(folder + '/').rstrip('/')}/{name}"


def inside(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def any_holds(folders: set[str], path: str) -> bool:
    """Whether the path is inside one of many folders, in time that their number does not change."""
    while path not in folders and path != "/":
        path = parent_of(path)
    return path in folders


def name_of(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def parent_of(path: str) -> str:
    return path.rstrip("/").rpartition("/")[0] or "/"


def home_folder() -> str:
    return resolve(absolute(os.getenv("HOME") or os.path.expanduser("~"), "/"))


def checkout_top(folder: str) -> str | None:
    """The top of the git checkout that holds a folder."""
    while not os.path.exists(f"{folder}/.git"):
        if folder == "/":
            return None
        folder = parent_of(folder)
    return folder
