import pytest

from hookkit.testing.jobs import StandInClient, namespace_command
from hookkit.testing.transcripts import Transcript
from tests.support import unavailable

OPT_IN = ["auto-approve", "cleanup", "compact-notes", "notify", "package-check"]


@pytest.fixture
def sandbox(make_sandbox):
    return make_sandbox("strict", ["javascript", "python"], OPT_IN)


@pytest.fixture
def transcript(sandbox):
    return Transcript(sandbox)


@pytest.fixture
def client(sandbox):
    """Its jobs and the hooks run in a PID namespace, where they can see nothing else."""
    if not namespace_command():
        unavailable("no PID namespace can be made here")
    stand_in = StandInClient(sandbox)
    yield stand_in
    stand_in.close()


@pytest.fixture
def fake_program(sandbox):
    """Puts a shell script first on the hooks' PATH."""

    def install(name, script):
        path = sandbox.write(f"../bin/{name}", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        sandbox.env["PATH"] = f"{path.parent.resolve()}:{sandbox.env['PATH']}"

    return install
