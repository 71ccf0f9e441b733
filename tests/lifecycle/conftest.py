import sys
from types import ModuleType

import pytest
from jinja2 import Environment

from hookkit.testing.jobs import StandInClient, namespace_command
from hookkit.testing.transcripts import Transcript
from scaffold import TEMPLATE_ROOT
from scaffold.template.catalogue import Catalogue
from tests.support import unavailable

OPT_IN = ["auto-approve", "cleanup", "compact-notes", "notify", "package-check"]


@pytest.fixture(autouse=True, scope="session")
def stack_data():
    """It exists only once rendered, and some tests call a hook in this process."""
    source = (TEMPLATE_ROOT / "templates/hookkit/toolchain/stack_data.py.jinja").read_text()
    jinja = Environment(extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"])
    module = ModuleType("hookkit.toolchain.stack_data")
    stacks = list(Catalogue().stacks.values())
    exec(jinja.from_string(source).render(stack_catalogue=stacks, stacks=[]), vars(module))
    sys.modules[module.__name__] = module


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
