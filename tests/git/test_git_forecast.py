"""What is foreseen of a command line, against what git then does and what the guard says."""

import os
import random
import shlex
import subprocess

import pytest

from benchmarks.shop import write_files
from hookkit.git.runner import Git
from hookkit.hooks.push_audit.pushes import Branches
from hookkit.shell import read_command
from hookkit.shell.git_call import GitCall
from scaffold.policy.judge import Judge
from tests.support import git

STEPS = (
    "add .,add -A,add -u,add src,add '*.py',add -f .env,add -- . ':!src',add -n .,reset,reset a.py,"
    "reset HEAD src,restore --staged src,reset --soft HEAD,-C src add new.py,stash -k"
).split(",")
COMMITS = ("-m x", "-am x", "-m x b.py", "-m x -i b.py", "-m x src")


def make_repo(folder):
    names = ("a.py", "b.py", "src/c.py")
    write_files(folder, {**dict.fromkeys(names, "1\n"), ".gitignore": ".env\n"})
    git(folder, "init", "-qb", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "start")
    return folder


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "repo")


def rule_for(command, repo):
    found = Judge(repo, "strict").verdict("Bash", {"command": command}, repo)
    return found and found.rule.id


@pytest.mark.parametrize("seed", range(25))
def test_the_foreseen_commit_is_the_one_that_git_makes(seed, repo):
    write_files(repo, dict.fromkeys(("a.py", "src/c.py"), "staged\n"))
    git(repo, "add", "-A")
    write_files(repo, dict.fromkeys(("b.py", "src/c.py", "src/new.py", "n.md", ".env"), "edited\n"))
    pick = random.Random(seed)
    steps = [*pick.sample(STEPS, 3), f"commit --allow-empty {pick.choice(COMMITS)}"]
    branches = Branches(Git(str(repo), 30))
    for command in read_command("; ".join(f"git {step}" for step in steps), str(repo)).commands:
        branches.follow(GitCall(command))
    foreseen = branches.git.ask("ls-tree", "-r", branches.head)
    branches.close()
    for step in steps:
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        subprocess.run(["git", *identity, *shlex.split(step)], cwd=repo, capture_output=True)
    assert foreseen.strip() == git(repo, "ls-tree", "-r", "HEAD").strip(), steps


@pytest.mark.parametrize(
    ("line", "stops"),
    [
        ("git commit -m x a.py && git reset --hard", True),
        ("git commit -m x a.py b.py && git reset --hard", False),
        ("git commit -m x && git reset --hard", False),
        ("git commit -m x; git reset --hard", True),
        ("git commit -m x || true && git reset --hard", True),
        ("git commit -m x | tail -1 && git reset --hard", True),
        ("git commit --dry-run && git reset --hard", True),
        ("set -e; git commit -m x; git reset --hard", False),
        ("git commit -m x || exit 1; git reset --hard", False),
        ("A=1 git commit -m x && git fetch && git reset --hard", False),
        ("git unstage a.py && git commit -m x && git reset --hard", True),
        ("git stash -- a.py && git reset --hard", True),
    ],
)
def test_only_a_commit_that_was_made_saves_work(line, stops, repo):
    write_files(repo, {"a.py": "2\n", "b.py": "2\n"})
    git(repo, "add", "-A")
    git(repo, "config", "alias.unstage", "restore --staged")
    assert rule_for(line, repo) == ("git.discard-changes" if stops else None)


def test_each_worktree_is_asked_about(repo):
    for name in "abc":
        git(repo, "worktree", "add", "-q", f"trees/{name}")
    assert rule_for("rm -rf trees/*", repo) is None
    for name in "abc":
        write_files(repo, {f"trees/{name}/a.py": "2\n"})
        assert rule_for("rm -rf trees/*", repo) == "files.delete-uncommitted"
        write_files(repo, {f"trees/{name}/a.py": "1\n"})


def test_a_forced_update_stops_only_for_an_edited_submodule(repo):
    library = make_repo(repo.parent / "library")
    git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "lib")
    git(repo, "commit", "-qm", "library")
    git(repo, "config", "submodule.lib.ignore", "all")
    write_files(repo, {"a.py": "2\n", "lib/new.py": ""})
    assert rule_for("git submodule update --init --force", repo) is None
    write_files(repo, {"lib/a.py": "2\n"})
    for line in ("git submodule update -f lib", "git commit -am x && git submodule update --force"):
        assert rule_for(line, repo) == "git.discard-changes"
    assert rule_for("git submodule update; git submodule update -f src", repo) is None
    assert rule_for("git restore lib", repo) is None
    git(repo, "config", "submodule.recurse", "yes")
    assert rule_for("git restore lib", repo) == "git.discard-changes"


def test_a_squashed_branch_may_go_until_it_has_more_work(repo):
    def commit(branch, name):
        git(repo, "switch", "-q", branch)
        write_files(repo, {name: f"{branch}\n"})
        git(repo, "commit", "-qam", name)
        git(repo, "switch", "-q", "main")

    git(repo, "branch", "topic")
    for branch, name in (("topic", "a.py"), ("topic", "b.py"), ("main", "src/c.py")):
        commit(branch, name)
    assert rule_for("git branch -D topic", repo) == "git.delete-branch"
    git(repo, "merge", "--squash", "topic")
    git(repo, "commit", "-qm", "squashed")
    commit("main", "a.py")
    assert rule_for("cd src && git branch -D topic", repo) is None
    commit("topic", "src/c.py")
    assert rule_for("git branch -D topic", repo) == "git.delete-branch"


@pytest.mark.parametrize("name", ["a*b", "[ab]?", os.fsdecode(b"caf\xe9")])
def test_no_name_of_a_project_loses_a_stop(name, tmp_path):
    repo = make_repo(tmp_path / name)
    write_files(repo, {"src/c.py": "2\n", "notes.txt": ""})
    lines = "git reset --hard,git restore '*.py',git checkout src,git clean -f,: > src/c.py"
    lines += ",rm -rf src,rm src/*.py,rm -rf .git,echo > .git/HEAD"
    assert [line for line in lines.split(",") if not rule_for(line, repo)] == []
    assert rule_for("git restore a.py", repo) is None


def test_a_bare_repository_is_guarded_too(repo):
    git(repo, "init", "-q", "--bare", "mirror")
    assert rule_for("echo x > mirror/HEAD", repo) == "git.write-internals"
    assert rule_for("echo x > src/HEAD; echo x > mirror/description", repo) is None


def test_a_question_that_git_cannot_answer_is_a_stop(repo):
    (repo / ".git/config").write_text("[broken")
    lines = "git reset --hard,git clean -fX,git stash drop,git branch -D x,: > a.py"
    assert [line for line in lines.split(",") if not rule_for(line, repo)] == []
