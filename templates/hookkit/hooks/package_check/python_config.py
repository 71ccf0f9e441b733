"""The index settings of pip, uv, poetry, pdm and pipenv."""

from __future__ import annotations

import configparser
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from hookkit.hooks.package_check.installs import Install
from hookkit.system.text_files import read_text
from hookkit.toolchain.tree import folders_up


class Index(NamedTuple):
    url: str
    manager: str  # the one whose setting it is
    is_main: bool  # used in place of PyPI, and not beside it


VARIABLES = (
    *(("PIP_INDEX_URL", "pip", True), ("PIP_EXTRA_INDEX_URL", "pip", False)),
    *(("UV_DEFAULT_INDEX", "uv", True), ("UV_INDEX_URL", "uv", True)),
    *(("UV_INDEX", "uv", False), ("UV_EXTRA_INDEX_URL", "uv", False)),
    *(("PDM_PYPI_URL", "pdm", True), ("PIPENV_PYPI_MIRROR", "pipenv", True)),
    *(("PIP_FIND_LINKS", "pip", False), ("UV_FIND_LINKS", "uv", False)),
)
# By file and table: the manager, and a pattern that marks the table's index as the main one.
_UV = ("uv", r"default *= *true|(?<!extra-)index-url")
TABLES = {
    "pyproject.toml": {
        **dict.fromkeys(("tool.uv", "tool.uv.index", "tool.uv.pip"), _UV),
        "tool.poetry.source": ("poetry", r"\A(?![\s\S]*(supplemental|explicit|secondary))"),
        "tool.pdm.source": ("pdm", r"name *= *.pypi\b"),
    },
    "uv.toml": dict.fromkeys(("", "index", "pip"), _UV),
    "pdm.toml": {"pypi": ("pdm", ""), "pypi.*": ("pdm", "(?!)")},
    "Pipfile": {"source": ("pipenv", "")},
}


def find_registries(
    install: Install, name: str, env: dict[str, str], default: str
) -> tuple[list[str], str]:
    """Every index that might hold the name, and text that names each host with a login.

    Other managers' indexes are among them: a name that one of those holds is private.
    """
    manager = "pip" if install.manager == "pipx" else install.manager
    indexes = [*_from_options(install, manager), *_from_variables(env), *_from_files(install, env)]
    main = next((i.url for i in indexes if i.is_main and i.manager == manager), default)
    others = [i.url for i in indexes if not (i.is_main and i.manager == manager)]
    # poetry and pdm keep passwords in the system's keyring, where they cannot be seen.
    logs_in = manager in ("poetry", "pdm") or any(
        key.startswith(("UV_", "PIP_")) and key.endswith(("_PASSWORD", "_KEYRING_PROVIDER"))
        for key in env
    )
    return [main, *others], " ".join([main, *others]) if logs_in else ""


def _from_options(install: Install, manager: str) -> Iterator[Index]:
    for url in install.options.values("-i", "--index-url", "--default-index")[::-1]:
        yield Index(url, manager, True)
    for value in install.options.values("--extra-index-url", "--index"):
        yield Index(_without_label(value), manager, False)


def _from_variables(env: dict[str, str]) -> Iterator[Index]:
    for variable, manager, is_main in VARIABLES:
        for value in env.get(variable, "").split():
            yield Index(_without_label(value), manager, is_main)


def _without_label(value: str) -> str:
    return re.sub(r"^[\w-]+=", "", value)  # uv allows name=URL


def _from_files(install: Install, env: dict[str, str]) -> Iterator[Index]:
    """The nearest first."""
    home = os.path.expanduser("~")
    folders = list(folders_up(install.folder, home))
    user = env.get("XDG_CONFIG_HOME") or env.get("APPDATA") or f"{home}/.config"
    system = env.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":")
    for folder in folders:
        for name in ("uv.toml", "pyproject.toml", "Pipfile", "pdm.toml"):
            yield from _from_toml(os.path.join(folder, name), name)
    for folder in (user, f"{home}/Library/Application Support"):
        yield from _from_toml(f"{folder}/pdm/config.toml", "pdm.toml")
    system_uv = [path for top in (*system, "/etc") if os.path.isfile(path := f"{top}/uv/uv.toml")]
    for path in (env.get("UV_CONFIG_FILE", ""), f"{user}/uv/uv.toml", *system_uv[:1]):
        yield from _from_toml(path, "uv.toml")
    if (chosen := env.get("PIP_CONFIG_FILE", "")) == os.devnull:
        return
    places = [env["VIRTUAL_ENV"]] if "VIRTUAL_ENV" in env else []
    places += [f"{folder}/{name}" for folder in folders for name in (".venv", "venv")]
    places += [f"{user}/pip", f"{home}/Library/Application Support/pip", f"{home}/.pip"]
    places += ["/etc", "/Library/Application Support/pip", *(f"{top}/pip" for top in system)]
    name = "pip.ini" if os.name == "nt" else "pip.conf"
    for path in (chosen, *(f"{place}/{name}" for place in places)):
        yield from _from_pip_file(path)


def _from_pip_file(path: str) -> Iterator[Index]:
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(read_text(path))
    except configparser.Error:
        yield Index("unknown", "pip", False)
        return
    for section in filter(parser.has_section, ("install", "global")):
        for key, value in parser.items(section):
            option = key.replace("_", "-")
            if option in ("index-url", "extra-index-url", "find-links"):
                yield from (Index(url, "pip", option == "index-url") for url in value.split())


def _from_toml(path: str, kind: str) -> Iterator[Index]:
    """By pattern, since Python 3.9 reads no TOML. Any address in such a table is an index."""
    text = re.sub(r"(?m)(^|\s)#.*|^.*(publish|check)-url.*", "", read_text(path))
    pieces = ["", *re.split(r"(?m)^ *\[\[? *([\w.\"-]+) *\]\]? *$", text)]
    for table, body in zip(pieces[::2], pieces[1::2]):
        if known := TABLES[kind].get(table) or TABLES[kind].get(f"{table.partition('.')[0]}.*"):
            manager, marks_main = known
            urls = re.findall(r"""["'](https?://[^"']+|\$[^"']+)["']""", body)
            # With several in one table there is no telling which, and all are asked first anyway.
            is_main = len(urls) == 1 and re.search(marks_main, body) is not None
            yield from (Index(url, manager, is_main) for url in urls)
