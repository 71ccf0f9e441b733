"""The [push-audit] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Complaint, Table
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence

# The checks, the most serious first, with what to do about a finding.
ADVICE = {
    # pragma: allowlist nextline secret
    "secret": "Remove it from every commit that has it, and read it from the environment instead.",
    "conflict-marker": "Resolve the conflict and remove the markers.",
    "debugger": "Remove the call.",
    "swallowed-error": "Handle the error, log it, or say in a comment why it can be ignored.",
    "env-in-handler": "Read the variable once at start-up, in a config module.",
    "long-function": "Split the function into smaller ones.",
}
# These stop a push. The others are matters of style, unless the policy lists them in `deny`.
HAZARDS = ("secret", "conflict-marker", "debugger")


# `skip` and `deny` name checks, and `exclude` holds gitignore patterns.
class Settings(Table):
    max_function_lines = 60
    skip: Sequence[str] = ()
    deny: Sequence[str] = ()
    exclude: Sequence[str] = ()


def check(policy: Json) -> Iterator[Complaint]:
    from hookkit.policy.schema import suggestion

    for key in ("skip", "deny"):
        for name in policy.get("push-audit", {}).get(key, []):
            if name not in ADVICE:
                yield ("push-audit", key), f"unknown check `{name}`. {suggestion(name, ADVICE)}"
