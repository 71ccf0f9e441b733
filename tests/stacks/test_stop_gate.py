"""stop-gate, with shell scripts for tools. A line `fails NAME` in a source file fails a test."""

import json
import shutil

import pytest

from hookkit.core.reply import MAX_CONTEXT_CHARS

PYTEST = """basename "$PWD" >> "$HOME/runs"
date +%N > report.xml
! cat *.py | sed -n 's/^fails /FAILED test_it.py::/p' | grep ."""
RUFF = """case $* in *stdin*) grep -n smell | sed 's/^/x.py:/'; exit ;; esac
for file; do [ -f "$file" ] && grep -Hn smell "$file"; done; exit 0"""


@pytest.fixture
def work(work):
    for package in ("api", "jobs"):
        work.add({"pyproject.toml": "[tool.ruff]\n[tool.pytest]\n", "app.py": "ok\n"}, package)
    work.script(".venv/bin/pytest", PYTEST)
    work.script(".venv/bin/ruff", RUFF)
    work.sandbox.commit_all()
    work.prompt()
    return work


def runs(work):
    path = work.sandbox.home / "runs"
    return path.read_text().split() if path.exists() else []


def turn(work, files):
    work.prompt()
    work.add(files)
    return work.stop()


def test_only_the_changed_package_is_checked_and_only_once(work):
    assert turn(work, {"api/app.py": "new\n"}).silent
    assert work.stop().silent
    assert runs(work) == ["api"]


def test_what_changed_before_the_turn_or_needs_no_check_runs_nothing(work):
    assert work.stop().silent
    work.add({"api/app.py": "fails mine\n", "jobs/new.py": "fails mine\n"})
    assert turn(work, {"api/README.md": "words", "api/app.py": "fails mine\n"}).silent
    work.prompt()
    work.sandbox.commit_all()
    assert work.stop().silent
    assert runs(work) == []


def test_a_tree_that_has_passed_is_not_checked_again(work):
    for text in ("one\n", "two\n", "one\n"):
        work.script(".venv/bin/pytest", 'echo run >> "$HOME/runs"')
        assert turn(work, {"api/app.py": text}).silent
    assert len(runs(work)) == 2


@pytest.mark.parametrize("history", ["committed", "no commits", "no git", "in a subfolder"])
def test_a_change_is_seen_with_any_history(work, history):
    if history != "committed":
        shutil.rmtree(work.root / ".git")
    if history == "no commits":
        work.sandbox.git("init", "-q")
    if history == "in a subfolder":
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "all"]):
            work.sandbox.git("-C", "..", *command)
    work.sandbox.session = "another"
    work.add({"api/app.py": "old smell\n"})
    work.prompt()
    work.add({"api/app.py": "old smell\nnew smell\nfails one\n"})
    if history in ("committed", "no commits"):
        work.sandbox.commit_all()
    reason = work.stop().reason
    assert "test_it.py::one" in reason and "api/app.py:2: new smell" in reason
    assert "old smell" not in reason


def test_a_deleted_file_and_a_changed_fixture_count(work):
    (work.root / "jobs/app.py").unlink()
    work.add({"api/data/rows é.csv": "1"})
    work.stop()
    assert sorted(runs(work)) == ["api", "jobs"]


def test_renamed_and_pulled_code_is_not_blamed_for_its_findings(work):
    work.add({"api/old.py": "a\nb\nold smell\n"})
    work.sandbox.commit_all()
    work.sandbox.git("switch", "-qc", "theirs")
    work.add({"jobs/theirs.py": "their smell\n"})
    work.sandbox.env["GIT_COMMITTER_DATE"] = "2020-01-01T00:00:00Z"
    work.sandbox.commit_all()
    work.sandbox.git("switch", "-q", "main")
    work.sandbox.session = "another"
    work.prompt()
    work.sandbox.git("merge", "-q", "theirs")
    work.sandbox.git("mv", "api/old.py", "api/new.py")
    assert work.stop().silent
    assert runs(work) == ["api", "jobs"]


def test_a_failure_holds_only_the_turn_that_made_it_and_hides_no_new_one(work):
    assert turn(work, {"api/app.py": "fails old\n"}).decision == "block"
    assert "test_it.py::old" in work.stop().notice
    assert turn(work, {}).silent
    assert turn(work, {"api/app.py": "more\nfails old\n"}).silent
    assert "failed (test_it.py::new)" in turn(work, {"api/app.py": "fails old\nfails new\n"}).reason


def test_ever_new_failures_meet_the_limit_of_each_turn(work):
    decisions = []
    for number in range(4):
        work.add({"api/app.py": f"fails test_{number}\n"})
        decisions.append(work.stop().decision)
    assert decisions == ["block", "block", "block", "pass"]
    assert turn(work, {"api/app.py": "fails next\n"}).decision == "block"


def test_times_and_addresses_do_not_make_a_failure_new(work):
    work.script("check", 'cat api/app.py; echo "at 0x$$ in 0.$$s, $(date +%T)"; exit 2')
    work.sandbox.set_policy({"tools": [{"test": "./check"}]})
    assert turn(work, {"api/app.py": "a is wrong\n"}).decision == "block"
    assert work.stop().decision == "pass"
    assert turn(work, {"api/app.py": "b is wrong\n"}).decision == "block"


def test_a_timeout_is_a_failure_and_is_never_remembered_as_a_pass(work):
    work.script(".venv/bin/pytest", "sleep 60")
    work.sandbox.set_policy({"stop-gate": {"seconds": 0.5}})
    assert "pytest in api timed out" in turn(work, {"api/app.py": "new\n"}).reason
    assert "pytest in api timed out" in work.stop().notice


@pytest.mark.parametrize(("code", "notice"), [(5, ""), (3, "broke"), (127, "not found")])
def test_no_tests_and_a_broken_runner_do_not_hold(work, code, notice):
    work.script(".venv/bin/pytest", f"exit {code}")
    answer = turn(work, {"api/app.py": "new\n"})
    assert answer.decision == "pass" and notice in answer.notice
    assert answer.silent == (not notice)


def test_a_long_report_is_trimmed_and_keeps_secrets_out(work):
    work.sandbox.env["TOKEN"] = token = "ghp_" + "aB3dE5fG7hJ9" * 3
    work.script(".venv/bin/pytest", 'echo "$TOKEN"; seq 200000; echo the summary; exit 1')
    reason = turn(work, {"api/app.py": "new\n", "jobs/app.py": "new\n"}).reason
    assert len(reason) < MAX_CONTEXT_CHARS and reason.count("the summary") == 2
    assert token not in reason


def test_an_interrupted_turns_changes_wait_for_a_turn_that_changes_something(work):
    work.add({"api/app.py": "fails one\n"})
    assert turn(work, {}).silent
    assert "pytest in api" in turn(work, {"jobs/app.py": "new\n"}).reason


def test_a_background_subagents_changes_are_checked_when_it_has_finished(work):
    work.add({"api/app.py": "fails one\n"})
    task = {"type": "subagent", "status": "running", "agent_type": "general-purpose"}
    assert work.stop(background_tasks=[task]).silent
    work.prompt("<task-notification>done</task-notification>")
    assert work.stop().decision == "block"


@pytest.mark.parametrize(
    ("kind", "tool", "decision"),
    [("coder", "Edit", "block"), ("coder", "Read", "pass"), ("Explore", "Bash", "pass")],
)
def test_a_subagent_is_held_if_it_could_write_and_its_parent_in_any_case(
    work, kind, tool, decision
):
    row = {"type": "assistant", "message": {"content": [{"type": "tool_use", "name": tool}]}}
    transcript = work.sandbox.home / "agent.jsonl"
    transcript.write_text(json.dumps(row) + "\n")
    agent = {"agent_id": "a1", "agent_type": kind, "agent_transcript_path": transcript}
    work.sandbox.fire("stop-gate", "SubagentStart", **agent)
    work.add({"api/app.py": "fails one\n"})
    assert work.sandbox.fire("stop-gate", "SubagentStop", **agent).decision == decision
    assert work.stop().decision == "block"


def test_a_worktree_entered_during_the_turn_is_checked(work):
    tree = work.root / ".claude/worktrees/side"
    work.sandbox.git("worktree", "add", "-q", str(tree))
    (tree / "api/app.py").write_text("fails one\n")
    work.sandbox.git("-C", str(tree), "commit", "-qam", "work")
    assert work.stop(cwd=tree).decision == "block"


@pytest.mark.parametrize("mended", ["fixed\n", "ok\n"], ids=["fixed", "undone"])
def test_the_failing_checks_are_listed_until_they_pass(work, mended):
    def listed():
        [path] = work.root.glob(".claude/logs/state/sessions/*/failing-checks.json")
        return json.loads(path.read_text())["checks"]

    turn(work, {"api/app.py": "fails one\n"})
    assert listed() == {"pytest in api": {"hook": "stop-gate", "failures": ["test_it.py::one"]}}
    work.add({"api/app.py": mended})
    assert work.stop().silent and listed() == {}


def test_corrupt_state_is_started_afresh(work):
    turn(work, {"api/app.py": "new\n"})
    for path in work.root.glob(".claude/logs/state/sessions/*/*.json"):
        path.write_text('{"projects": {')
    work.add({"api/app.py": "fails one\n"})
    assert work.stop().decision == "block"


def test_with_nowhere_to_count_it_never_holds(work):
    shutil.rmtree(work.root / ".claude/logs/state")
    work.add({".claude/logs/state": "not a folder", "api/app.py": "fails one\n"})
    answer = work.stop()
    assert answer.decision == "pass" and "checks still fail" in answer.notice


def test_a_change_in_a_nested_repository_is_seen_and_its_old_code_is_not_blamed(work):
    work.add({"api/lib/a.py": "old smell\n", "api/lib/b.py": "other smell\n"})
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "all"]):
        work.sandbox.git("-C", "api/lib", *command)
    work.sandbox.session = "another"
    reason = turn(work, {"api/lib/a.py": "old smell\nnew smell\n"}).reason
    assert reason.endswith("):\napi/lib/a.py:2: new smell")


def test_work_committed_on_a_new_branch_is_linted_whatever_the_users_git_prints(work):
    signer = r"""cat >/dev/null; printf '\n[GNUPG:] SIG_CREATED \n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\nx\n-----END PGP SIGNATURE-----\n'"""
    work.script(".venv/bin/gpg", signer)
    signing = {"gpg.program": str(work.root / ".venv/bin/gpg"), "commit.gpgSign": "true"}
    for name, value in {**signing, "log.showSignature": "true"}.items():
        work.sandbox.git("config", name, value)
    work.sandbox.git("switch", "-qc", "feature")
    work.add({"api/app.py": "new smell\n"})
    work.sandbox.commit_all()
    assert "api/app.py:1: new smell" in work.stop().reason


def test_a_failure_of_git_is_told_and_the_changes_wait(work):
    work.add({"api/app.py": "fails one\n"})
    index = work.root / ".git/index"
    intact = index.read_bytes()
    index.write_text("damaged")
    assert "could not check" in work.stop().notice
    index.write_bytes(intact)
    assert "test_it.py::one" in turn(work, {"jobs/app.py": "new\n"}).reason


def test_a_subagent_that_only_read_leaves_nothing_behind(work):
    def kept():
        folders = [work.root / ".claude/logs/state/sessions", work.sandbox.home / ".local/state"]
        return {path for folder in folders for path in folder.rglob("*")}

    work.add({"api/draft.py": "uncommitted words\n"})
    work.prompt()
    transcript = work.sandbox.home / "agent.jsonl"
    transcript.write_text("")
    agent = {"agent_id": "a1", "agent_type": "coder", "agent_transcript_path": transcript}
    before = kept()
    for event in ("SubagentStart", "SubagentStop"):
        assert work.sandbox.fire("stop-gate", event, **agent).silent
    assert kept() == before and any("marks" in path.parts for path in before)
    logs = [path for path in (work.root / ".claude/logs").rglob("*") if path.is_file()]
    assert not any(b"uncommitted words" in path.read_bytes() for path in logs)


def test_an_old_failure_of_a_script_holds_nothing_and_is_told_once(work):
    work.script("check", "echo ...; ! grep wrong api/app.py")
    work.sandbox.set_policy({"tools": [{"test": "./check"}]})
    work.add({"api/app.py": "a is wrong\n"})
    work.sandbox.session = "first"
    first = turn(work, {"api/app.py": "a is wrong\none\n"})
    assert first.decision == "pass" and "as before" in first.notice
    work.sandbox.session = "next"
    assert turn(work, {"api/app.py": "a is wrong\ntwo\n"}).silent
    assert turn(work, {"api/app.py": "a is wrong\nb is wrong\n"}).reason.endswith(":\nb is wrong")


def test_a_script_that_checks_the_project_from_elsewhere_excuses_nothing(work):
    work.script("check", f'! grep -h wrong "{work.root}/api/app.py"')
    work.sandbox.set_policy({"tools": [{"test": "./check"}]})
    work.sandbox.session = "another"
    answer = turn(work, {"api/app.py": "a is wrong\n"})
    assert answer.decision == "block", answer


def test_what_was_built_from_the_changes_excuses_nothing(work):
    work.script(".venv/bin/pytest", PYTEST.replace("*.py", "dist/*.py"))
    work.add({".gitignore": "dist\n", "api/dist/app.py": "ok\n"})
    assert turn(work, dict.fromkeys(["api/app.py", "api/dist/app.py"], "fails one\n")).reason


def test_a_failure_that_was_mended_is_new_when_it_comes_back(work):
    for text, decision in [
        ("fails one\n", "block"),
        ("mended\n", "pass"),
        ("fails one\n", "block"),
    ]:
        assert turn(work, {"api/app.py": text}).decision == decision
        work.stop()


def test_many_failing_checks_fit_in_forty_lines(work):
    files = {}
    for package in "abcdef":
        work.add({"pyproject.toml": "[tool.pytest]\n"}, package)
        files[f"{package}/app.py"] = "".join(f"fails test_{n}\n" for n in range(99))
    assert 30 < len(turn(work, files).reason.split("\n")) <= 40
