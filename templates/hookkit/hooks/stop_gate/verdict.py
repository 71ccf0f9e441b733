"""Decides from the checks' outcomes whether to hold the turn, and says why."""

from __future__ import annotations

import time

from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny, record
from hookkit.hooks.stop_gate.checks import Checks
from hookkit.hooks.stop_gate.policy import Settings
from hookkit.hooks.stop_gate.turns import TurnRecord
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.edit import digest
from hookkit.toolchain.reports import (
    REPORT_CHARS,
    failures_of,
    is_failure,
    note_outcome,
    tell_trouble,
    timeout_of,
    trim,
    without_secrets,
)
from hookkit.toolchain.runner import Outcome

FORMAT_VERSION = 1
PASSES_KEPT = 500
CHECKS_SHOWN = 6
NAMES_SHOWN = 3


def judge(call: Call, settings: Settings, turn: TurnRecord, span: Span) -> Reply | None:
    store = call.store("stop-gate")
    checks = Checks(call, settings, span)
    outcomes = list(checks.run(store.read().get("passed", ())))
    for outcome in outcomes:
        note_outcome(call, outcome)
        if not is_failure(outcome):
            tell_trouble(call, outcome)
    if outcomes:
        turn.absorb_leftovers(span)
    failing = list(filter(is_failure, outcomes))
    with store as gate:
        passed = [*gate.get("passed", ()), *checks.passes()]
        gate.update(v=FORMAT_VERSION, passed=passed[-PASSES_KEPT:])
        gate["last_pass"] = {"time": time.time(), "jobs": sorted(checks.jobs_passed())}
        mine = "held_subagents" if call.subagent and call.subagent.id else "held"
        held = {*gate.get("held", ()), *gate.get(mine, ())}
        news = {o: names for o in failing if (names := _not_held(o, held))}
        marks = [_mark(outcome, name) for outcome, names in news.items() for name in names]
        holds = bool(news) and turn.take_hold(marks, settings.holds_per_turn)
        if holds:
            gate[mine] = [*gate.get(mine, ()), *marks]
    call.worked_out["gate_passed"] = checks.jobs_passed()
    if holds and store.saved:
        return deny(_reason(news), "stop-gate.failing")
    turn.end(was_checked=True)
    if not failing:
        return None
    summary = "; ".join(_summary(each, failures_of(each)) for each in failing[:CHECKS_SHOWN])
    call.tell_user(without_secrets(f"claude-hooks: checks still fail. {summary}."))
    if any(outcome.timed_out_after is not None for outcome in failing):
        call.tell_user_once("To allow more time, set `seconds` under [stop-gate] in hooks.toml.")
    return record(failing=len(failing))


def _mark(outcome: Outcome, name: str) -> str:
    return digest(f"{outcome.tool.name} {outcome.tool.cwd} {name}")


def _not_held(outcome: Outcome, held: set[str]) -> list[str]:
    return [name for name in failures_of(outcome) if _mark(outcome, name) not in held]


def _summary(outcome: Outcome, names: list[str]) -> str:
    if outcome.timed_out_after is not None:
        return timeout_of(outcome)
    if not outcome.findings:
        return f"{outcome.tool.label} failed"
    if outcome.tool.job != "test":  # a finding is named by its file and its whole message
        names = list(dict.fromkeys(name.partition(": ")[0] for name in names))
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    shown = ", ".join(name[:100] for name in names[:NAMES_SHOWN])
    return f"{outcome.tool.label} failed ({shown}{more})"


def _reason(news: dict[Outcome, list[str]]) -> str:
    shown = list(news.items())[:CHECKS_SHOWN]
    parts = [
        "claude-hooks: checks fail after this turn's changes. Fix them before you finish. "
        "If a failure is not caused by your changes, leave it and tell the user."
    ]
    for outcome, names in shown:
        output = trim(outcome.output, REPORT_CHARS // len(shown))
        parts.append(f"{_summary(outcome, names)}:\n{output}")
    if rest := [outcome.tool.label for outcome in list(news)[CHECKS_SHOWN:]]:
        parts.append(f"Also failing: {', '.join(rest)}"[:500])
    return without_secrets("\n\n".join(parts))
