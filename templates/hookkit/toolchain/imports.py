"""Some formatters, as some projects set them up, delete the imports that are not used yet."""

from __future__ import annotations

_IMPORT_STARTS = (b"import ", b"from ", b"use ", b"using ")
_PUNCTUATION = b"!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
_SPACE_OUT = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_NOT_NAMES = {b"as", b"self"}  # rustfmt shortens `use a::{self}`


def loses_an_import(content: bytes, formatted: bytes) -> bool:
    """Whether a name that the imports mention is nowhere in the formatted text."""
    imports, is_open = [], False
    for line in map(bytes.strip, content.split(b"\n")):
        if is_open or line.startswith(_IMPORT_STARTS):
            imports.append(line)
            is_open = line.endswith((b"(", b"{")) or (is_open and line[:1] not in (b")", b"}"))
    names = _words(b" ".join(imports)) - _NOT_NAMES
    return bool(names) and not names <= _words(formatted)


def _words(text: bytes) -> set[bytes]:
    return {word for word in text.translate(_SPACE_OUT).split() if not word[:1].isdigit()}
