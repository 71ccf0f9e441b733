"""Package names and wanted versions. Paths, URLs and git sources are not from a registry."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from hookkit.shell.options import Options, options_of
from hookkit.shell.words import Word
from hookkit.system.text_files import read_text

MAX_INCLUDE_DEPTH = 3
ARCHIVES = (".whl", ".tar.gz", ".tgz", ".tar", ".zip", ".txt", ".py")


class Package(NamedTuple):
    name: str
    wanted: str  # a version, a range or a tag, as written

    def __str__(self) -> str:
        return f"{self.name} {self.wanted}".strip()


def python_package(spec: str) -> Package | None:
    pattern = r"([A-Za-z0-9][\w.-]*) *(?:\[[^\]]*\])? *([<>=!~@][\w.*+!<>=~^, -]*)?"
    match = re.fullmatch(pattern, spec.partition(";")[0].strip(), re.ASCII)
    if not match or match[1].endswith(ARCHIVES):
        return None
    wanted = (match[2] or "").replace(" ", "").removeprefix("@").removeprefix("latest")
    return Package(normal_name(match[1]), f"=={wanted}" if wanted[:1].isdigit() else wanted)


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def npm_package(spec: str) -> Package | None:
    real = spec.partition("@npm:")[2] or spec  # alias@npm:name installs name
    match = re.fullmatch(r"((?:@[\w.-]+/)?\w[\w.-]*)(?:@([\w.*+<>=~^| -]*))?", real, re.ASCII)
    return None if not match or real.endswith(ARCHIVES) else Package(match[1], match[2] or "")


def read_requirements(path: str, options: Options, depth: int = 0) -> list[str]:
    """The requirements in a file. Its index options are added to `options`."""
    specs = []
    for line in read_text(path).replace("\\\n", " ").splitlines():
        text = re.sub(r"(^|\s)#.*", "", line).strip()
        if not text.startswith("-"):
            specs.append(text.partition(" --")[0])
            continue
        inner = options_of("pip", [Word(word) for word in text.split()])
        options.given += inner.given
        for name in inner.values("-r", "--requirement") if depth < MAX_INCLUDE_DEPTH else ():
            included = os.path.join(os.path.dirname(path), name)
            specs += read_requirements(included, options, depth + 1)
    return specs
