"""Processes on Linux, from /proc."""

from __future__ import annotations

import os
import time

from hookkit.system.hints import Callable
from hookkit.system.jobs.model import Process, Ties, find_ties


def read_table(wanted: Callable[[Ties], bool]) -> dict[int, Process]:
    pids = [int(name) for name in os.listdir("/proc") if name.isdecimal()]
    if not any(wanted(ties) for pid in pids if (ties := _ties_of(pid))):
        return {}
    table = {pid: process for pid in pids if (process := _read_process(pid))}
    # Read after the start time: if the pid is reused in between, the identity no longer fits.
    for process in table.values():
        process.ties = _ties_of(process.pid)
    return table


def cpu_seconds(process: Process) -> float:
    """From the clock that clock_getcpuclockid(3) names. /proc counts in steps of 10 ms."""
    try:
        return time.clock_gettime(~process.pid << 3 | 2)
    except OSError:
        return 0.0


def is_alive(process: Process) -> bool:
    now = _read_process(process.pid)
    return now is not None and now.identity == process.identity


def _ties_of(pid: int) -> Ties | None:
    return find_ties(_read(pid, "environ"), b"\0")


def _read_process(pid: int) -> Process | None:
    head, _, tail = _read(pid, "stat").decode(errors="replace").rpartition(")")
    fields = tail.split()
    if not fields or fields[0] in "ZX":
        return None
    return Process(pid, int(fields[1]), int(fields[2]), fields[19], head.partition("(")[2])


def _read(pid: int, name: str) -> bytes:
    """Empty for a process that has gone, or is another user's."""
    try:
        with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""
