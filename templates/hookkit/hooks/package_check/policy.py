"""The [package-check] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Complaint, Table
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence


class Settings(Table):
    min_age_hours: float = 48
    trusted: Sequence[str] = ()
    check_manager = True
    pypi_url = "https://pypi.org/simple"
    npm_url = "https://registry.npmjs.org"
    osv_url = "https://api.osv.dev"
    public_mirrors: Sequence[str] = ()
    cache_seconds: float = 600
    deadline_seconds: float = 8


def check(policy: Json) -> Iterator[Complaint]:
    for key, value in policy.get("package-check", {}).items():
        is_off = (key, value) == ("osv_url", "")
        if key.endswith("_url") and not is_off and not value.startswith(("https://", "http://")):
            yield ("package-check", key), f"`{key}` must start with https:// or http://."
