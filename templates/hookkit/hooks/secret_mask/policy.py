"""The [secret-mask] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.hints import Sequence


# Names of variables, in the environment or in secret files. `*` is a wildcard.
class Settings(Table):
    secret: Sequence[str] = ()
    not_secret: Sequence[str] = ()
