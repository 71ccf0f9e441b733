"""Merging two changes of one text."""

import tempfile
from pathlib import Path

from scaffold.files import conflict_line
from scaffold.git import git

_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, up to this


def has_conflict_markers(data: bytes) -> bool:
    return conflict_line(data.decode(errors="replace")) is not None


def three_way(local: bytes, old: bytes, new: bytes) -> bytes:
    """With the labels that stock copier gives its markers."""
    if old in (local, new):
        return new if old == local else local
    versions = {"before updating": local, "last update": old, "after updating": new}
    with tempfile.TemporaryDirectory(prefix="claude-hooks-") as scratch:
        for label, data in versions.items():
            Path(scratch, label).write_bytes(data)
        return git("merge-file", "-p", *versions, cwd=Path(scratch), highest_ok=_MOST_CONFLICTS)
