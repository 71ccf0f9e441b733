"""The bytes of hooks.toml, and the lock that records them."""

from __future__ import annotations

import os

from hookkit.policy import MAX_POLICY_BYTES, POLICY_FILE
from hookkit.system.fastjson import Json

LOCK_VERSION = 1


def read_source(root: str) -> bytes:
    try:
        with open(os.path.join(root, POLICY_FILE), "rb") as file:
            return normalised(file.read(MAX_POLICY_BYTES + 1))
    except FileNotFoundError:
        return b""


def normalised(source: bytes) -> bytes:
    """Without the differences that editors and git's autocrlf make."""
    if len(source) > MAX_POLICY_BYTES:
        return source
    return source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def fingerprint(source: bytes) -> str:
    """Tells edits apart. A remainder by a large prime, since `hashlib` is slow to import."""
    return f"{int.from_bytes(source, 'big') % (2**128 - 159):032x}"


def sets_nothing(source: bytes) -> bool:
    return all(line.lstrip()[:1] in (b"", b"#") for line in source.splitlines())


def make_lock(source: bytes, policy: Json) -> Json:
    """With a label on the fingerprint, since secret scanners flag bare hex."""
    return {"version": LOCK_VERSION, "source": f"hash:{fingerprint(source)}", "policy": policy}


def lock_fits(lock: Json, source: bytes) -> bool:
    locked = str(lock.get("source")).removeprefix("hash:")  # 0.1.0 wrote no label
    return locked == fingerprint(source) and isinstance(lock.get("policy"), dict)
