"""Marking a repo as one whose commands and looser rules the hooks for every folder accept."""

import os
from pathlib import Path

from hookkit.system.state import make_folder, write_private
from hookkit.system.trust import trust_mark


def set_trust(root: Path, *, trusted: bool) -> None:
    mark = Path(trust_mark(str(root)))
    if trusted:
        make_folder(str(mark.parent))
        write_private(str(mark), os.fsencode(root) + b"\n")
    else:
        mark.unlink(missing_ok=True)
