"""What the report says, as data. Its JSON has these names, and all that a merge needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """One checkout's logs."""

    repo: str
    id: str  # tells checkouts and machines apart without naming them
    first: str | None  # the times of the records counted
    last: str | None
    calls: int
    logging: bool  # whether audit-log is on
    never_fired: list[str]


@dataclass(frozen=True)
class Stops:
    rule: str
    hook: str
    denied: int
    asked: int


@dataclass(frozen=True)
class StoppedCommand:
    rule: str
    hook: str
    tool: str
    input: str
    denied: int
    asked: int
    approved: int


@dataclass(frozen=True)
class Approvals:
    rule: str
    hook: str
    asked: int
    approved: int


@dataclass(frozen=True)
class HookRuns:
    hook: str
    runs: int
    median_ms: float
    p95_ms: float
    timeouts: int
    crashes: int
    runs_by_ms: dict[float, int]  # medians cannot be merged, but these can


@dataclass(frozen=True)
class Heartbeat:
    session: str
    time: str


@dataclass(frozen=True)
class Summary:
    v: int
    since: str | None
    logging: bool  # in every source
    sources: list[Source]
    calls: int
    calls_by_tool: dict[str, int]
    calls_by_day: dict[str, int]
    calls_by_outcome: dict[str, int]
    stops: list[Stops]
    stopped_commands: list[StoppedCommand]
    approved_asks: list[Approvals]
    hooks: list[HookRuns]
    heartbeats: list[Heartbeat]
    never_fired: list[str]  # in any source
    unreadable_lines: int

    @property
    def shows_trouble(self) -> bool:
        has_failures = any(hook.timeouts or hook.crashes for hook in self.hooks)
        return has_failures or bool(self.never_fired) or not self.logging
