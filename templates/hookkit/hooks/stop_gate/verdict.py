"""Decides from the checks' outcomes whether to hold the turn, and says why."""

from __future__ import annotations

import time

from hookkit.core.call import TURN_END, Call
from hookkit.core.reply import Reply, deny, record
from hookkit.hooks.stop_gate.checks import Checks
from hookkit.hooks.stop_gate.policy import Settings
from hookkit.hooks.stop_gate.turns import TurnRecord
from hookkit.toolchain.earlier.known import Failed, KnownFailures
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.reports import (
    REPORT_LINES,
    is_failure,
    note_outcome,
    tell_trouble,
    turn_to_test,
    without_secrets,
)
from hookkit.toolchain.runner import PASSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.toolchain.earlier.failures import Failure

FORMAT_VERSION = 1
PASSES_KEPT = 500
CHECKS_SHOWN = 4


def judge(call: Call, settings: Settings, turn: TurnRecord, span: Span) -> Reply | None:
    known, held = KnownFailures(call), set(turn.held_for)
    failing = _run_checks(call, settings, turn, span, known)
    for failed in failing:
        if failed.outcome.tool.job != "lint":  # its findings are the new ones already
            known.recall(failed, span)
            if any(_mark(failed, each) not in held for each in failed.new):
                with turn_to_test(call, failed.outcome.tool):
                    known.find_out(failed, span, call.deadline_within(settings.seconds))
            known.remember(failed, span)
    # What is old to a subagent may be the main agent's work of this turn.
    to_tell = [failed for failed in failing if failed.old and call.event == TURN_END]
    if old := [failed for failed in to_tell if known.is_news(failed, failed.old)]:
        from hookkit.toolchain.earlier.wording import old_news

        call.tell_user(without_secrets(old_news(old)))
    unheld = {f: [each for each in f.new if _mark(f, each) not in held] for f in failing}
    news = {failed: failures for failed, failures in unheld.items() if failures}
    marks = [_mark(failed, each) for failed, failures in news.items() for each in failures]
    if news and turn.take_hold(marks, settings.holds_per_turn):
        return deny(_reason(news), "stop-gate.failing")
    turn.end(was_checked=True)
    if left := [failed for failed in failing if failed.new]:
        _tell_of_giving_up(call, known, left)
    return record(failing=len(left), old=len(failing) - len(left)) if failing else None


def _run_checks(
    call: Call, settings: Settings, turn: TurnRecord, span: Span, known: KnownFailures
) -> list[Failed]:
    store, checks = call.store("stop-gate"), Checks(call, settings, span)
    outcomes = list(checks.run(store.read().get("passed", ())))
    for outcome in outcomes:
        note_outcome(call, outcome)
        if outcome.kind == PASSED:
            known.forget_told(outcome)
        elif not is_failure(outcome):
            tell_trouble(call, outcome)
    if outcomes:
        turn.absorb_leftovers(span)
    call.worked_out["gate_passed"] = jobs = checks.jobs_passed()
    with store as gate:
        passed = [*gate.get("passed", ()), *checks.passes()]
        gate.update(v=FORMAT_VERSION, passed=passed[-PASSES_KEPT:])
        gate["last_pass"] = {"time": time.time(), "jobs": sorted(jobs)}
    return [Failed(outcome) for outcome in outcomes if is_failure(outcome)]


def _mark(failed: Failed, failure: Failure) -> str:
    return f"{failed.outcome.tool.label} {failure.identity}"


def _tell_of_giving_up(call: Call, known: KnownFailures, left: list[Failed]) -> None:
    from hookkit.toolchain.earlier.wording import summary

    for failed in left:  # by the next turn they are old, and the person has heard of them
        known.is_news(failed, failed.new)
    said = "; ".join(summary(failed, failed.new) for failed in left[:CHECKS_SHOWN])
    call.tell_user(without_secrets(f"claude-hooks: checks still fail. {said}."))
    if any(failed.outcome.timed_out_after is not None for failed in left):
        call.tell_user_once("To allow more time, set `seconds` under [stop-gate] in hooks.toml.")


def _reason(news: dict[Failed, list[Failure]]) -> str:
    from hookkit.toolchain.earlier.wording import details, summary

    shown = list(news.items())[:CHECKS_SHOWN]
    parts = [
        "claude-hooks: checks fail after this turn's changes. Fix them before you finish. "
        "If a failure is not caused by your changes, leave it and tell the user."
    ]
    lines = (REPORT_LINES - 3) // len(shown) - 2  # each has a heading, after an empty line
    for failed, failures in shown:
        parts.append(
            f"{summary(failed, failures)}:\n{details(failed, failures, lines, len(shown))}"
        )
    if rest := [failed.outcome.tool.label for failed in list(news)[CHECKS_SHOWN:]]:
        parts.append(f"Also failing: {', '.join(rest)}"[:500])
    return without_secrets("\n\n".join(parts))
