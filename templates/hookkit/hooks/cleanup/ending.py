"""TERM, a wait, then KILL."""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Callable

from hookkit.system.jobs import system
from hookkit.system.jobs.model import Process

POLL_SECONDS = 0.03
KILL_SECONDS = 1.0


def end_jobs(find_jobs: Callable[[], list[Process]], grace: float) -> dict[str, list[Process]]:
    """Sorts the jobs by what became of them. Each look also finds those forked meanwhile."""
    last_signal: dict[tuple[int, str], tuple[Process, int]] = {}
    for number, seconds in ((signal.SIGTERM, grace), (signal.SIGKILL, KILL_SECONDS)):
        deadline = time.monotonic() + seconds
        while True:
            # A child that has lost its ids is no longer found once its parent has died.
            known = [job for job, _ in last_signal.values() if system.is_alive(job)]
            jobs = {job.identity: job for job in [*known, *find_jobs()]}
            for identity, job in jobs.items():
                if last_signal.get(identity, (job, 0))[1] != number:
                    _send(job, number)
                    last_signal[identity] = job, number
            if not jobs or time.monotonic() >= deadline:
                break
            time.sleep(POLL_SECONDS)
    fates: dict[str, list[Process]] = {"terminated": [], "killed": [], "survived": []}
    for job, last in last_signal.values():
        fate = "terminated" if last == signal.SIGTERM else "killed"
        fates["survived" if system.is_alive(job) else fate].append(job)
    return fates


def _send(job: Process, number: int) -> None:
    try:
        handle = os.pidfd_open(job.pid)  # unlike a pid, it cannot come to mean another process
    except (AttributeError, OSError):  # macOS, Linux before 5.3, or the job has gone
        handle = None
    try:
        if not system.is_alive(job):
            return
        if handle is None:
            os.kill(job.pid, number)
        else:
            signal.pidfd_send_signal(handle, number)
    except OSError:  # it has gone, or may not be signalled; the next look tells which
        return
    finally:
        if handle is not None:
            os.close(handle)
