"""Finds the policy to enforce, in hooks.toml or in its lock file."""

from __future__ import annotations

import os
import sys

from hookkit.policy import LOCK_FILE, MAX_POLICY_BYTES, POLICY_FILE
from hookkit.policy.tables import Policy
from hookkit.system.fastjson import Json, as_object
from hookkit.system.hints import Sequence
from hookkit.system.state import Store, read_json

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


def lock_is_stale(root: str) -> bool:
    """Whether `claude-hooks sync` needs to run."""
    source, lock = read_source(root), read_json(os.path.join(root, LOCK_FILE))
    return bool(lock.get("policy")) if sets_nothing(source) else not lock_fits(lock, source)


def load_policy(root: str, hooks: Sequence[str]) -> tuple[Policy, str]:
    """The policy to enforce, and a warning when that is not what hooks.toml says."""
    source = read_source(root)
    if sets_nothing(source):
        return Policy(), ""
    lock = read_json(os.path.join(root, LOCK_FILE))
    cache = Store(root, "policy")
    if lock_fits(lock, source):
        return Policy(lock["policy"]), ""
    if lock_fits(cached := cache.read(), source):
        return Policy(cached["policy"]), ""
    if sys.version_info >= (3, 11):
        from hookkit.policy.compiler import PolicyError, compile_policy

        try:
            policy = compile_policy(source, hooks, all_hooks_present=False)
        except PolicyError as error:
            why = f"{error}\nFix it, then run"
        else:
            with cache as cached:
                cached.update(make_lock(source, policy))
            return Policy(policy), ""
    else:
        why = f"{POLICY_FILE} has changed, and Python before 3.11 cannot read TOML. Run"
    warning = f"claude-hooks: {why} `claude-hooks sync`. Until then the last synced policy applies."
    return Policy(as_object(lock.get("policy"))), warning
