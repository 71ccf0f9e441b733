"""The host repo's own checks stay green, and leave our files alone."""

import subprocess
import sys

import pytest
import yaml

from scaffold.template.catalogue import Catalogue
from tests.install.toy import snapshot, write
from tests.support import TOOLS, run_cli, unavailable

pytestmark = pytest.mark.tools


def tool(path):
    if not (TOOLS / path).exists():
        unavailable(f"there is no {TOOLS / path}: .ci/run installs it")
    return TOOLS / path


def passes(folder, *argv):
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def host(tmp_path):
    write(tmp_path, "web/package.json", "{}\n")
    write(tmp_path, "pyproject.toml", '[tool.ruff]\nline-length = 60\nlint.select = ["ALL"]\n')
    every_hook = ",".join(Catalogue().hooks)
    assert (
        run_cli("init", tmp_path, "--defaults", "--workflow", "--with", every_hook).returncode == 0
    )
    write(tmp_path, ".claude/hooks.lock.json", '{\n "policy": {"a": [\n1]}}')
    return tmp_path


@pytest.mark.parametrize(
    "config", ["{}", "useTabs: true\ntabWidth: 8\nsingleQuote: true\nprintWidth: 30"]
)
def test_prettier(host, config):
    write(host, ".prettierrc", f"{config}\n")
    passes(host, tool("stacks/node/node_modules/.bin/prettier"), "--check", ".")


def test_ruff_and_pytest(host):
    before = snapshot(host)
    files = [str(path) for path in host.rglob("*.py")]  # as pre-commit passes them
    for targets in (["."], files):
        for job in (["check", "--fix"], ["format"]):
            passes(host, sys.executable, "-m", "ruff", *job, "--no-cache", *targets)
    assert snapshot(host) == before
    write(host, "test_host.py", "def test_it():\n    assert True\n")
    assert "1 passed" in passes(host, sys.executable, "-m", "pytest")


def test_the_workflow_is_valid_and_its_test_step_fails_for_a_dead_hook(empty):
    run_cli("init", empty, "--defaults", "--workflow", "--profile", "minimal")
    shellcheck = tool("stacks/native/bin/shellcheck")
    passes(empty, tool("actionlint/bin/actionlint"), f"-shellcheck={shellcheck}")
    workflow = yaml.safe_load((empty / ".github/workflows/claude-hooks.yml").read_bytes())
    step = ["bash", "-eo", "pipefail", "-c", workflow["jobs"]["test"]["steps"][-1]["run"]]
    passes(empty, *step)
    write(empty, ".claude/settings.json", "{}")
    assert subprocess.run(step, cwd=empty, capture_output=True, check=False).returncode == 1
