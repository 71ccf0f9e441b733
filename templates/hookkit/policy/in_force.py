"""Finds the policy to enforce. While its files stay the same, it comes from the user's cache."""

from __future__ import annotations

import marshal
import os

from hookkit.policy import LOCAL_FILE, LOCK_FILE, MAX_POLICY_BYTES, POLICY_FILE
from hookkit.policy.tables import Policy
from hookkit.system.fastjson import Json
from hookkit.system.hints import Any, Sequence
from hookkit.system.state import write_private

_RUNTIME_FILE = ".claude/hooks/managed/hookkit.txt"


def load_policy(
    root: str, hooks: Sequence[str], kept_at: str = "", outer: str = "", locker: str = ""
) -> tuple[Policy, str]:
    """The policy, and a notice when it is not what the files say. `kept_at` is the cache file.

    `outer` holds an install for every folder, whose policy comes first. With a `locker`, the
    repo's own can only tighten that.
    """
    files, kept = read_files(root), read_kept(kept_at)
    key: tuple[Any, ...] = (files, runtime_stamp(root), list(hooks))
    if outer:
        key += (read_files(outer), runtime_stamp(outer), locker)
    if kept.get("key") != key:
        from hookkit.policy.compiler import Schema
        from hookkit.policy.ignoring import hide_local_file
        from hookkit.policy.resolving import Resolved

        schema, good, above = Schema(hooks), kept.get("good", {}), None
        if outer:
            above = Resolved(key[3], schema, good.get("outer", {}), is_set_up=bool(key[4]))
            above.hand_down(outer, locker)
        # Only a repo's own hooks outlast its set-up, and so need its last policy.
        stack = Resolved(files, schema, good, is_set_up=bool(key[1] or outer), above=above)
        kept = {"key": key, "policy": stack.merged, "notice": stack.notice, "good": stack.good}
        if not outer:
            hide_local_file(root)
        try:
            if kept_at:
                write_private(kept_at, marshal.dumps(kept))
        except OSError:  # a full disk only makes the next call slower
            pass
    return Policy(kept["policy"]), kept["notice"]


def read_kept(path: str) -> Json:
    try:
        with open(path, "rb") as file:
            kept = marshal.loads(file.read())
    except (OSError, ValueError, EOFError, TypeError):
        return {}
    return kept if isinstance(kept, dict) else {}


def runtime_stamp(root: str) -> tuple[int, ...]:
    """Other code may know other rules. Empty when the set-up has left the work tree."""
    try:
        status = os.stat(f"{root}/{_RUNTIME_FILE}")
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns


def read_files(root: str) -> dict[str, Any]:
    """Each file that is there: its bytes, or as text the reason why it cannot be read."""
    files: dict[str, Any] = {}
    for name in (POLICY_FILE, LOCK_FILE, LOCAL_FILE):
        try:
            with open(f"{root}/{name}", "rb") as file:
                files[name] = file.read(min(os.fstat(file.fileno()).st_size, 32 * MAX_POLICY_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            files[name] = f"{name} cannot be read: {error.strerror}."
    return files
