"""Tokens and keys that look real, as opposed to the placeholders in docs and templates."""

from __future__ import annotations

from hookkit.secrets.entries import percent_decoded
from hookkit.secrets.formats import (
    AUTHORIZATION,
    CREDENTIAL_FORMATS,
    PRIVATE_KEY,
    TOKEN_FORMATS,
    URL_PASSWORD,
    WEB_TOKEN,
)
from hookkit.secrets.redaction import find_secrets
from hookkit.secrets.values import STRONG, WEAK, basic_password, looks_random, strength
from hookkit.system.hints import Iterator

_PLACEHOLDER_WORDS = (
    *("example", "sample", "placeholder", "dummy", "fake", "test", "mock", "your", "here"),
    *("redacted", "changeme", "replace", "insert", "xxxxx", "000000", "12345678", "abcdefgh"),
)
_FEWEST_CHARACTERS = 6  # that are different, at the end of a random token
_KEY_LINE = 40  # characters of base64 in a row
_JOHN_DOE = "eyJzdWIiOiIxMjM0NTY3ODkwIi"  # how the claims begin in the token that tutorials show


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


def find_credentials(text: str) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of each leak, and of each real credential in a URL or a header."""
    for kind, start, end in find_secrets(text, TOKEN_FORMATS):
        if kind == PRIVATE_KEY:
            yield from _key_lines(text, start, end)
        elif not _is_placeholder(text[start:end], is_key=False):
            yield kind, start, end
    for kind, start, end in find_secrets(text, CREDENTIAL_FORMATS):
        if _is_credential(kind, text[start:end]):
            yield kind, start, end


def _is_credential(kind: str, value: str) -> bool:
    if kind == URL_PASSWORD:
        value = percent_decoded(value)
        if sum(map(str.isalnum, value)) < _FEWEST_CHARACTERS:
            return False
        is_code = any(mark in value for mark in ("{", "%s", "%(", "[^", "(?", "://"))
        return not is_code and strength(value) >= (
            WEAK if value.isalpha() and len(value) > 7 else STRONG
        )
    if kind == WEB_TOKEN:
        signature = value.rpartition(".")[2]
        return looks_random(signature) and _JOHN_DOE not in value
    if kind == AUTHORIZATION and (password := basic_password(value)):
        return _is_credential(URL_PASSWORD, password)
    if value.startswith("eyJ") and value.count(".") == 2:
        return _is_credential(WEB_TOKEN, value)
    rest = value.removeprefix("sk_test_").removeprefix("rk_test_")
    # With a hyphen it is no name in code, and with several digits it is no phrase.
    is_issued = "-" in rest and sum(map(str.isdigit, rest)) > 2 and strength(rest) == STRONG
    is_token = looks_random(rest) or (is_issued and kind == AUTHORIZATION and not rest.isupper())
    return len(rest) >= 16 and is_token and not _is_placeholder(rest, is_key=False)


def _key_lines(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Line by line, so that what stands between them, such as line numbers, stays."""
    import re

    material = _key_material(text[start:end])
    if not material or _is_placeholder(material, is_key=True):
        return
    last = r"|(?:(?<=[\s:\"'])|(?<=\\n))[A-Za-z0-9+/]{1,39}=*(?=(?:[\s\"',+]|\\[nr]){1,40}\Z)"
    lines = r"(?<!\\)[A-Za-z0-9+/]{40,}=*" + (last if text.startswith("-----END", end) else "")
    reached = start
    for line in re.compile(lines).finditer(text, start, end):
        if line.start() - reached > 400:  # the key was cut short, and this is other text
            return
        reached = line.end()
        yield PRIVATE_KEY, line.start(), line.end()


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
