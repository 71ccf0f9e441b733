"""Paths that come from a committed file."""

import re
from pathlib import PurePosixPath, PureWindowsPath


def is_inside(name: str) -> bool:
    """Whether a path from a committed file names a place in the repo's working tree."""
    parts = PureWindowsPath(name).parts  # which splits at both kinds of slash
    anchored = PureWindowsPath(name).anchor or PurePosixPath(name).anchor
    is_text = not re.search("[\0\ud800-\udfff]", name)  # or YAML could not hold it
    return bool(parts) and is_text and not anchored and not {"..", ".git"} & set(parts)
