"""Git's answers do not depend on the user's settings, and a failure is not a no."""

import os

import pytest

from benchmarks.shop import write_files
from hookkit.git.runner import Git, GitError
from hookkit.git.runner import git as lenient_git
from hookkit.git.status import read_status
from tests.support import git


@pytest.fixture
def repo(tmp_path):
    repo = tmp_path / "repo"
    write_files(repo, {"a.py": "1\n", "b.py": "1\n", "src/é.py": "1\n", ".gitignore": "out/\n"})
    git(repo, "init", "-qb", "main")
    git(repo, "add", "-A")
    git(repo, "commit", "-qm", "start")
    return repo


def test_settings_and_variables_change_no_answer_and_start_no_program(repo, monkeypatch):
    write_files(repo, {"src/é.py": "2\n", "src/new.py": "", ".gitattributes": "* diff=x\n"})
    questions = [("status", "-s"), ("diff",), ("log", "-p"), ("branch",), ("ls-files",)]
    before = [Git(str(repo / "src"), 20).ask(*question) for question in questions]
    program = repo.parent / "program"
    program.write_text(f"#!/bin/sh\ntouch {repo.parent}/ran\n")
    program.chmod(0o755)
    settings = f"""
        color.ui=always color.diff=always diff.noprefix=true diff.relative=true column.ui=always
        status.showUntrackedFiles=no status.relativePaths=false status.branch=true log.decorate=full
        format.pretty=oneline log.showRoot=false log.showSignature=true core.quotePath=true
        diff.external={program} diff.x.textconv={program} core.fsmonitor={program}
    """
    for setting in settings.split():
        git(repo, "config", *setting.split("="))
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_EXTERNAL_DIFF"):
        monkeypatch.setenv(name, str(program))
    assert [Git(str(repo / "src"), 20).ask(*question) for question in questions] == before
    assert all(before) and not (repo.parent / "ran").exists()


def test_a_failure_is_not_a_no(repo):
    assert Git(str(repo), 20).ask("config", "--get", "alias.none") is None
    assert read_status(Git(str(repo.parent), 20)) is None
    with pytest.raises(GitError, match="too long"):
        read_status(Git(str(repo), 0))
    (repo / ".git/index").write_text("broken")
    with pytest.raises(GitError, match="index"):
        read_status(Git(str(repo), 20))
    assert lenient_git(repo, "status") is None


def test_status_tells_each_kind_of_change_and_leaves_the_index_alone(repo):
    odd = os.fsdecode(b'caf\xe9 "\n*.py')
    write_files(repo, {"a.py": "2\n", "b.py": "2\n", odd: "", "out/deep/x": ""})
    git(repo, "add", "a.py")
    git(repo, "init", "-q", "inner")
    os.utime(repo / ".gitignore", (1, 1))
    index = (repo / ".git/index").read_bytes()
    status = read_status(Git(str(repo), 20), ignored=True)
    kinds = {name: {k for k, on in vars(file).items() if on} for name, file in status.files.items()}
    assert kinds == {
        "a.py": {"staged"},
        "b.py": {"modified"},
        odd: {"untracked"},
        "inner": {"untracked", "is_repository"},
        "out/": {"ignored"},
    }
    assert (repo / ".git/index").read_bytes() == index
    assert status.head == git(repo, "rev-parse", "HEAD").strip()
