"""Packages that the project provides itself. Their names are private."""

from __future__ import annotations

import functools
import os
import re

from hookkit.text_files import read_text
from package_check.installs import Install
from package_check.lock_files import folders_up
from package_check.specs import normal_name

MAX_FOLDERS = 2000
NOT_WALKED = ("node_modules", "venv", "vendor", "target", "dist", "build", "__pycache__")


def is_local(install: Install, name: str, project: str) -> bool:
    if install.ecosystem == "npm" and install.purpose == "run":  # npx prefers what is installed
        for folder in folders_up(install.folder, project):
            places = (f"{folder}/node_modules/.bin/{name}", f"{folder}/node_modules/{name}")
            if any(map(os.path.exists, places)):
                return True
    return name in _names_in(project, install.ecosystem)


@functools.cache
def _names_in(project: str, ecosystem: str) -> set[str]:
    names = set()
    waiting = [project]
    for folder in waiting:  # it grows meanwhile: shallow folders come first
        if ecosystem == "npm":
            names.update(re.findall(r'"name"\s*:\s*"([^"]+)"', read_text(f"{folder}/package.json")))
        else:
            names.update(map(normal_name, _python_names(read_text(f"{folder}/pyproject.toml"))))
        if len(waiting) < MAX_FOLDERS:
            inner = next(os.walk(folder), ("", [], []))[1]
            waiting += [f"{folder}/{n}" for n in inner if n[0] != "." and n not in NOT_WALKED]
    return names


def _python_names(manifest: str) -> list[str]:
    """The package's own, and those that it takes from a path, git or a named index."""
    sources = manifest.partition("[tool.uv.sources]")[2].partition("\n[")[0]
    own = re.findall(r"""(?m)^name *= *["']([^"']+)""", manifest)
    return [*own[:1], *re.findall(r"""(?m)^ *["']?([\w.-]+)["']? *=""", sources)]
