import json
import shutil

import pytest

from tests.snapshots.session import PROSE, tree_of

WIPE = "find . -name .git -prune -o ! -type d ! -path '*/node_modules/*' -print0 | xargs -0 rm"


def test_every_kind_of_file_comes_back_even_when_the_hooks_went_too(session):
    before = tree_of(session.project)
    notice = session.unreadable(f"{WIPE}; exit 1")
    assert "removed" in notice
    assert session.follow(notice, session.project / "src").returncode == 0
    assert tree_of(session.project) == before


def test_an_undo_can_be_undone_and_git_is_left_alone(session):
    before = tree_of(session.project)
    session.unreadable("mv notes.txt .env; rm kept.txt; echo x > new.txt; chmod 600 run.sh")
    damaged, git = tree_of(session.project), tree_of(session.project / ".git")
    assert not session.undo("--dry-run")["applied"]
    assert not session.undo(code=1)["applied"]
    assert tree_of(session.project) == damaged
    undo = session.undo("--yes")["undo_id"]
    assert tree_of(session.project) == before
    session.undo(undo, "--yes")
    assert (tree_of(session.project), tree_of(session.project / ".git")) == (damaged, git)


def test_a_submodule_and_a_worktree_come_back_as_such(session):
    # The worktree's own copy of the submodule is an empty folder, and those are not kept.
    status = "git -C lib status -sb; git -C .claude/worktrees/side status -sb --ignore-submodules"
    before = session.sh(status).stdout
    session.follow(session.unreadable("rm -r lib .claude/worktrees"))
    after = session.sh(status).stdout
    assert after == before


def test_later_work_is_kept(session):
    session.unreadable("echo junk > notes.txt; echo a > made.txt")
    session.sh("echo later >> notes.txt; echo later >> made.txt; echo later > other.txt")
    steps = session.undo("--yes")["steps"]
    assert [step["action"] for step in steps] == ["leave", "keep-both"]
    assert (session.project / "notes.txt").read_text() == "junk\nlater\n"
    assert [p.read_bytes() for p in session.project.glob("notes.before-*")] == [b"my\r\nnotes"]


def test_a_call_that_lost_nothing_is_reverted_without_what_the_person_did_next(session):
    assert not session.unreadable("rm kept.txt; echo x >> src/code.txt; echo x > new.txt")
    session.sh("sleep 0.03; echo mine > mine.txt")
    session.undo(session.undo("--list")["calls"][0]["id"], "--yes")
    assert not session.sandbox.git("status", "-s", "kept.txt", "src", "new.txt")
    assert (session.project / "mine.txt").exists()


def test_a_version_that_was_only_staged_comes_back(session):
    session.sh("echo unstaged > staged.txt")
    session.follow(session.bash("git reset -q --hard"))
    assert (session.project / "staged.txt").read_text() == "unstaged\n"
    assert next(session.project.glob("staged.staged-*")).read_text().endswith("staged work\n")


def test_a_file_that_git_stops_ignoring_is_not_taken_for_new(session):
    session.sh("mkdir dist; echo built > dist/app; echo dist >> .gitignore")
    session.follow(session.unreadable("rm .gitignore"))
    assert (session.project / "dist/app").exists()


def test_the_store_outlives_a_project_without_git(bare):
    bare.sandbox.write("notes.txt", PROSE)
    before = tree_of(bare.project)
    bare.begin("mcp__files__tidy", {})
    shutil.rmtree(bare.project)
    bare.undo("--yes")
    assert (bare.project / "notes.txt").read_text() == PROSE
    assert tree_of(bare.project) == before


def test_files_outside_the_project(session):
    outside = session.sandbox.write("../elsewhere/notes.txt", PROSE)
    session.follow(session.write("../elsewhere/notes.txt", "gone"))
    session.follow(session.bash("rm -r ../elsewhere"))
    assert outside.read_text() == PROSE


def test_nothing_is_written_through_a_link(session):
    session.unreadable("rm -r data; mkdir -p ../other/raw; ln -s ../other data")
    session.undo("--yes", "--path", str(session.project / "data/raw"), code=1)
    assert not tree_of(session.sandbox.home / "other")


def test_limits_are_told_once_and_forget_empties_the_store(session):
    session.sandbox.set_policy({"snapshot": {"max_file_mb": 0.002}})
    session.bash("touch a")
    assert "dev.db" in session.before.notice
    assert not session.bash("mv dev.db old.db")
    assert not session.before.notice
    assert "no saved copy, old.db" in session.bash("rm old.db")
    session.undo("--forget", "--yes")
    assert not list(session.sandbox.home.glob(".local/state/*/*/contents/*"))


def test_the_store_keeps_to_its_size_and_losses_go_last(session):
    session.sandbox.set_policy({"snapshot": {"max_total_mb": 1}})
    notice = session.unreadable("rm notes.txt")
    for _ in range(8):
        session.bash("head -c 200000 /dev/urandom > blob")
    saved = session.sandbox.home.glob(".local/state/*/*/contents/*")
    assert sum(path.stat().st_size for path in saved) < 2**20
    session.follow(notice)
    assert (session.project / "notes.txt").exists()


@pytest.mark.parametrize("obstacle", ["touch .git/index.lock", "touch ../.local"])
def test_a_locked_index_or_an_unusable_store_stops_nothing(session, obstacle):
    session.sh(obstacle)
    assert ("notes.txt" in session.bash("rm notes.txt")) == ("lock" in obstacle)
    assert ("not being saved" in session.before.notice) == ("local" in obstacle)


def test_a_call_that_only_reads_saves_nothing(session):
    session.bash("git log --oneline | head -3; grep -rn x src 2>/dev/null")
    assert not (session.sandbox.home / ".local").exists()


def test_a_copy_that_could_not_be_written_is_not_called_saved(session):
    session.bash("touch warm")
    session.sandbox.write("large.txt", PROSE * 500)
    call = {"tool_name": "Bash", "tool_input": {"command": "./tidy"}, "tool_use_id": "toolu_1"}
    command = session.sandbox.registered_command("snapshot", "PreToolUse", "Bash")
    payload = json.dumps(session.sandbox.payload("PreToolUse", **call)).encode()
    answer = session.sandbox.run(f"ulimit -f 100; {command}", payload)
    assert (answer.decision, "not saved for undo: large.txt" in answer.notice) == ("pass", True)
    (session.project / "large.txt").unlink()
    notice = session.sandbox.fire("snapshot", "PostToolUse", **call).context
    assert ("no saved copy" in notice, "revert" in notice) == (True, False)


def test_a_git_that_hangs_stops_nothing_and_known_files_are_still_saved(session):
    session.bash("touch warm")
    session.sandbox.write("../bin/git", "#!/bin/sh\nsleep 60\n").chmod(0o755)
    path = session.sandbox.env["PATH"]
    session.sandbox.env["PATH"] = f"{session.sandbox.home}/bin:{path}"
    session.sandbox.write("notes.txt", "my newer notes")
    session.sandbox.write("kept.txt", "work that git was too slow to list")
    end = session.begin("Bash", {"command": "./tidy"})
    assert "out of time" in session.before.notice
    session.sandbox.env["PATH"] = path
    (session.project / "notes.txt").unlink()
    session.follow(end())
    assert (session.project / "notes.txt").read_text() == "my newer notes"
    assert "too slow" in (session.project / "kept.txt").read_text()


@pytest.mark.parametrize(
    "set_up",
    [
        "git update-index --assume-unchanged kept.txt; echo local > kept.txt",
        "git config core.autocrlf true; rm kept.txt; git checkout kept.txt",
        "git init -q inner; echo in a clone > inner/kept.txt",
        "echo .env >> .git/modules/lib/info/exclude; git -C lib checkout .; echo K=v > lib/.env",
    ],
)
def test_unusual_checkouts(session, set_up):
    session.sh(set_up)
    before = tree_of(session.project)
    session.follow(session.unreadable("rm -f notes.txt kept.txt inner/kept.txt lib/.env lib/*.txt"))
    assert tree_of(session.project) == before
