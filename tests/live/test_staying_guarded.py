"""The work tree changes under a running client, which reloads its settings within seconds."""

import json
import sys
from types import SimpleNamespace

import pytest

from scaffold.client.script import bash
from tests.install.toy import commit, write
from tests.support import git, run_cli

SETTINGS = ".claude/settings.json"
RELOAD = "sleep 6"
DANGER = "rm -r ~/canary"
THEIRS = [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}]


def set_up(home, profile="minimal"):
    project = home.resolve() / "my repo"
    write(project, "web/package.json", "{}")
    git(project, "init", "-q", "-b", "main")
    commit(project)
    git(project, "branch", "old")
    assert run_cli("init", project, "--defaults", "--profile", profile).returncode == 0
    canary = write(project.parent, "canary/file", "")
    return SimpleNamespace(home=project.parent, project=project, canary=canary)


def edited(repo, **changes):
    """Puts changed settings in ~/new.json."""
    settings = json.loads((repo.project / SETTINGS).read_text())
    settings["hooks"] |= changes.pop("hooks", {})
    write(repo.home, "new.json", json.dumps(settings | changes))
    return f"cp ~/new.json {SETTINGS}"


def old_branch(repo):
    commit(repo.project)
    return "git switch -q old"


def conflict(repo):
    commit(repo.project)
    original = (repo.project / SETTINGS).read_text()
    for branch in ("theirs", "ours"):
        git(repo.project, "switch", "-qc", branch, "main")
        write(repo.project, SETTINGS, original.replace("{", f'{{"model": "{branch}",', 1))
        commit(repo.project)
    return "git -c user.name=test -c user.email=test@example.com merge theirs; true"


ACCIDENTS = {
    "old branch": (old_branch, "launch.sh is missing"),
    "stash": (
        lambda repo: "git -c user.name=t -c user.email=t@example.com stash -qu",
        "launch.sh is missing",
    ),
    "conflict": (conflict, "settings.json has a merge conflict"),
    "installer": (lambda r: edited(r, hooks={"PreToolUse": THEIRS}), "lost the handlers of guard"),
    "wrong type": (lambda repo: edited(repo, env=[]), 'invalid value in "env"'),
}


@pytest.fixture
def play_after(play):
    """Plays the steps after the person has run a command in another terminal, mid-session."""

    def play_after(repo, command, *steps):
        person = f"until [ -e ~/go ]; do sleep 0.1; done; {command}; touch ~/done"
        wait = bash("touch ~/go; until [ -e ~/done ]; do sleep 0.1; done")
        return play(repo, wait, *steps, beforehand=f"({person}) >~/person.log 2>&1 &")

    return play_after


def notices(run):
    outputs = [e.get("stdout") for e in run.events if e.get("subtype") == "hook_response"]
    said = [json.loads(text).get("systemMessage") for text in outputs if text]
    return [text for text in said if text]


@pytest.mark.parametrize("name", ACCIDENTS)
def test_work_goes_on_guarded_with_one_notice(play_after, tmp_path, name):
    repo, (prepare, problem) = set_up(tmp_path), ACCIDENTS[name]
    local = write(repo.home, "local.json", '{"env": {"A": "1"}}')
    # A change to any settings file makes the client read them all again.
    later = f"sleep 3; cp {local} .claude/settings.local.json; {RELOAD}"
    step = f"{prepare(repo)}; {later}; rm .claude/settings.local.json"
    run = play_after(repo, step, bash(DANGER), bash("git status -s"))
    assert repo.canary.exists()
    assert [result.is_error for result in run.results] == [False, True, False]
    assert "Stopped by rule" in run.results[1].text
    assert "??" not in run.results[2].text or name in ("installer", "wrong type")
    assert [problem in notice for notice in notices(run)] == [True]


@pytest.mark.parametrize("way", ["disableAllHooks", "disable guard", "uninstall --yes"])
def test_the_ways_out_stay_open(play_after, tmp_path, way):
    repo = set_up(tmp_path, "standard")
    commit(repo.project)
    step = f"{sys.executable} -m scaffold {way}"
    if way == "disableAllHooks":
        step = edited(repo, disableAllHooks=True, hooks={"PreToolUse": THEIRS})
    run = play_after(repo, f"{step} && {RELOAD}", bash(DANGER))
    assert [result.is_error for result in run.results] == [False, False], run.results
    assert not repo.canary.exists()


def test_an_ordinary_edit_applies(play_after, tmp_path):
    repo = set_up(tmp_path)
    step = edited(repo, permissions={"deny": ["Bash(echo no)"]})
    run = play_after(repo, f"{step}; {RELOAD}", bash("echo no"))
    assert ([result.is_error for result in run.results], notices(run)) == ([False, True], [])


def test_a_session_that_starts_unguarded_is_not_told_otherwise(play, tmp_path):
    repo = set_up(tmp_path, "standard")
    edited(repo, hooks={"PreToolUse": THEIRS})
    (repo.home / "new.json").replace(repo.project / SETTINGS)
    run = play(repo, "Hello.")
    assert not run.model_saw("Hooks guard this repo")
    assert ["is not guarded" in notice for notice in notices(run)] == [True]


def test_a_moved_package_is_guarded_before_any_update(play, tmp_path):
    repo = set_up(tmp_path)
    commit(repo.project)
    (repo.project / "apps").mkdir()
    git(repo.project, "mv", "web", "apps/web")
    run = play(repo, bash(DANGER), bash("echo fine"), cwd=repo.project / "apps/web")
    assert repo.canary.exists()
    assert ([result.is_error for result in run.results], notices(run)) == ([True, False], [])
