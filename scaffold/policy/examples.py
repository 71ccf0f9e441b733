"""Judges the examples of own rules, and looks for paths that name nothing."""

import glob
import json
import re
from collections.abc import Iterator
from pathlib import Path

from hookkit.policy.path_lists import PathList
from hookkit.policy.schema import Problem
from scaffold.policy.compiling import Json
from scaffold.policy.judge import Judge

_FIX = "Correct the rule or the example."
_NEVER_MATCHES = {
    r"^~[^/]|\$\{?[A-Z]\w+|%\w+%": "only ~/ is expanded",
    r"\{.*,.*\}": "braces are not expanded, so list each path",
    r"^(?![A-Za-z]:).*\\\w": "folders are divided by /",
    r"^\s|\s$": "it starts or ends with a space",
}


def failed_examples(root: Path, layer: Json, merged: Json) -> Iterator[Problem]:
    for position, entry in enumerate(layer.get("own-rules", [])):
        # Alone, so that another rule's stop cannot hide that this one never fires.
        alone = Judge(root, policy={"own-rules": [{**entry, "verdict": "deny"}]}, packs=())
        keys, name = ("own-rules", position), f"team.{entry['id']}"
        for kind, verb in (("stops", "does not stop"), ("passes", "stops")):
            for example in entry.get(kind, []):
                try:
                    is_stopped = bool(alone.verdict(*_call_in(example, entry), root))
                except ValueError:
                    yield Problem((*keys, kind), f"`{example}` must be a tool's name, then JSON.")
                    continue
                if is_stopped != (kind == "stops"):
                    yield Problem((*keys, kind), f"{name} {verb} `{example}`. {_FIX}")
        instead = entry.get("instead", "")
        if finding := Judge(root, policy=merged).verdict("Bash", {"command": instead}, root):
            message = f"{finding.rule.id} stops the alternative `{instead}`. Offer another."
            yield Problem((*keys, "instead"), message)


def _call_in(example: str, entry: Json) -> tuple[str, Json]:
    if "tool" not in entry:
        return "Bash", {"command": example}
    tool, _, fields = example.partition(" ")
    return tool, json.loads(fields or "{}")


def idle_patterns(root: Path, layer: Json) -> Iterator[str]:
    for name, patterns in layer.get("paths", {}).items():
        for pattern in patterns:
            places = PathList(
                [pattern], [root.as_posix()], Path.home().as_posix()
            ).absolute_patterns
            if any("**" not in p and next(glob.iglob(p, include_hidden=True), "") for p in places):
                continue
            if why := next((w for r, w in _NEVER_MATCHES.items() if re.search(r, pattern)), ""):
                yield f"`{pattern}` in `{name}` can match nothing: {why}."
            elif name == "protect" and not any("**" in place for place in places):
                yield f"`{pattern}` in `{name}` matches nothing that exists now."
