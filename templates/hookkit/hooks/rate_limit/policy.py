"""The [rate-limit] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Complaint, Table
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence


class Settings(Table):
    max_calls = 30
    window_seconds: float = 60
    exempt: Sequence[str] = ()


def check(policy: Json) -> Iterator[Complaint]:
    calls = policy.get("rate-limit", {}).get("max_calls", 1)
    if calls < 1 or calls % 1:
        yield ("rate-limit", "max_calls"), "`max_calls` must be a whole number from 1 up."
