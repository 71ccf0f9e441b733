"""The [push-audit] table of hooks.toml."""

from __future__ import annotations

from hookkit.policy.tables import Table
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.policy.schema import Problem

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


def check(policy: Json) -> Iterator[Problem]:
    from hookkit.policy.schema import Problem, suggestion

    for name in policy.get("push-audit", {}).get("skip", []):
        if name not in ADVICE:
            message = f"unknown check `{name}`. {suggestion(name, ADVICE)}"
            yield Problem(("push-audit", "skip"), message)
