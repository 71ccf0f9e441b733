"""Telling one failure from another, and the session's list of the checks that fail now."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.core.working_notes import failing_checks_store
from hookkit.system.state import Store
from hookkit.toolchain.edit import digest
from hookkit.toolchain.runner import FINDINGS, PASSED, Outcome
from hookkit.toolchain.tool import Tool

FORMAT_VERSION = 1
FAILURES_LISTED = 20
TIMED_OUT = "timed out"
# What differs between two runs of one failure.
_NOISE = (
    r"(?i)\b0x[0-9a-f]+|\b[0-9a-f-]{12,}\b|\d{4,}|(/tmp|/var/folders)/\S+"  # addresses and ids
    r"|\b\d+\.\d+|\b\d+ ?(ms|s|sec|seconds)\b|\b\d\d(?=:)"  # times
    r"|(?<=[:(,])\d+|\b(line|seed|pid)\W{1,3}\d+|\b\d+ (passed|passing|tests?)\b"
)


def is_failure(outcome: Outcome) -> bool:
    """A timeout is one: the change may have made a test hang."""
    return outcome.kind == FINDINGS or outcome.timed_out_after is not None


def failures_of(outcome: Outcome) -> list[str]:
    """Names that stay the same from run to run: of the tests, or else for the whole output."""
    if outcome.timed_out_after is not None:
        return [TIMED_OUT]
    if outcome.findings:
        names = (f"{each.file}: {each.message}".removeprefix(": ") for each in outcome.findings)
        root = os.path.join(outcome.tool.tree.root, "")
        return list(dict.fromkeys(name.replace(root, "") for name in names))
    import re

    lines = sorted(set(re.sub(_NOISE, "", outcome.output).split("\n")))
    return [f"output {digest(''.join(lines))}"]


def note_outcome(call: Call, outcome: Outcome) -> None:
    """Keeps the list that compact-notes carries over a compaction."""
    from hookkit.toolchain.reports import without_secrets

    tool, hook = outcome.tool, call.hook
    with failing_checks_store(call) as known:
        checks = known.setdefault("checks", {})
        known["v"] = FORMAT_VERSION
        related = f"{tool.label} (related tests)"
        label = {"related": related, "lint": f"{tool.label} (lint)"}.get(tool.job, tool.label)
        if tool.job == "test":
            checks.pop(related, None)
        if is_failure(outcome):
            names = failures_of(outcome)[:FAILURES_LISTED] if outcome.findings else []
            checks[label] = {"hook": hook, "failures": [without_secrets(name) for name in names]}
        elif outcome.kind == PASSED:
            checks.pop(label, None)


def forget_failures(call: Call) -> None:
    """For when the changes that were checked have been undone."""
    with failing_checks_store(call) as known:
        known.update(v=FORMAT_VERSION, checks={})


def turn_to_test(call: Call, tool: Tool) -> Store:
    """A lock on a package's tests: two runs at once would share a database or a build folder."""
    return call.store(f"testing-{digest(tool.home)}")
