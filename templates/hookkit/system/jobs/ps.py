"""Processes on macOS, from ps."""

from __future__ import annotations

import os

from hookkit.system.hints import Callable
from hookkit.system.jobs.model import Process, Ties, find_ties
from hookkit.system.process import run_program

COLUMNS = ("pid", "ppid", "pgid", "state", "time", "lstart", "command")
FIELDS_BEFORE_COMMAND = 10  # lstart takes five


def read_table(wanted: Callable[[Ties], bool]) -> dict[int, Process]:
    with_environment = _list("axeww")
    if not any(
        wanted(ties) for _, text in with_environment.values() if (ties := find_ties(text, b" "))
    ):
        return {}
    table = {}
    # ps joins the environment to the arguments. A listing without it shows where it starts.
    for pid, (process, arguments) in _list("axww").items():
        earlier, text = with_environment.get(pid, (None, b""))
        if earlier and earlier.identity == process.identity and text.startswith(arguments):
            process.ties = find_ties(text[len(arguments) :], b" ")
        table[pid] = process
    return table


def cpu_seconds(process: Process) -> float:
    return process.listed_cpu_seconds


def is_alive(process: Process) -> bool:
    listed = _list("ww", "-p", str(process.pid)).values()
    return any(now.identity == process.identity for now, _ in listed)


def seconds_in(clock_text: str) -> float:
    """Reads [days-][hours:]minutes:seconds."""
    days, _, clock = clock_text.rpartition("-")
    parts = enumerate(reversed(clock.split(":")))
    return int(days or 0) * 86400 + sum(float(part) * 60.0**place for place, part in parts)


def _list(*options: str) -> dict[int, tuple[Process, bytes]]:
    argv = ["ps", *options, *(word for column in COLUMNS for word in ("-o", f"{column}="))]
    rows = {}
    for line in run_program(argv, "/", 3, env={"LC_ALL": "C"}).stdout.splitlines():
        *fields, command = line.split(None, FIELDS_BEFORE_COMMAND) or [b""]
        if len(fields) < FIELDS_BEFORE_COMMAND or not fields[0].isdigit() or b"Z" in fields[3]:
            continue
        pid, parent, group, _, clock, *started = map(os.fsdecode, fields)
        name = os.path.basename(os.fsdecode(command.split()[0]))
        process = Process(int(pid), int(parent), int(group), " ".join(started), name)
        process.listed_cpu_seconds = seconds_in(clock)
        rows[process.pid] = process, command
    return rows
