"""What each profile adds to a Bash call under the real client, beside cc-safety-net's guard.

A call's time is the gap between two requests to the scripted model, so it covers the hooks
before and after the call. The same gap with no hooks is taken off.
"""

import itertools
import json
import os
import shlex
import shutil
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import FLOOR, PEER_COMMAND, TOOLS, Figure, seconds_of, set_up_sandbox
from scaffold.client.runner import Client
from scaffold.client.script import bash

PEER = "cc-safety-net"
TARGETS = {"minimal": None, "standard": 4, "strict": 6}
# Each kind's command, and the most that `standard` may add to it, as a share of what the peer does.
KINDS = {"reads": ("echo {}", 0.5), "writes": ("echo {0} > note{0}.txt", 0.67)}
CALLS = 20  # of each kind in a session
WARM_UP_CALLS = 3
ROUNDS = 5


def run(scratch: Path) -> Iterator[Figure]:
    projects = {name: _project(scratch / name, name) for name in ("none", *TARGETS)}
    if PEER_COMMAND:
        projects[PEER] = _project(scratch / PEER, PEER)
    client = Client(TOOLS / "client/node_modules/.bin/claude", scratch / "client-home")
    gaps: dict[tuple[str, str], list[float]] = defaultdict(list)
    floors = []
    for turn, (name, project) in itertools.product(range(ROUNDS), projects.items()):
        for kind, seconds in _seconds_per_call(client, project, turn * CALLS).items():
            gaps[name, kind] += seconds
        floors += [seconds_of(FLOOR) for _ in range(5)]
    typical = {key: statistics.median(seconds) for key, seconds in gaps.items()}
    for kind, (_, share) in KINDS.items():
        added = {name: typical[name, kind] - typical["none", kind] for name in projects}
        for profile, target in TARGETS.items():
            yield Figure(
                f"{profile}: added to a call that {kind}",
                added[profile] / statistics.median(floors),
                "x floor",
                target if kind == "reads" else None,
                detail=f"{added[profile] * 1000:.1f} ms",
            )
        if PEER in added:
            ours, theirs = added["standard"], added[PEER]
            name = f"standard against {PEER}, a call that {kind}"
            detail = f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms"
            yield Figure(name, ours / theirs, "x what it adds", share, detail=detail)


def _project(scratch: Path, name: str) -> Path:
    """All are git repos alike. Those without a profile have our hooks taken out of the settings."""
    profile = name if name in TARGETS else "minimal"
    sandbox = set_up_sandbox(scratch, f"--profile={profile}", "--stack=python")
    if name not in TARGETS:
        settings = {}
        if name == PEER:
            command = shlex.join([shutil.which(PEER_COMMAND[0]) or "", *PEER_COMMAND[1:]])
            group = {"matcher": "Bash", "hooks": [{"type": "command", "command": command}]}
            settings["hooks"] = {"PreToolUse": [group]}
        sandbox.write(".claude/settings.json", json.dumps(settings))
        sandbox.commit_all()
    return sandbox.project


def _seconds_per_call(client: Client, project: Path, first: int) -> dict[str, list[float]]:
    env = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath])}
    calls = [("reads", 0)] * WARM_UP_CALLS + [*itertools.product(KINDS, range(CALLS))]
    steps = [bash(KINDS[kind][0].format(first + number)) for kind, number in calls]
    played = client.play(project, steps, allow=["Bash"], env={**env, "SHELL": "/bin/bash"})
    hook_codes = {e.get("exit_code") for e in played.events if e.get("subtype") == "hook_response"}
    if [result.is_error for result in played.results] != [False] * len(steps) or hook_codes - {0}:
        raise RuntimeError(f"the calls did not all run cleanly in {project}: {played.stderr}")
    times = [request.at for request in played.requests if request.speaker == "main"]
    gaps: dict[str, list[float]] = defaultdict(list)
    for at in range(WARM_UP_CALLS, len(calls)):
        gaps[calls[at][0]].append(times[at + 1] - times[at])
    return gaps
