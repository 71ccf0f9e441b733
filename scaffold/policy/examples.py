"""Runs the examples of the team's own rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookkit.policy.schema import Problem
from scaffold.policy.judge import Judge


def failed_examples(root: Path, policy: dict[str, Any]) -> Iterator[Problem]:
    whole_guard = Judge(root, policy=policy)
    for position, entry in enumerate(policy.get("own-rules", [])):
        # Alone, so that another rule's stop cannot hide that this one never fires.
        alone = Judge(root, policy={"own-rules": [{**entry, "verdict": "deny"}]}, packs=())
        keys, name = ("own-rules", position), f"team.{entry['id']}"
        for command in entry.get("stops", []):
            if not alone.verdict("Bash", {"command": command}, root):
                yield Problem((*keys, "stops"), f"{name} does not stop `{command}`. {_FIX}")
        for command in entry.get("passes", []):
            if alone.verdict("Bash", {"command": command}, root):
                yield Problem((*keys, "passes"), f"{name} stops `{command}`. {_FIX}")
        instead = entry.get("instead", "")
        if finding := whole_guard.verdict("Bash", {"command": instead}, root):
            message = f"{finding.rule.id} stops the alternative `{instead}`. Offer another."
            yield Problem((*keys, "instead"), message)


_FIX = "Correct the rule or the example."
