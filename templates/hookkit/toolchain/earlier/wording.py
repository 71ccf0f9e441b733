"""What Claude and the person read of failed checks."""

from __future__ import annotations

from hookkit.system.hints import Sequence
from hookkit.toolchain.earlier.failures import SAYS_NOTHING, Failure
from hookkit.toolchain.earlier.known import Failed
from hookkit.toolchain.reports import REPORT_CHARS, timeout_of, trim

NAMES_SHOWN = 3
LINES_A_FAILURE = 12


def summary(failed: Failed, failures: Sequence[Failure]) -> str:
    outcome = failed.outcome
    if outcome.timed_out_after is not None:
        return timeout_of(outcome)
    if not outcome.findings:
        return f"{outcome.tool.label} failed"
    names = list(dict.fromkeys(each.name for each in failures))
    if outcome.tool.job in ("lint", "types"):  # a finding is named by its file and its message
        names = list(dict.fromkeys(name.partition(": ")[0] for name in names))
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    shown = ", ".join(name[:100] for name in names[:NAMES_SHOWN])
    return f"{outcome.tool.label} failed ({shown}{more})"


def details(failed: Failed, failures: Sequence[Failure], lines: int, checks: int = 1) -> str:
    """What was printed of these failures, and then a count of the old ones."""
    old = sum(1 for each in failed.old if each.name)
    ending = [f"Left out: {old} that failed before these changes too."] if old else []
    lines -= len(ending)
    each_may_take = max(LINES_A_FAILURE, lines // len(failures))
    parts = [
        trim(
            "\n".join(line for line in each.lines if not SAYS_NOTHING.match(line)),
            lines=each_may_take,
        )
        for each in failures
    ]
    text = trim("\n".join(parts), REPORT_CHARS // checks, lines)
    return "\n".join([text, *ending]).strip("\n")


def old_news(told: Sequence[Failed]) -> str:
    said = "; ".join(summary(failed, failed.old) for failed in told[:NAMES_SHOWN])
    return f"claude-hooks: {said}, as before this turn's changes. Old failures hold no turn."
