"""What each profile adds to a harmless Bash call under the real client.

A call's time is the gap between two requests to the scripted model, so it covers the hooks
before and after the call. The same gap with no hooks is taken off.
"""

import itertools
import os
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import FLOOR, TOOLS, Figure, seconds_of, set_up_sandbox
from scaffold.client.runner import Client
from scaffold.client.script import bash

TARGETS = {"minimal": None, "standard": 4, "strict": 6}
CALLS = 25
WARM_UP_CALLS = 3
ROUNDS = 5


def run(scratch: Path) -> Iterator[Figure]:
    projects = {"none": scratch / "bare"}
    projects["none"].mkdir()
    for profile in TARGETS:
        flags = (f"--profile={profile}", "--stack=python")
        projects[profile] = set_up_sandbox(scratch / profile, *flags).project
    client = Client(TOOLS / "client/node_modules/.bin/claude", scratch / "client-home")
    gaps: dict[str, list[float]] = {name: [] for name in projects}
    floors = []
    for _, (name, project) in itertools.product(range(ROUNDS), projects.items()):
        gaps[name] += _seconds_per_call(client, project)
        floors += [seconds_of(FLOOR) for _ in range(5)]
    for profile, target in TARGETS.items():
        added = statistics.median(gaps[profile]) - statistics.median(gaps["none"])
        ratio, detail = added / statistics.median(floors), f"{added * 1000:.1f} ms"
        yield Figure(f"{profile}: added to a Bash call", ratio, "x floor", target, detail=detail)


def _seconds_per_call(client: Client, project: Path) -> list[float]:
    env = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath])}
    steps = [bash(f"echo {number}") for number in range(CALLS)]
    played = client.play(project, steps, allow=["Bash"], env={**env, "SHELL": "/bin/bash"})
    hook_codes = {e.get("exit_code") for e in played.events if e.get("subtype") == "hook_response"}
    if [result.is_error for result in played.results] != [False] * CALLS or hook_codes - {0}:
        raise RuntimeError(f"the calls did not all run cleanly in {project}: {played.stderr}")
    times = [request.at for request in played.requests if request.speaker == "main"]
    return [later - earlier for earlier, later in itertools.pairwise(times[WARM_UP_CALLS:])]
