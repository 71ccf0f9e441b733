"""Reading a file so that offsets into it stay valid for a repair."""

import errno
import re
from pathlib import Path

MAX_FILE_BYTES = 5 * 1024 * 1024
BOM = "\ufeff"
_CONFLICT = re.compile(r"^\ufeff?<{7}(?: .*|\r?)$", re.MULTILINE)
_CONFLICT_END = re.compile(r"^>{7}(?: .*|\r?)$", re.MULTILINE)


def read_text(path: Path) -> str:
    """Line endings, a BOM and stray bytes all survive `to_bytes`. Raises OSError."""
    if not path.is_file():  # opening a pipe would hang
        raise OSError(errno.EINVAL, "It is not a regular file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, "It is over the limit of 5 MB")
    return path.read_bytes().decode("utf-8", "surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def conflict_line(text: str) -> int | None:
    start = _CONFLICT.search(text)
    return line_at(text, start.start()) if start and _CONFLICT_END.search(text) else None
