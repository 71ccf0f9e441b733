"""Counting log records, in memory that does not grow with their number."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from scaffold.jsonl import line_batches, parse_batch

LOG_NAME = re.compile(r"(calls|hooks)(?:\.(\d+))?\.jsonl")
LONGEST_RECORD_BYTES = 1024 * 1024
STEPS_PER_MS = 10
STOPPED_CALLS_REMEMBERED = 10_000


class Tally:
    def __init__(self, since: str) -> None:
        self.since = since
        self.unreadable = 0
        self.calls: Counter[tuple[str, str, str]] = Counter()  # by day, tool and outcome
        self.stops: Counter[tuple[str, str, str]] = Counter()  # by hook, rule and decision
        self.failures: Counter[tuple[str, str]] = Counter()  # by hook and kind
        self.times: defaultdict[str, Counter[int]] = defaultdict(Counter)  # by hook, in steps
        self._stopped_calls: set[str] = set()

    def add_folder(self, logs: Path) -> None:
        for path in _oldest_first(logs):
            with contextlib.suppress(FileNotFoundError):  # it has just been rotated
                for batch in line_batches(path, LONGEST_RECORD_BYTES):
                    self.add(parse_batch(batch))

    def add(self, records: Iterable[Any]) -> None:
        # One flat loop, because a call for each record would cost as much as parsing it.
        since, times, calls, stopped = self.since, self.times, self.calls, self._stopped_calls
        for record in records:
            try:
                if (time := record["time"]) < since:
                    continue
                steps, hook = round(record["hook_ms"] * STEPS_PER_MS), record["hook"]
                # A call that was asked about and then ran, or that two hooks stopped, is one call.
                if "tool" in record and record.get("call") not in stopped:
                    calls[time[:10], record["tool"], record["outcome"]] += 1
                if record["decision"] != "pass":
                    self._add_objection(record)
                times[hook][steps] += 1
            except (TypeError, KeyError, ValueError, OverflowError):
                self.unreadable += 1

    def _add_objection(self, record: dict[str, Any]) -> None:
        hook, decision = record["hook"], record["decision"]
        if "failure" in record:
            self.failures[hook, record["failure"]] += 1
        if decision in ("deny", "ask"):
            self.stops[hook, record.get("rule") or hook, decision] += 1
            if call := record.get("call"):
                if len(self._stopped_calls) == STOPPED_CALLS_REMEMBERED:
                    self._stopped_calls.clear()
                self._stopped_calls.add(call)


def _oldest_first(logs: Path) -> list[Path]:
    ages = {
        path: int(name[2] or 0)
        for path in logs.glob("*.jsonl")
        if (name := LOG_NAME.fullmatch(path.name)) and path.is_file()
    }
    return sorted(ages, key=ages.__getitem__, reverse=True)
