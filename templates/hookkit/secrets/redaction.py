"""Finding secrets in text, and taking them out."""

from __future__ import annotations

from hookkit.secrets.formats import LIKELY_SECRETS, TOKEN_FORMATS
from hookkit.system.hints import Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.secrets.formats import Format

MASK = "[redacted]"
_LOOK_AHEAD = 2000  # past the end of an excerpt, for the rest of a secret that starts in it


def find_secrets(text: str, formats: tuple[Format, ...]) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each match."""
    lowered = text.lower()
    for name, may_be_present, pattern in formats:
        if may_be_present(lowered):
            import re

            for match in re.finditer(pattern, text):
                yield name, match.start(1), match.end(1)


def redact(text: str) -> str:
    return _redacted_start(text, len(text))


def excerpt(text: str, limit: int) -> str:
    """Redacted, then shortened: cutting first could leave half of a token unrecognised."""
    shown = limit + _LOOK_AHEAD
    clean = _redacted_start(text[: shown + _LOOK_AHEAD], shown)
    return clean if len(clean) <= limit and len(text) <= shown else clean[: limit - 3] + "..."


def _redacted_start(text: str, length: int) -> str:
    found = find_secrets(text, TOKEN_FORMATS + LIKELY_SECRETS)
    pieces, position = [], 0
    for start, end in sorted((start, end) for _, start, end in found if start < length):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:length]
