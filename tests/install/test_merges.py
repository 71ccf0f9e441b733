"""Branches that changed the set-up, joined by git and mended by a plain update."""

import json
import shlex
import subprocess

import pytest

from tests.install.toy import (
    ANSWERS,
    HOOKS,
    MANAGED,
    RULES,
    SETTINGS,
    answers_of,
    commit,
    edit,
    handlers_of,
    refuses,
    settings_of,
    write,
)
from tests.support import git


def add_foreign(repo, command):
    settings = settings_of(repo)
    group = {"hooks": [{"type": "command", "command": command}]}
    settings["hooks"].setdefault("Stop", []).append(group)
    write(repo, SETTINGS, json.dumps(settings, indent=2))


def conflict(repo, *words):
    with pytest.raises(subprocess.CalledProcessError):
        git(repo, *words)


def finish(cli, repo):
    """Follows the advice to the letter."""
    git(repo, *shlex.split(cli("update", repo).out.splitlines()[-1])[1:])
    assert git(repo, "ls-files", "--unmerged") == git(repo, "diff") == ""
    cli("status", repo, "--check")


@pytest.mark.parametrize(
    ("style", "step"),
    [("merge", "merge"), ("diff3", "rebase"), ("zdiff3", "cherry-pick"), ("merge", "commit")],
)
def test_both_sides_choices_entries_and_edits_survive(cli, repo, release, style, step):
    git(repo, "switch", "-qc", "side")
    cli("update", repo, "--with", "bell", "--timeout", "guard=30", "--agent", "codex")
    add_foreign(repo, "theirs.sh")
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 7")
    git(commit(repo), "switch", "-q", "main")
    release()
    cli("update", repo, "--ref", "main", "--with", "gate", "--stack", "python")
    add_foreign(repo, "ours.sh")
    edit(repo / RULES, "'two',", "'two', 'mine',")
    git(commit(repo), "config", "merge.conflictStyle", style)
    conflict(repo, "merge" if step == "commit" else step, "side")
    if step == "commit":
        commit(repo)
    assert "claude-hooks update" in cli("list", repo, code=1).err

    finish(cli, repo)

    answers = answers_of(repo)
    assert answers["_hooks"] == ["bell", "gate", "guard", "new-log"]
    assert (answers["stacks"], answers["timeouts"]) == (["python"], {"guard": 30})
    assert {"ours.sh", "theirs.sh", "bell", "gate"} <= handlers_of(repo).keys()
    assert refuses(repo, "mine") and "LIMIT = 7" in (repo / RULES).read_text()


def test_two_inits_keep_the_stricter_profile(cli, empty, template):
    git(commit(empty), "switch", "-qc", "side")
    cli("init", empty, "--defaults", "--template", template, "--profile", "strict")
    git(commit(empty), "switch", "-q", "main")
    cli("init", empty, "--defaults", "--template", template, "--with", "bell")
    conflict(commit(empty), "merge", "side")
    finish(cli, empty)
    assert answers_of(empty)["_hooks"] == ["bell", "gate", "guard", "old-log"]


def test_a_stash_that_conflicts(cli, repo):
    cli("enable", "bell", "-C", repo)
    git(repo, "stash", "-u")
    cli("update", repo, "--with", "gate", "--without", "old-log")
    conflict(commit(repo), "stash", "pop")
    finish(cli, repo)
    assert answers_of(repo)["_hooks"] == ["bell", "gate", "guard"]


def test_a_file_of_an_older_revision_is_no_edit_and_overwrite_takes_real_ones(cli, repo, template):
    script = repo / MANAGED / "bell.py"
    cli("enable", "bell", "-C", repo)
    old = script.read_bytes()
    edit(template / HOOKS / "bell/main.py", "pass", "return None")
    commit(template)
    cli("update", repo)
    new = script.read_bytes()
    script.write_bytes(old)
    cli("update", commit(repo))
    assert script.read_bytes() == new != old
    edit(script, "return None", "return 1")
    cli("update", repo, "--overwrite")
    assert script.read_bytes() == new
    assert "return 1" in (repo / ".claude/hooks-backup/bell.py.1").read_text()


def test_an_event_that_both_sides_added_is_joined(cli, repo):
    hidden = '"PreToolUse": [{"hooks": [{"type": "command", "command": "hidden.sh"}]}],'
    edit(repo / SETTINGS, '"hooks": {', '"hooks": {' + hidden)
    cli("status", repo, "--check", code=1)
    cli("update", repo)
    assert {"hidden.sh", "guard"} <= handlers_of(repo).keys()
    cli("status", repo, "--check")


def test_a_moved_package_is_followed(cli, repo):
    write(repo, "web/package.json", "{}")
    cli("update", repo, "--packages")
    (commit(repo) / "apps").mkdir()
    git(repo, "mv", "web", "apps/web")
    assert "web -> apps/web" in cli("status", repo, "--check", code=1).out
    cli("update", repo)
    assert answers_of(repo)["packages"] == ["apps/web"]
    assert refuses(repo / "apps/web", "one")


@pytest.mark.parametrize("command", [["update"], ["init", "--defaults"]])
def test_overwritten_answers_are_recovered(cli, repo, command):
    cli("update", repo, "--profile", "strict", "--timeout", "guard=30")
    before = answers_of(repo)
    write(repo, ANSWERS, "_src_path: gh:other/template\n")
    assert "Recovered" in cli(*command, repo).err
    assert answers_of(repo, ".copier-answers.claude-hooks.yml") == before
    assert answers_of(repo) == {"_src_path": "gh:other/template"}
