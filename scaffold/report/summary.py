"""What the report says, as data."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from hookkit.agents.claude.registration import registered_in
from hookkit.hooks.heartbeat.main import HEARTBEAT_FILE
from hookkit.system.state import logs_path, read_json
from scaffold.repo import Repo
from scaffold.report.tally import STEPS_PER_MS, Tally

HEARTBEATS_SHOWN = 5


@dataclass(frozen=True)
class Stops:
    rule: str
    hook: str
    denied: int
    asked: int


@dataclass(frozen=True)
class HookRuns:
    hook: str
    runs: int
    median_ms: float
    p95_ms: float
    timeouts: int
    crashes: int


@dataclass(frozen=True)
class Heartbeat:
    session: str
    time: str


@dataclass(frozen=True)
class Summary:
    since: str | None
    logging: bool  # whether audit-log is on
    calls: int
    calls_by_tool: dict[str, int]
    calls_by_day: dict[str, int]
    calls_by_outcome: dict[str, int]
    stops: list[Stops]
    hooks: list[HookRuns]
    heartbeats: list[Heartbeat]
    never_fired: list[str]
    unreadable_lines: int

    @property
    def shows_trouble(self) -> bool:
        has_failures = any(hook.timeouts or hook.crashes for hook in self.hooks)
        return has_failures or bool(self.never_fired) or not self.logging


def summarise(repo: Repo, since: str) -> Summary:
    logs = Path(logs_path(str(repo.root)))
    tally = Tally(since)
    tally.add_folder(logs)
    by_day, by_tool, by_outcome = (_calls_by(part, tally) for part in range(3))
    custom_hooks = {
        hook for entry in registered_in(str(repo.root)) if entry.is_custom for hook in entry.hooks
    }
    is_logging = "audit-log" in repo.hooks
    return Summary(
        since=since or None,
        logging=is_logging,
        calls=by_tool.total(),
        calls_by_tool=dict(by_tool.most_common()),
        calls_by_day=dict(sorted(by_day.items())),
        calls_by_outcome=dict(by_outcome.most_common()),
        stops=_stops(tally),
        hooks=[_runs(hook, tally) for hook in sorted(tally.times, key=str)],
        heartbeats=_heartbeats(read_json(str(logs / HEARTBEAT_FILE)).get("sessions")),
        never_fired=sorted({*repo.hooks, *custom_hooks} - set(tally.times)) if is_logging else [],
        unreadable_lines=tally.unreadable,
    )


def _calls_by(part: int, tally: Tally) -> Counter[str]:
    counts: Counter[str] = Counter()
    for key, count in tally.calls.items():
        counts[str(key[part])] += count
    return counts


def _stops(tally: Tally) -> list[Stops]:
    stops = [
        Stops(str(rule), str(hook), tally.stops[hook, rule, "deny"], tally.stops[hook, rule, "ask"])
        for hook, rule in {key[:2] for key in tally.stops}
    ]
    return sorted(stops, key=lambda stop: (-stop.denied - stop.asked, stop.rule))


def _runs(hook: str, tally: Tally) -> HookRuns:
    times = tally.times[hook]
    timeouts = tally.failures[hook, "timeout"]
    crashes = tally.failures[hook, "crash"] + tally.failures[hook, "bad-input"]
    median, p95 = _percentile(times, 50), _percentile(times, 95)
    return HookRuns(str(hook), times.total(), median, p95, timeouts, crashes)


def _percentile(times: Counter[int], percent: int) -> float:
    """The shortest time, in ms, that this share of the runs did not exceed."""
    steps, wanted = sorted(times), times.total() * percent / 100
    running_totals = zip(steps, accumulate(times[step] for step in steps), strict=True)
    return next(step for step, runs in running_totals if runs >= wanted) / STEPS_PER_MS


def _heartbeats(sessions: object) -> list[Heartbeat]:
    known = sessions.items() if isinstance(sessions, dict) else ()
    beats = [Heartbeat(session, time) for session, time in known if isinstance(time, str)]
    return sorted(beats, key=lambda beat: beat.time, reverse=True)[:HEARTBEATS_SHOWN]
