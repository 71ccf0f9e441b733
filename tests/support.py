"""What tests share that is not a fixture."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hookkit.agents.claude.calls import read_call
from hookkit.core.setup import Setup
from hookkit.policy.tables import Policy

CHECKOUT = Path(__file__).resolve().parents[1]
TOOLS = Path(os.environ.get("CLAUDE_HOOKS_TEST_TOOLS", CHECKOUT / ".tools"))
CLI = Path(sys.executable).with_name("claude-hooks")
PYTHON_VERSIONS = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]


def unavailable(reason):
    """Skip the test, except under .ci/run, which installs everything and allows no skip."""
    if os.environ.get("CLAUDE_HOOKS_REQUIRE_TOOLS"):
        pytest.fail(reason)
    pytest.skip(reason)


def find_python(version):
    """An interpreter from .ci/run, pyenv or PATH. This one stands in for its own version."""
    if version == "{}.{}".format(*sys.version_info):
        return sys.executable
    candidates = [
        TOOLS / f"python{version}/bin/python",
        *Path.home().glob(f".pyenv/versions/{version}.*/bin/python"),
        shutil.which(f"python{version}"),
    ]
    for python in filter(None, candidates):
        if (
            os.path.exists(python)
            and not subprocess.run([python, "-c", ""], check=False).returncode
        ):
            return str(python)
    return unavailable(f"Python {version} is not installed")


def run_cli(*args, cwd=None, env=None, stdin=""):
    """Run the installed command."""
    return subprocess.run(
        [CLI, *map(str, args)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def git(folder, *args):
    argv = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *map(str, args)]
    return subprocess.run(argv, cwd=folder, check=True, capture_output=True, text=True).stdout


def copy_template(destination):
    """The template as it is in the working tree, outside git."""
    for folder in ("templates", "profiles"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(CHECKOUT / folder, destination / folder, ignore=ignore)
    shutil.copy(CHECKOUT / "copier.yml", destination)
    return destination


def call_for(hook, root, payload, policy=None):
    """For tests with too many cases to start a process for each."""
    call = read_call(payload, Setup(str(root)))
    call.begin(hook, 20)
    call.policy = Policy(policy)
    return call


def captured_payload(name):
    """A payload that Claude Code 2.1.358 really sent."""
    return json.loads((CHECKOUT / f"tests/payloads/{name}.json").read_bytes())
