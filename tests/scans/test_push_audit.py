"""Which lines a push is blamed for. The commands are only data on the hook's stdin."""

import re

import pytest

from hookkit.policy.ignoring import hide_local_file
from tests.scans.made_up import TOKEN, private_key

BAD = "breakpoint()\n"


@pytest.fixture
def repo(make_sandbox):
    """Its remote already has old.py, which is at fault."""
    sandbox = make_sandbox("minimal", extra_hooks=["push-audit"])
    sandbox.write("old.py", f"{BAD}key = '{TOKEN}'\n")
    sandbox.write(".gitignore", ".claude\n")
    sandbox.commit_all()
    publish(sandbox)
    return sandbox


def publish(repo, name="main"):
    repo.git("update-ref", f"refs/remotes/origin/{name}", "HEAD")


def commit(repo, name, text):
    repo.write(name, text)
    repo.commit_all()


def audit(repo, command="git push", tool="Bash"):
    return repo.fire("push-audit", "PreToolUse", tool_name=tool, tool_input={"command": command})


def places(text):
    return re.findall(r"^(.+:\d+): ", text, re.MULTILINE)


def blamed(repo, command="git push", tool="Bash"):
    answer = audit(repo, command, tool)
    assert answer.silent or answer.decision == "deny", answer
    assert TOKEN not in answer.stdout
    return places(answer.reason)


def test_every_form_of_push(repo):
    commit(repo, "new.py", BAD)
    repo.git("config", "alias.up", "push -u origin HEAD")
    repo.git("config", "alias.ship", "!git status && git push")
    repo.git("tag", "v1")
    pushes = [
        *(
            "git push origin main",
            "git push -f origin +HEAD:other",
            "git push --all",
            "git push --tags",
        ),
        *(
            "git -C src push",
            "cd src && /usr/bin/git pu''sh",
            "bash -c 'git push'",
            "git up",
            "git ship",
        ),
        *("env A=1 git -c alias.x=push x", "git push origin $(git branch --show-current)"),
    ]
    assert [command for command in pushes if blamed(repo, command) != ["new.py:1"]] == []
    assert blamed(repo, tool="PowerShell") == blamed(repo, tool="Monitor") == ["new.py:1"]
    others = [
        *(
            "git push --dry-run",
            "git push origin :main",
            "git push -d origin main",
            "git stash push",
        ),
        *("echo git push", "git push origin origin/main:x", "git frobnicate", "ssh host git push"),
    ]
    assert [command for command in others if blamed(repo, command)] == []


def test_a_first_push_is_audited_whole(repo):
    repo.git("update-ref", "-d", "refs/remotes/origin/main")
    assert blamed(repo, "git push -u origin main") == ["old.py:2", "old.py:1"]


def test_a_commit_that_is_yet_to_be_made(repo):
    repo.write("staged.py", BAD)
    repo.git("add", "staged.py")
    repo.write("src/untracked.py", BAD)
    repo.write("old.py", (repo.project / "old.py").read_text() + BAD)
    hide_local_file(str(repo.project))  # as whichever hook first reads the policy does
    before = {path: path.read_bytes() for path in repo.project.glob(".git/**/*") if path.is_file()}
    everything = ["old.py:3", "src/untracked.py:1", "staged.py:1"]
    for command, wanted in {
        "git push": [],
        "git push && git commit -am x": [],
        "git commit -m x && git push": ["staged.py:1"],
        "git commit -am x && git push": ["old.py:3", "staged.py:1"],
        "git commit -m x old.py; git push": ["old.py:3"],
        "cd src && git add . absent && git commit -m x && git push": everything[1:],
        "git checkout -b fix && git add -A && git commit -m x && git push origin fix": everything,
    }.items():
        assert blamed(repo, command) == wanted, command
    assert before == {p: p.read_bytes() for p in repo.project.glob(".git/**/*") if p.is_file()}


def test_a_fix_in_the_same_command_counts(repo):
    commit(repo, "new.py", BAD)
    repo.write("new.py", "pass\n")
    assert blamed(repo, "git commit -am fix && git push") == []


def test_a_repo_that_is_yet_to_be_made(make_sandbox):
    sandbox = make_sandbox("minimal", extra_hooks=["push-audit"])
    sandbox.write("new.py", BAD)
    assert blamed(sandbox, "git init && git add . && git commit -m x && git push") == ["new.py:1"]
    assert blamed(sandbox) == []
    assert not (sandbox.project / ".git").exists()


def test_only_the_branch_that_is_pushed(repo):
    repo.git("checkout", "-qb", "work")
    commit(repo, "new.py", BAD)
    assert blamed(repo, "git push origin main") == blamed(repo, "git switch main; git push") == []
    assert blamed(repo, "git switch main && git merge work && git push") == ["new.py:1"]


def test_old_code_is_not_blamed_when_it_is_edited_renamed_or_moved(repo):
    repo.git("mv", "old.py", "renamed.py")
    commit(repo, "renamed.py", f"if True:\n    {BAD}key = '{TOKEN}'  # as before\n")
    assert blamed(repo) == []
    repo.write("renamed.py", "")
    commit(repo, "elsewhere.py", f"a = 1\nb = 2\nc = 3\n{BAD}key = '{TOKEN}'\n")
    assert blamed(repo) == []


def test_other_peoples_code_that_a_merge_brings_in(repo):
    repo.git("checkout", "-qb", "work")
    commit(repo, "mine.py", "pass\n")
    publish(repo, "work")
    repo.git("checkout", "-q", "main")
    commit(repo, "theirs.py", BAD)
    publish(repo)
    repo.git("checkout", "-q", "work")
    repo.git("merge", "-q", "--no-edit", "main")
    commit(repo, "mine.py", f"pass\n{BAD}")
    assert blamed(repo) == ["mine.py:2"]


def test_a_secret_stays_in_history_after_it_is_deleted(repo):
    commit(repo, "key.txt", private_key())
    commit(repo, "key.txt", "gone\n")
    assert blamed(repo) == ["key.txt:1"]
    assert blamed(repo, "git reset --soft origin/main && git commit -m x && git push") == []


def test_a_function_is_blamed_only_by_the_push_that_makes_it_too_long(repo):
    def function(lines, name="x"):
        return "def work():\n" + "".join(f"    {name}{n} = {n}\n" for n in range(lines))

    repo.set_policy({"push-audit": {"deny": ["long-function"]}})
    commit(repo, "a.py", function(50))
    publish(repo)
    commit(repo, "a.py", function(70))
    assert blamed(repo) == ["a.py:1"]
    publish(repo)
    commit(repo, "a.py", function(90, "y"))
    assert blamed(repo) == []


def test_odd_names_encodings_and_git_settings(repo):
    for setting in ("diff.noprefix=true", "color.ui=always", "diff.external=false"):
        repo.git("config", *setting.split("="))
    repo.write('src/é "a" b.py', "\ufeff++ = 1\r\n++ b/x\r\n" + BAD.replace("\n", "\r\n"))
    (repo.project / "image.py").write_bytes(b"\0\xff" + BAD.encode())
    repo.commit_all()
    assert blamed(repo) == ['src/é "a" b.py:3']


def test_the_policy(repo):
    commit(repo, "legacy/a.py", BAD)
    commit(repo, "b.py", "def f():\n    a = 1\n    b = 2\n    " + BAD)
    settings = {"exclude": ["legacy/"], "skip": ["debugger"], "max_function_lines": 3}
    repo.set_policy({"push-audit": {**settings, "deny": ["long-function"]}})
    assert blamed(repo) == ["b.py:1"]


def test_style_is_reported_and_stops_a_push_only_if_the_policy_says_so(repo):
    commit(repo, "a.py", "try: f()\nexcept Exception: pass\n")
    commit(repo, "b.py", "def f():\n" + "    g()\n" * 70)
    commit(repo, "c.py", "def view(request):\n    return os.getenv('A')\n")
    answer = audit(repo)
    assert "permissionDecision" not in answer.stdout
    assert places(answer.context) == ["a.py:2", "c.py:2", "b.py:1"]
    repo.set_policy({"push-audit": {"skip": ["long-function"]}})
    assert places(audit(repo).context) == ["a.py:2", "c.py:2"]
    repo.set_policy({"push-audit": {"deny": ["swallowed-error"]}})
    assert blamed(repo) == ["a.py:2"]
