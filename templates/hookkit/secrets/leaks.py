"""Tokens and keys that look real, as opposed to the placeholders in docs and templates."""

from __future__ import annotations

from hookkit.secrets.formats import PRIVATE_KEY, TOKEN_FORMATS
from hookkit.secrets.redaction import find_secrets

_PLACEHOLDER_WORDS = (
    *("example", "sample", "placeholder", "dummy", "fake", "test", "mock", "your", "here"),
    *("redacted", "changeme", "replace", "insert", "xxxxx", "000000", "12345678", "abcdefgh"),
)
_FEWEST_CHARACTERS = 6  # that are different, at the end of a random token
_KEY_LINE = 40  # characters of base64 in a row


class Leak:
    def __init__(self, kind: str, line: int, secret: str) -> None:
        self.kind = kind
        self.line = line
        self.secret = secret  # for comparing only: never show it


def find_leaks(text: str) -> list[Leak]:
    """In the order of the text."""
    leaks, line, counted = [], 1, 0
    for kind, start, end in sorted(find_secrets(text, TOKEN_FORMATS), key=lambda found: found[1]):
        secret = _key_material(text[start:end]) if kind == PRIVATE_KEY else text[start:end]
        if secret and not _is_placeholder(secret, is_key=kind == PRIVATE_KEY):
            line, counted = line + text.count("\n", counted, start), start
            leaks.append(Leak(kind, line, secret))
    return leaks


def _key_material(block: str) -> str:
    """The base64 after the header. Code that only mentions the header has none."""
    import re

    base64 = "[A-Za-z0-9+/]{" + str(_KEY_LINE) + ",}"
    text = block[:10_000].replace("\\n", "\n")
    return "".join(re.findall(base64, text)) if re.search(base64, text[:400]) else ""


def _is_placeholder(secret: str, *, is_key: bool) -> bool:
    if is_key:  # long enough to hold any short word by chance, and it may have runs of padding
        return len(set(secret)) < 2 * _FEWEST_CHARACTERS or "EXAMPLE" in secret
    # In one case only: mixed, these words turn up in random tokens too often.
    spellings = (form for word in _PLACEHOLDER_WORDS for form in (word, word.upper(), word.title()))
    is_phrase = secret.islower() and not any(map(str.isdigit, secret))
    is_monotonous = len(set(secret[-16:])) < _FEWEST_CHARACTERS
    return is_phrase or is_monotonous or any(word in secret for word in spellings)
