"""Looks in the session for what would back each claim."""

from __future__ import annotations

from hookkit.agents.claude.transcript import calls_backwards, latest_wake_up, starts_turn
from hookkit.core.call import Call, WakeUp
from hookkit.core.tool_use import PastUse
from hookkit.hooks.claim_check.claims import Claim
from hookkit.hooks.claim_check.history import steps_backwards
from hookkit.hooks.claim_check.policy import Settings
from hookkit.hooks.claim_check.vocabulary import SAYS_NOTHING
from hookkit.system.fastjson import Json
from hookkit.system.hints import Callable, Iterator

# A check from further back than either is stale in any case.
MAX_BYTES = 8 * 1024 * 1024
MAX_CALLS = 200
BACKED_BY = {
    "tests": {"tests"},
    "build": {"build"},
    "checks": {"tests", "build", "lint"},
    "running": {"probe"},
}
WANTED = {
    "tests": "Run the tests",
    "build": "Run the build",
    "checks": "Run the checks",
    "running": "Check now, for example with ps, curl or its log",
}


def missing_evidence(call: Call, claims: dict[str, Claim]) -> dict[str, str]:
    """For each claim that nothing backs, what is missing and what to do."""
    settings = call.settings(Settings)
    open_claims = dict(claims)
    if call.turn.has_running_tasks:
        open_claims.pop("running", None)
        open_claims.pop("watching", None)
    limit = settings.max_wakeup_seconds
    gaps = {}
    if open_claims.pop("watching", None) and not _will_wake_up(call, limit):
        gaps["watching"] = (
            "Nothing will bring you back once this turn ends. Start a background task, or schedule "
            f"a wake-up within {limit:g} s whose prompt names what it will verify."
        )
    # A check holds until the next edit, but a process may stop at any time.
    running = {kind: open_claims.pop(kind) for kind in open_claims.keys() & {"running"}}
    try:
        checks = _gaps(call, open_claims, _calls(call, lambda row: False), "in this session")
        return checks | _gaps(call, running, _calls(call, starts_turn), "in this turn") | gaps
    except OSError:  # with no transcript, nothing can be shown to be missing
        return gaps


def _calls(call: Call, until: Callable[[Json], bool]) -> Iterator[PastUse]:
    calls = calls_backwards(call.transcript, until, MAX_BYTES)
    return (past for _, past in zip(range(MAX_CALLS), calls))


def _gaps(
    call: Call, claims: dict[str, Claim], calls: Iterator[PastUse], when: str
) -> dict[str, str]:
    """The latest fitting check decides each claim."""
    gaps: dict[str, str] = {}
    for step in steps_backwards(call, calls) if claims else ():
        if "edit" in step.kinds:
            when = "since your last edit"
            break
        for kind in [kind for kind in claims if BACKED_BY[kind] & step.kinds]:
            claim = claims.pop(kind)
            if step.failed and not claim.admits_failures:
                gaps[kind] = f"That failed the last time you checked. {WANTED[kind]}."
        if not claims:
            break
    return gaps | {kind: f"Nothing has checked that {when}. {WANTED[kind]}." for kind in claims}


def _will_wake_up(call: Call, limit: float) -> bool:
    def will_do(wake_up: WakeUp | None) -> bool:
        return bool(wake_up and wake_up.in_seconds <= limit and _names_something(wake_up.purpose))

    try:
        is_scheduled = any(map(will_do, call.turn.wake_ups))
        return is_scheduled or will_do(latest_wake_up(_calls(call, starts_turn)))
    except OSError:
        return False


def _names_something(text: str) -> bool:
    words = "".join([char if char.isalnum() else " " for char in text.lower()]).split()
    return any(word not in SAYS_NOTHING and not word.isdigit() for word in words)
