"""The [snapshot] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Complaint
from hookkit.snapshots.vault import Limits
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator

Settings = Limits


def check(policy: Json) -> Iterator[Complaint]:
    for key, value in policy.get("snapshot", {}).items():
        if value <= 0:
            yield ("snapshot", key), f"`{key}` must be above 0."
