"""Looks in the turn for what would back each claim."""

from __future__ import annotations

from hookkit.agents.claude.transcript import calls_backwards, latest_wake_up, starts_turn
from hookkit.checks import steps_of
from hookkit.core.call import Call, WakeUp
from hookkit.core.tool_use import PastUse
from hookkit.hooks.claim_check.claims import Claim
from hookkit.hooks.claim_check.policy import Settings
from hookkit.hooks.claim_check.vocabulary import SAYS_NOTHING
from hookkit.system.hints import Iterator

# A check from further back than either is stale in any case.
MAX_BYTES = 8 * 1024 * 1024
MAX_CALLS = 200
PROSE_SUFFIXES = (".md", ".rst", ".adoc")  # editing these undoes no check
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
    "running": "Look now, say with ps, curl or its log",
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
            "Nothing will bring you back: start a background task, or schedule a wake-up "
            f"within {limit:g} s whose prompt names what it will verify."
        )
    try:
        return {**_gaps_in_turn(call, open_claims, settings), **gaps} if open_claims else gaps
    except OSError:  # with no transcript, nothing can be shown to be missing
        return gaps


def _calls_of_turn(call: Call) -> Iterator[PastUse]:
    calls = calls_backwards(call.transcript, starts_turn, MAX_BYTES)
    return (past for _, past in zip(range(MAX_CALLS), calls))


def _gaps_in_turn(call: Call, claims: dict[str, Claim], settings: Settings) -> dict[str, str]:
    """The latest fitting check decides each claim."""
    listed = {
        "tests": settings.test_commands,
        "build": settings.build_commands,
        "probe": settings.probe_commands,
    }
    gaps: dict[str, str] = {}
    when = "in this turn"
    steps = (step for past in _calls_of_turn(call) for step in steps_of(past, call.cwd, listed))
    for step in steps:
        if "edit" in step.kinds and not step.subject.endswith(PROSE_SUFFIXES):
            when = "since your last edit"
            break
        for kind in [kind for kind in claims if BACKED_BY[kind] & step.kinds]:
            claim = claims.pop(kind)
            if step.failed and not claim.admits_failures:
                gaps[kind] = f"The last check of that failed. {WANTED[kind]}."
        if not claims:
            break
    return gaps | {kind: f"Nothing has checked that {when}. {WANTED[kind]}." for kind in claims}


def _will_wake_up(call: Call, limit: float) -> bool:
    def will_do(wake_up: WakeUp | None) -> bool:
        return bool(wake_up and wake_up.in_seconds <= limit and _names_something(wake_up.purpose))

    try:
        is_scheduled = any(map(will_do, call.turn.wake_ups))
        return is_scheduled or will_do(latest_wake_up(_calls_of_turn(call)))
    except OSError:
        return False


def _names_something(text: str) -> bool:
    words = "".join([char if char.isalnum() else " " for char in text.lower()]).split()
    return any(word not in SAYS_NOTHING and not word.isdigit() for word in words)
