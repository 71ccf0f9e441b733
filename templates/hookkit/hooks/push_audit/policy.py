"""The [push-audit] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Complaint, Table
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence

# The checks, the most serious first, with what to do about a finding.
ADVICE = {
    # pragma: allowlist nextline secret
    "secret": "Take it out of the commits, and read it from the environment or a secret store.",
    "conflict-marker": "Finish the merge.",
    "debugger": "Remove it.",
    "swallowed-error": "Handle it, log it, or say in a comment why it can be ignored.",
    "env-in-handler": "Read it once at start-up, in a config module.",
    "long-function": "Split it.",
}


# `skip` names checks, and `exclude` holds gitignore patterns.
class Settings(Table):
    max_function_lines = 60
    skip: Sequence[str] = ()
    exclude: Sequence[str] = ()


def check(policy: Json) -> Iterator[Complaint]:
    from hookkit.policy.schema import suggestion

    for name in policy.get("push-audit", {}).get("skip", []):
        if name not in ADVICE:
            yield ("push-audit", "skip"), f"unknown check `{name}`. {suggestion(name, ADVICE)}"
