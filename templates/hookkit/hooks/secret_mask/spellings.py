"""Quick tests of whether a text may hold a value, in any form. They load no `re`."""

from __future__ import annotations

from binascii import b2a_base64

from hookkit.secrets.values import shape_of

_SHORTEST_ENCODED = 7  # bytes. Less would turn up in other base64 by chance
_URL_SAFE = str.maketrans("+/", "-_")


def may_be_spelt(value: str, text: str) -> bool:
    """Every kind of quoting and escaping leaves letters and digits as they are."""
    if value.isascii() and value.isalnum():
        return value in text
    start = 0
    for run in shape_of(value[:200]).split(b" "):
        if value[start : start + len(run)] not in text:
            return False
        start += len(run) + 1
    return True


def base64_forms(value: str) -> set[str]:
    """The characters that depend on the value alone, for each place where it may start."""
    data = value.encode(errors="replace")
    if len(data) < _SHORTEST_ENCODED:
        return set()
    forms = {
        b2a_base64(bytes(shift) + data)[(0, 2, 3)[shift] : (shift + len(data)) * 4 // 3].decode()
        for shift in range(3)
    }
    return forms | {form.translate(_URL_SAFE) for form in forms if not form.isalnum()}
