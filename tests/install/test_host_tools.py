"""The host repo's own checks stay green, and leave our files alone."""

import json
import shutil
import subprocess

import pytest
import yaml

from scaffold.install.editor_stubs import stub_files
from scaffold.template.catalogue import Catalogue
from scaffold.template.runtime import RUNTIME
from tests.install.toy import commit, write
from tests.support import TOOLS, git, run_cli, unavailable

pytestmark = pytest.mark.tools


def tool(path):
    if not (TOOLS / path).exists():
        unavailable(f"there is no {TOOLS / path}: .ci/run installs it")
    return TOOLS / path


def passes(folder, *argv):
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["minimal", "strict"])
def set_up(request, tmp_path_factory):
    """The strict one has every hook, a package, and the stubs for a team's own hook."""
    folder = tmp_path_factory.mktemp("host")
    flags = ["--profile", request.param]
    if request.param == "strict":
        write(folder, "web/package.json", "{}\n")
        flags += ["--workflow", "--with", ",".join(Catalogue().hooks)]
    git(folder, "init", "-q")
    assert run_cli("init", folder, "--defaults", *flags).returncode == 0
    if request.param == "strict":
        for name, data in stub_files((folder / RUNTIME).read_bytes()).items():
            write(folder, name, data)
        assert run_cli("protect", "migrations/", cwd=folder).returncode == 0
    write(folder, "test_host.py", "def test_it():\n    assert True\n")
    write(folder, "eslint.config.mjs", "export default [{}];\n")
    return commit(folder)


@pytest.fixture
def host(set_up, tmp_path):
    return shutil.copytree(set_up, tmp_path / "host")


def named(folder, *suffixes):
    """As pre-commit passes them."""
    return [name for name in git(folder, "ls-files").splitlines() if name.endswith(suffixes)]


@pytest.mark.parametrize(
    "command", ["black --check", "flake8", "ruff check", "ruff format --check", "mypy"]
)
def test_python_tools(host, command):
    program, *options = command.split()
    for targets in (["."], named(host, ".py", ".pyi")):
        passes(host, tool(f"stacks/python/bin/{program}"), *options, *targets)


def test_pytest_finds_only_the_hosts_tests(host):
    assert "1 passed" in passes(host, tool("stacks/python/bin/pytest"))


@pytest.mark.parametrize("command", ["prettier --check", "biome check", "eslint"])
def test_javascript_tools(host, command):
    program, *options = command.split()
    files = named(host, ".mjs") if program == "eslint" else named(host, ".json", ".yml", ".mjs")
    for targets in (["."], files):
        passes(host, tool(f"stacks/node/node_modules/.bin/{program}"), *options, *targets)


def test_detect_secrets(host):
    found = json.loads(passes(host, tool("stacks/python/bin/detect-secrets"), "scan"))["results"]
    assert {
        (host / name).read_text().splitlines()[secret["line_number"] - 1]
        for name, secrets in found.items()
        for secret in secrets
    } == set()


@pytest.mark.parametrize("set_up", ["strict"], indirect=True)
def test_the_hosts_own_styles_leave_our_files_alone(host):
    write(host, "ruff.toml", 'line-length = 60\nlint.select = ["ALL"]\n')
    write(host, ".prettierrc", "useTabs: true\ntabWidth: 8\nsingleQuote: true\nprintWidth: 30\n")
    (host / "eslint.config.mjs").unlink()
    passes(host, tool("stacks/node/node_modules/.bin/prettier"), "--check", ".")
    (host / "test_host.py").unlink()
    for job in (["check"], ["format", "--check"]):
        passes(host, tool("stacks/python/bin/ruff"), *job, ".")


@pytest.mark.parametrize("set_up", ["strict"], indirect=True)
def test_a_type_checker_knows_the_api(host):
    code = "from hookkit.api import Event, deny\ndef handle(event: Event) -> None:\n"
    write(host, "hook.py", code + "    reveal_type(event.cwd)\n    reveal_type(deny)\n")
    write(host, "mypy.ini", "[mypy]\nmypy_path = .claude/hooks\n")
    said = passes(host, tool("stacks/python/bin/mypy"), "hook.py")
    assert 'str"' in said
    assert "Reply" in said


def test_the_workflow_is_valid_and_its_test_step_fails_for_a_dead_hook(empty):
    run_cli("init", empty, "--defaults", "--workflow", "--profile", "minimal")
    shellcheck = tool("stacks/native/bin/shellcheck")
    passes(empty, tool("actionlint/bin/actionlint"), f"-shellcheck={shellcheck}")
    workflow = yaml.safe_load((empty / ".github/workflows/claude-hooks.yml").read_bytes())
    step = ["bash", "-eo", "pipefail", "-c", workflow["jobs"]["test"]["steps"][-1]["run"]]
    passes(empty, *step)
    write(empty, ".claude/settings.json", "{}")
    assert subprocess.run(step, cwd=empty, capture_output=True, check=False).returncode == 1
