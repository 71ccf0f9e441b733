"""The shared policies that the lock holds."""

from __future__ import annotations

import json
import re

from hookkit.policy.loading import fingerprint
from hookkit.system.fastjson import Json

_CONFLICT = re.compile(
    rb"^<{7}(?: [^\n]*)?\n(.*?)(?:^\|{7}(?: [^\n]*)?\n.*?)?^={7}\n(.*?)^>{7}(?: [^\n]*)?(?:\n|\Z)",
    re.DOTALL | re.MULTILINE,
)


def sides_of(text: bytes) -> tuple[bytes, bytes]:
    """Ours and theirs, of a text with conflict markers."""
    return _CONFLICT.sub(rb"\1", text), _CONFLICT.sub(rb"\2", text)


def without_credentials(text: str) -> str:
    """An SSH user's name is part of the address. Over HTTP a name may be a token."""
    text = re.sub(r"(https?://)[^/\s]*@", r"\1", text)
    return re.sub(r"(\w://[^/:@\s]*):[^/\s]*@", r"\1@", text)


def extends_of(policy: Json) -> list[str]:
    return [without_credentials(source) for source in policy.get("extends", ())]


def sealed(extends: list[str], shared: list[Json]) -> Json:
    """The seal shows an edit, which hooks could not otherwise tell offline. It is no signature."""
    pins = {"extends": extends, "shared": shared}
    seal = fingerprint(json.dumps(pins, sort_keys=True).encode())
    return {**pins, "seal": f"hash:{seal}"} if extends else {}


def pins_in(lock: Json) -> Json:
    return {key: lock[key] for key in ("extends", "shared", "seal") if key in lock}


def is_intact(pins: Json) -> bool:
    return pins == sealed(pins.get("extends", []), pins.get("shared", []))
