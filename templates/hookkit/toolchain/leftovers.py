"""Removes what a check had to write, where git would list it as a new file."""

from __future__ import annotations

import os

from hookkit.system.process import Finished
from hookkit.toolchain.tool import Tool


def untracked_files(tool: Tool) -> set[str] | None:
    from hookkit.git.runner import git

    listing = git(tool.tree.root, "ls-files", "-z", "--others", "--exclude-standard")
    return None if listing is None else set(map(tool.tree.absolute, listing.split("\0")))


def remove_leftovers(tool: Tool, before: set[str], finished: Finished) -> None:
    """Only files that the tool says it wrote, and its own records. The list leaves its output."""
    lead, suffix = tool.spec["leaves"]["listed_after"].encode(), tool.spec["leaves"]["suffix"]
    lines = finished.stdout.splitlines()
    finished.stdout = b"\n".join(line for line in lines if not line.startswith(lead))
    listed = (os.fsdecode(line[len(lead) :]) for line in lines if line.startswith(lead))
    written = {os.path.normpath(os.path.join(tool.cwd, path)) for path in listed}
    for path in (untracked_files(tool) or before) - before:
        if path in written or path.endswith(suffix):
            os.unlink(path)
