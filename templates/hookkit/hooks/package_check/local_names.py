"""Packages that the project provides itself. Their names are private."""

from __future__ import annotations

import functools
import os
import re

from hookkit.hooks.package_check.installs import Install
from hookkit.hooks.package_check.specs import normal_name
from hookkit.system.file_walk import entries_below
from hookkit.system.text_files import read_text
from hookkit.toolchain.tree import folders_up


def is_local(install: Install, name: str, project: str) -> bool:
    if install.ecosystem == "npm" and install.purpose == "run":  # npx prefers what is installed
        for folder in folders_up(install.folder, project):
            places = (f"{folder}/node_modules/.bin/{name}", f"{folder}/node_modules/{name}")
            if any(map(os.path.exists, places)):
                return True
    return name in _names_in(project, install.ecosystem)


@functools.cache
def _names_in(project: str, ecosystem: str) -> set[str]:
    wanted = "package.json" if ecosystem == "npm" else "pyproject.toml"
    texts = [read_text(entry.path) for entry in entries_below(project) if entry.name == wanted]
    if ecosystem == "npm":
        return {name for text in texts for name in re.findall(r'"name"\s*:\s*"([^"]+)"', text)}
    return {normal_name(name) for text in texts for name in _python_names(text)}


def _python_names(manifest: str) -> list[str]:
    """The package's name, and those that it takes from a path, git or a named index."""
    sources = manifest.partition("[tool.uv.sources]")[2].partition("\n[")[0]
    declared = re.findall(r"""(?m)^name *= *["']([^"']+)""", manifest)
    return [*declared[:1], *re.findall(r"""(?m)^ *["']?([\w.-]+)["']? *=""", sources)]
