"""Single settings from other tools' configuration, named as `FILE: table.key`."""

from __future__ import annotations

import os

from hookkit.system import fastjson
from hookkit.system.hints import Iterable
from hookkit.toolchain.tree import Tree


def read_values(tree: Tree, folder: str, sources: Iterable[str]) -> list[str]:
    """The strings that those settings hold in a folder's TOML, JSON or INI files."""
    values = []
    for source in sources:
        name, _, key = source.partition(": ")
        read = {".toml": _from_toml, ".json": _from_json}.get(os.path.splitext(name)[1], _from_ini)
        if text := tree.text(os.path.join(folder, name)):
            values += read(text, key)
    return values


def _from_toml(text: str, dotted_key: str) -> list[str]:
    """A string value. Python before 3.11 has no TOML reader."""
    wanted_table, _, wanted_key = dotted_key.rpartition(".")
    table, lines = "", text.split("\n")
    for number, line in enumerate(lines):
        key, _, value = line.strip().partition("=")
        if key.startswith("["):
            table = key.partition("]")[0].strip("[ ")
        elif (table, key.strip().replace("_", "-")) == (wanted_table, wanted_key):
            rest = "\n".join([value.strip(), *lines[number + 1 :]])
            quote = rest[:3] if rest[:3] in ('"""', "'''") else rest[:1]
            if quote[:1] in ("'", '"'):
                string = rest[len(quote) :].partition(quote)[0]
                return [string.replace("\\\\", "\\") if quote[0] == '"' else string]
    return []


def _from_json(text: str, key: str) -> list[str]:
    try:
        return [item for item in fastjson.loads(text.encode())[key] if isinstance(item, str)]
    except (ValueError, LookupError, TypeError):
        return []


def _from_ini(text: str, dotted_key: str) -> list[str]:
    section, _, key = dotted_key.rpartition(".")
    if key not in text.replace("_", "-"):
        return []
    import configparser

    parser = configparser.RawConfigParser(inline_comment_prefixes=("#",))
    try:
        parser.read_string(text)
    except configparser.Error:
        return []
    values = (parser.get(section, name, fallback="") for name in {key, key.replace("-", "_")})
    return " ".join(values).replace(",", " ").split()
