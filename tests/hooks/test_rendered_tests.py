"""The test files that a repo gets: they pass, and they fail when their hook is dead."""

import json
import shutil
import subprocess
import sys

import pytest

from hookkit.agents.claude.registration import Registration
from scaffold.template.catalogue import Catalogue
from tests.support import PYTHON_VERSIONS, find_python

MANAGED = ".claude/hooks/managed"
CATALOGUE = Catalogue()
EVERYTHING = ("strict", list(CATALOGUE.stacks), list(CATALOGUE.hooks))


def run_unittest(python, repo, *args):
    argv = [python, "-B", "-m", "unittest", *(args or ("discover", "-s", MANAGED))]
    return subprocess.run(argv, cwd=repo, capture_output=True, text=True, check=False)


def contents(repo):
    files = [path for path in repo.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("version", [PYTHON_VERSIONS[0], PYTHON_VERSIONS[-1]])
@pytest.mark.parametrize(
    "answers", [("minimal",), ("standard", ["python"]), EVERYTHING], ids=lambda answers: answers[0]
)
def test_they_pass_and_leave_the_repo_untouched(rendered, tmp_path, answers, version):
    python = find_python(version)
    repo = shutil.copytree(rendered(*answers), tmp_path / "repo")
    before = contents(repo)
    done = run_unittest(python, repo)
    assert done.returncode == 0, done.stderr
    assert "Ran 0 tests" not in done.stderr
    assert contents(repo) == before


def test_pytest_runs_them_too(rendered):
    argv = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", MANAGED]
    done = subprocess.run(
        argv, cwd=rendered("minimal"), capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout


def unregister(repo, hook):
    path = repo / ".claude/settings.json"
    settings = json.loads(path.read_bytes())
    for groups in settings["hooks"].values():
        for group in groups:
            group["hooks"] = [
                h for h in group["hooks"] if hook not in Registration("", "", h).hooks
            ]
    path.write_text(json.dumps(settings))


def make_inert(repo, hook):
    main = repo / MANAGED / f"{hook.replace('-', '_')}.py"
    main.write_text(main.read_text() + "\n\ndef handle(event):\n    return None\n")


@pytest.mark.parametrize("kill", [unregister, make_inert])
@pytest.mark.parametrize("hook", CATALOGUE.hooks)
def test_they_fail_when_the_hook_is_dead(rendered, tmp_path, hook, kill):
    repo = shutil.copytree(rendered(*EVERYTHING), tmp_path / "repo")
    kill(repo, hook)
    tests = "test_" + hook.replace("-", "_")
    done = run_unittest(sys.executable, repo / MANAGED, "--failfast", tests)
    assert "FAILED" in done.stderr
    assert "ImportError" not in done.stderr


def test_an_entry_script_runs_on_its_own(make_sandbox):
    sandbox = make_sandbox()
    call = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": "cat .env"})
    answer = sandbox.run(f"{MANAGED}/guard.py", json.dumps(call).encode())
    assert (answer.decision, answer.code) == ("deny", 2)


def test_a_teams_helper_is_not_hidden_by_our_script_of_that_name(make_sandbox):
    sandbox = make_sandbox()
    sandbox.write(".claude/hooks/mine/context.py", "WHOSE = 'theirs'")
    test = sandbox.write(
        ".claude/hooks/mine/test_mine.py",
        f"import sys; sys.path.insert(0, {str(sandbox.project / MANAGED)!r})\n"
        "from hookkit.testing import HookTest\nimport context; print(context.WHOSE)",
    )
    assert subprocess.check_output([sys.executable, test], text=True) == "theirs\n"
