"""Points out a session's busy leftovers after a turn, and ends its jobs with the session."""

from __future__ import annotations

import os

from hookkit.core.call import SESSION_END, TURN_END, Call
from hookkit.hooks.cleanup.policy import Settings
from hookkit.hooks.cleanup.selection import jobs_of
from hookkit.log.lines import append_line, timestamp
from hookkit.system.jobs import SUPPORTED, busy_now, listing
from hookkit.system.jobs.model import Process
from hookkit.system.state import logs_folder

LOG_FILE = "cleanup.jsonl"
FORMAT_VERSION = 1
SECONDS_KEPT_FOR_KILLING = 2


def handle(call: Call) -> None:
    if not SUPPORTED or not call.session:
        return
    settings = call.settings(Settings)

    def find_jobs() -> list[Process]:
        return jobs_of(call.session, settings.keep)

    jobs = find_jobs()
    if call.event == TURN_END and len(jobs) > settings.report_above:
        busy = busy_now(jobs, find_jobs, settings.busy_percent)
        if len(busy) > settings.report_above:
            call.tell_user(
                f"cleanup: still busy from this session: {listing(busy)}. "
                "Nothing was stopped; the session's jobs are ended when it ends."
            )
    elif call.event == SESSION_END and jobs:
        from hookkit.hooks.cleanup.ending import end_jobs

        grace = min(settings.grace_seconds, call.seconds_left() - SECONDS_KEPT_FOR_KILLING)
        _log(call, end_jobs(find_jobs, grace))


def _log(call: Call, fates: dict[str, list[Process]]) -> None:
    """In a file of its own: what was killed must be on record even with audit-log off."""
    line = {"v": FORMAT_VERSION, "time": timestamp(), "session": call.session}
    for fate, jobs in fates.items():
        line[fate] = [{"pid": job.pid, "name": job.name} for job in jobs]
    try:
        append_line(os.path.join(logs_folder(call.root), LOG_FILE), line)
    except OSError:  # the jobs are ended all the same
        return
