import hashlib
import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

from hookkit.testing import Sandbox
from tests.everywhere import Person
from tests.support import copy_template

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The developer's own git and hook settings must not reach the tests.
for name in [name for name in os.environ if name.startswith(("GIT_", "CLAUDE_"))]:
    if name not in ("CLAUDE_HOOKS_REQUIRE_TOOLS", "CLAUDE_HOOKS_TEST_TOOLS"):
        del os.environ[name]
os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """Renders a set-up with stock copier, once a run for each set of answers. Do not change it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def render(profile="standard", stacks=(), extra_hooks=()):
        answers = {"profile": profile, "stacks": sorted(stacks), "extra_hooks": sorted(extra_hooks)}
        folder = shared / f"rendered-{hashlib.sha1(json.dumps(answers).encode()).hexdigest()[:8]}"
        with FileLock(shared / "render.lock"):
            if not (shared / "template").exists():
                copy_template(shared / "template")
            if not folder.exists():
                data = [f"--data={key}={json.dumps(answers[key])}" for key in list(answers)[1:]]
                copier = [sys.executable, "-m", "copier", "copy", "--defaults", "--quiet"]
                arguments = [f"--data=profile={profile}", *data, shared / "template", folder]
                subprocess.run([*copier, *arguments], check=True)
        return folder

    return render


@pytest.fixture
def make_sandbox(rendered, tmp_path):
    """Makes a throwaway repo in which `fire` runs a hook's registered command."""
    return lambda *answers, **named: Sandbox(rendered(*answers, **named), tmp_path)


@pytest.fixture(scope="session")
def user_install(tmp_path_factory):
    """The ~/.claude that `init --user` makes. Do not change it."""
    first = Person(tmp_path_factory.mktemp("first"))
    first.cli("init", "--user", "--defaults")
    return first.home / ".claude"
