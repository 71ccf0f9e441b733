"""The report, for a terminal."""

from collections.abc import Sequence

from scaffold.report.summary import Summary
from scaffold.terminal import console, count, print_table, say

BAR_WIDTH = 30
LABEL_WIDTH = 60
MOST_ROWS = 31


def show(summary: Summary) -> None:
    period = f" since {_moment(summary.since)} UTC" if summary.since else ""
    outcomes = [f"{count:,} {_label(name)}" for name, count in summary.calls_by_outcome.items()]
    listing = f": {', '.join(outcomes[:MOST_ROWS])}" if outcomes else "."
    say(f"{count(summary.calls, 'tool call')}{period}{listing}", "bold")
    if not summary.logging:
        say("audit-log is off, so nothing is logged. Run: claude-hooks enable audit-log", "yellow")
    _chart("Calls by tool", list(summary.calls_by_tool.items()))
    _chart("Calls by day (UTC)", list(reversed(summary.calls_by_day.items())))
    _table(
        ["Stops by rule", "Hook", "Denied", "Asked"],
        [(stop.rule, stop.hook, stop.denied, stop.asked) for stop in summary.stops],
    )
    _table(
        ["Hook", "Runs", "Median ms", "p95 ms", "Timeouts", "Crashes"],
        [(h.hook, h.runs, h.median_ms, h.p95_ms, h.timeouts, h.crashes) for h in summary.hooks],
    )
    _table(
        ["Last heartbeats (UTC)", "Session"],
        [(_moment(beat.time), beat.session) for beat in summary.heartbeats],
    )
    if summary.never_fired:
        say(f"\nOn, but never fired: {', '.join(map(_label, summary.never_fired))}", "yellow")
        say("Either their event has not happened, or they are dead. Run: claude-hooks verify")
    if summary.unreadable_lines:
        say(f"\nUnreadable lines skipped: {summary.unreadable_lines:,}", "yellow")


def _chart(title: str, counts: Sequence[tuple[str, int]]) -> None:
    block = "#" if console().options.ascii_only else "█"
    most = max((count for _, count in counts), default=1)
    rows = [(name, n, block * max(1, round(BAR_WIDTH * n / most))) for name, n in counts]
    _table([title, "Calls", ""], rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        say()
        print_table(headings, [[_cell(value) for value in row] for row in rows[:MOST_ROWS]])
    if len(rows) > MOST_ROWS:
        say(f"and {len(rows) - MOST_ROWS:,} more, which --json lists", "dim")


def _cell(value: object) -> str:
    return _label(value) if isinstance(value, str) else f"{value:,}"


def _label(text: str) -> str:
    """On one line, so that logged text cannot pass for a row of its own."""
    line = " ".join(text.split())
    return line if len(line) <= LABEL_WIDTH else line[: LABEL_WIDTH - 3] + "..."


def _moment(time: str) -> str:
    return time[:19].replace("T", " ")
