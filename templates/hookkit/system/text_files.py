"""Reading a file that a person has saved."""

from __future__ import annotations

import io
import os

MAX_CHARS = 1024 * 1024


def read_text(path: str, limit: int = MAX_CHARS) -> str:
    """Its start, with no BOM or CRLF. A missing file, a folder and a pipe all read as ""."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            # Windows PowerShell's `>` writes UTF-16.
            is_wide = file.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            text = io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8", "replace")
            return text.read(limit).removeprefix("\ufeff")
    except OSError:
        return ""


def has_conflict_marker(data: bytes) -> bool:
    return b"\n<<<<<<<" in b"\n" + data
