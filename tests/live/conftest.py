"""Tests in this folder drive the real client, in network and PID namespaces of its own.

So `cpu-budget` and `cleanup` never see the sessions of whoever runs the tests.
"""

import os
import sys
from pathlib import Path

import pytest

from scaffold.client.isolation import can_isolate
from scaffold.client.runner import Client
from tests.support import TOOLS, unavailable

ORDINARY_USER = 1000


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.live)


@pytest.fixture(scope="session")
def claude():
    """The path of the client. Never the one on PATH, which may be the developer's own."""
    executable = TOOLS / "client/node_modules/.bin/claude"
    if not executable.exists():
        unavailable(f"there is no Claude Code at {executable}: .ci/run installs it")
    if not can_isolate():
        unavailable("the client runs only in a network namespace, and unshare cannot make one")
    return executable


@pytest.fixture
def play(claude):
    """`play(sandbox, *steps, **options)` gives a `Run`. The options are those of a `Job`."""

    def play(sandbox, *steps, cwd=None, env=None, own_pids=True, executable=claude, **options):
        is_refused_to_root = options.get("mode") == "bypassPermissions" and os.geteuid() == 0
        uid = options.pop("uid", ORDINARY_USER if is_refused_to_root else None)
        if not can_isolate(own_pids=own_pids, uid=uid):
            unavailable("unshare cannot make a user or PID namespace")
        options.setdefault("allow", ["Bash", "Read", "Write", "Edit", "Agent"])
        path = os.pathsep.join([str(Path(sys.executable).parent), "/usr/local/bin", os.defpath])
        env = {"PATH": path, "SHELL": "/bin/bash", "GIT_CONFIG_NOSYSTEM": "1", **(env or {})}
        client = Client(executable, sandbox.home)
        run = client.play(
            cwd or sandbox.project, steps, env=env, uid=uid, own_pids=own_pids, **options
        )
        assert run.requests or run.returncode == 0, run.stderr
        return run

    return play
