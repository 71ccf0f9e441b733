"""Reading a file that a person has saved."""

from __future__ import annotations

import os

MAX_CHARS = 1024 * 1024


def read_text(path: str, limit: int = MAX_CHARS) -> str:
    """Its start, with no BOM or CRLF. A missing file, a folder and a pipe all read as ""."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(limit)
    except OSError:
        return ""
