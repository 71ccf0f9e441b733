"""Points out a session's busy leftovers after a turn, and ends its jobs with the session."""

from __future__ import annotations

import os

from hookkit.core.call import Event
from hookkit.hooks.cleanup.policy import DEFAULTS
from hookkit.hooks.cleanup.selection import jobs_of
from hookkit.system.jobs import SUPPORTED, busy_now, listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.system.jobs.model import Process

LOG_FILE = "cleanup.jsonl"
FORMAT_VERSION = 1
SECONDS_KEPT_FOR_KILLING = 2


def handle(event: Event) -> None:
    if not SUPPORTED or not event.session:
        return
    settings = event.settings(DEFAULTS)

    def find_jobs() -> list[Process]:
        return jobs_of(event.session, settings["keep"])

    jobs = find_jobs()
    if event.name == "Stop" and len(jobs) > settings["report_above"]:
        busy = busy_now(jobs, find_jobs, settings["busy_percent"])
        if len(busy) > settings["report_above"]:
            event.tell_user(
                f"cleanup: still busy from this session: {listing(busy)}. "
                "Nothing was stopped; the session's jobs are ended when it ends."
            )
    elif event.name == "SessionEnd" and jobs:
        from hookkit.hooks.cleanup.ending import end_jobs

        grace = min(settings["grace_seconds"], event.seconds_left() - SECONDS_KEPT_FOR_KILLING)
        _log(event, end_jobs(find_jobs, grace))


def _log(event: Event, fates: dict[str, list[Process]]) -> None:
    """In a file of its own: what was killed must be on record even with audit-log off."""
    from hookkit.log.lines import timestamp
    from hookkit.system import fastjson
    from hookkit.system.state import logs_folder, open_private

    line = {"v": FORMAT_VERSION, "time": timestamp(), "session": event.session}
    for fate, jobs in fates.items():
        line[fate] = [{"pid": job.pid, "name": job.name} for job in jobs]
    try:
        path = os.path.join(logs_folder(event.root), LOG_FILE)
        with open(open_private(path, os.O_WRONLY | os.O_APPEND), "wb") as file:
            file.write(fastjson.dumps(line).encode() + b"\n")
    except OSError:  # the jobs are ended all the same
        return
