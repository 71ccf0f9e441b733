"""Looks in the turn for what would back each claim."""

from __future__ import annotations

import time

from hookkit.agents.claude.transcript import calls_backwards, objects_in, starts_turn
from hookkit.checks import steps_of
from hookkit.core.call import Event
from hookkit.hooks.claim_check.policy import DEFAULTS
from hookkit.hooks.claim_check.vocabulary import SAYS_NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookkit.agents.claude.transcript import ToolCall
    from hookkit.hooks.claim_check.claims import Claim
    from hookkit.system.fastjson import Json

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


def missing_evidence(event: Event, claims: dict[str, Claim]) -> dict[str, str]:
    """For each claim that nothing backs, what is missing and what to do."""
    settings = event.settings(DEFAULTS)
    open_claims = dict(claims)
    if any(task.get("status") in (None, "running", "pending") for task in _tasks(event)):
        open_claims.pop("running", None)
        open_claims.pop("watching", None)
    limit = settings["max_wakeup_seconds"]
    gaps = {}
    if open_claims.pop("watching", None) and not _will_wake_up(event, limit):
        gaps["watching"] = (
            "Nothing will bring you back: start a background task, or schedule a wake-up "
            f"within {limit:g} s whose prompt names what it will verify."
        )
    try:
        return {**_gaps_in_turn(event, open_claims, settings), **gaps} if open_claims else gaps
    except OSError:  # with no transcript, nothing can be shown to be missing
        return gaps


def _tasks(event: Event) -> list[Json]:
    return objects_in(event.payload.get("background_tasks"))


def _calls_of_turn(event: Event) -> Iterator[ToolCall]:
    calls = calls_backwards(event.text("transcript_path"), starts_turn, MAX_BYTES)
    return (call for _, call in zip(range(MAX_CALLS), calls))


def _gaps_in_turn(event: Event, claims: dict[str, Claim], settings: Json) -> dict[str, str]:
    """The latest fitting check decides each claim."""
    own = {
        "tests": settings["test_commands"],
        "build": settings["build_commands"],
        "probe": settings["probe_commands"],
    }
    gaps: dict[str, str] = {}
    when = "in this turn"
    for step in (step for call in _calls_of_turn(event) for step in steps_of(call, event.cwd, own)):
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


def _will_wake_up(event: Event, limit: float) -> bool:
    for cron in objects_in(event.payload.get("session_crons")):
        due = cron.get("next_fire_at")
        is_soon = isinstance(due, (int, float)) and due / 1000 - time.time() <= limit
        if is_soon and _names_something(cron.get("prompt")):
            return True
    # The client rounds a wake-up up to a whole minute, and lists neither its delay nor reason.
    try:
        call = next((c for c in _calls_of_turn(event) if c.tool == "ScheduleWakeup"), None)
    except OSError:
        return False
    if call is None or call.failed or call.input.get("stop"):
        return False
    delay = call.input.get("delaySeconds")
    is_soon = isinstance(delay, (int, float)) and delay <= limit
    return is_soon and any(_names_something(call.input.get(key)) for key in ("prompt", "reason"))


def _names_something(prompt: object) -> bool:
    text = prompt.lower() if isinstance(prompt, str) else ""
    words = "".join([char if char.isalnum() else " " for char in text]).split()
    return any(word not in SAYS_NOTHING and not word.isdigit() for word in words)
