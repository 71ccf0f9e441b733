"""Edits the lists under [paths] in hooks.toml, keeping the rest of the file as it is."""

import codecs
import os
from pathlib import Path

import tomlkit

from hookkit.policy.loading import normalised
from scaffold.errors import UserError
from scaffold.policy.compiling import compile_source
from scaffold.policy.saving import save_policy, saved_source
from scaffold.repo import require_repo
from scaffold.terminal import say


def edit_path_list(name: str, typed: list[str], folder: Path, *, remove: bool) -> None:
    repo = require_repo(folder)
    source = saved_source(repo)
    listed = compile_source(source).get("paths", {}).get(name, [])
    patterns = list(dict.fromkeys(_as_pattern(path, folder.resolve(), repo.root) for path in typed))
    if remove and (missing := [pattern for pattern in patterns if pattern not in listed]):
        known = ", ".join(listed) or "nothing"
        raise UserError(f"`{name}` does not list {', '.join(missing)}. It lists: {known}.")
    if changes := [pattern for pattern in patterns if remove or pattern not in listed]:
        source = _edited(source, name, changes, remove=remove)
    advice = save_policy(repo, source)
    say(f"{'No longer in' if remove else 'In'} `{name}`: {', '.join(patterns)}")
    say(advice)


def _as_pattern(typed: str, folder: Path, root: Path) -> str:
    """Relative to the repo or to home where it can be, so that it fits a teammate's machine."""
    if not typed.strip():
        raise UserError("A path cannot be empty.")
    if typed.startswith("~"):
        return typed
    path = Path(os.path.normpath(folder / typed))
    if path == root:
        return "./"
    if path.is_relative_to(root):
        return path.relative_to(root).as_posix() + "/" * typed.endswith("/")
    if not Path(typed).is_absolute():
        return Path(os.path.relpath(path, root)).as_posix()
    home = Path.home()
    return (
        f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else path.as_posix()
    )


def _edited(source: bytes, name: str, patterns: list[str], *, remove: bool) -> bytes:
    document = tomlkit.parse(normalised(source).decode())
    listed = document.setdefault("paths", tomlkit.table()).setdefault(name, tomlkit.array())
    for pattern in patterns:
        (listed.remove if remove else listed.append)(pattern)
    text = tomlkit.dumps(document).replace("\n", "\r\n" if b"\r\n" in source else "\n")
    return codecs.BOM_UTF8 * source.startswith(codecs.BOM_UTF8) + text.encode()
