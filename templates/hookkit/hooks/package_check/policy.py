"""The [package-check] table of hooks.toml."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookkit.policy.schema import Problem
    from hookkit.system.fastjson import Json

DEFAULTS: Json = {
    "min_age_hours": 48,
    "trusted": [],
    "check_manager": True,
    "pypi_url": "https://pypi.org/simple",
    "npm_url": "https://registry.npmjs.org",
    "osv_url": "https://api.osv.dev",
    "public_mirrors": [],
    "cache_seconds": 600,
    "deadline_seconds": 8,
}
TABLES = {"package-check": DEFAULTS}


def check(policy: Json) -> Iterator[Problem]:
    from hookkit.policy.schema import Problem

    for key, value in policy.get("package-check", {}).items():
        is_off = (key, value) == ("osv_url", "")
        if key.endswith("_url") and not is_off and not value.startswith(("https://", "http://")):
            yield Problem(("package-check", key), f"`{key}` must start with https:// or http://.")
