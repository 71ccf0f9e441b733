"""The processes that Claude Code sessions have started, on Linux and macOS.

A job started with `&` is reparented, so the process tree does not say whose it is. The ids
that the client puts in its environment do.
"""

from __future__ import annotations

import os
import sys
import time

if sys.platform == "linux":
    from hookkit.system.jobs import procfs as system
else:
    from hookkit.system.jobs import ps as system
from hookkit.system.hints import Callable, Iterator
from hookkit.system.jobs.model import Process, Ties

Table = dict[int, Process]
SUPPORTED = sys.platform in ("linux", "darwin")
SAMPLE_SECONDS = 0.25
MAX_LISTED = 8


def process_table(wanted: Callable[[Ties], bool]) -> Table:
    """Every live process, or none when no process has the wanted ties."""
    table = system.read_table(wanted)
    for process in table.values():
        # `env -i` and servers that rewrite their title lose the ids, but not their parent.
        if process.ties is None:
            process.ties = next((p.ties for p in lineage(process, table) if p.ties), None)
    return table


def lineage(process: Process, table: Table) -> Iterator[Process]:
    """The process, its parent, and so on up."""
    seen = set()
    current: Process | None = process
    while current is not None and current.pid not in seen:
        yield current
        seen.add(current.pid)
        current = table.get(current.parent)


def own_client() -> int:
    """The pid of the client that started this hook, or 0 when it does not say."""
    pid = os.environ.get("CLAUDE_PID", "")
    return int(pid) if pid.isdecimal() else 0


def never_jobs(table: Table) -> set[int]:
    """The pids of all clients, and of this hook and what started it."""
    clients = {process.ties.client for process in table.values() if process.ties}
    above = lineage(table[os.getpid()], table) if os.getpid() in table else ()
    return {own_client(), *clients, *(process.pid for process in above)}


def busy_now(
    before: list[Process], look_again: Callable[[], list[Process]], percent: float
) -> list[Process]:
    """Those that use at least `percent` of a core over the next moment, the busiest first."""
    started = time.monotonic()
    used = {process.identity: system.cpu_seconds(process) for process in before}
    time.sleep(SAMPLE_SECONDS)
    after = look_again()
    for process in after:
        spent = system.cpu_seconds(process) - used.get(process.identity, 0)
        process.cpu_percent = 100 * spent / (time.monotonic() - started)
    busy = [process for process in after if process.cpu_percent >= percent]
    return sorted(busy, key=lambda process: -process.cpu_percent)


def listing(processes: list[Process]) -> str:
    """By name alone: arguments may hold secrets."""
    shown = [f"{p.name} (pid {p.pid}, {p.cpu_percent:.0f}% CPU)" for p in processes[:MAX_LISTED]]
    more = [f"{len(processes) - MAX_LISTED} more"] if len(processes) > MAX_LISTED else []
    return ", ".join(shown + more)
