import time

import pytest

from hookkit.hooks.claim_check.main import handle
from hookkit.testing.transcripts import Transcript
from tests.support import call_for

TESTS, BUILD, RUNNING = "All tests pass.", "The build succeeds.", "The server is running."
PROMISE = "I'll keep watching the deploy."


class Place:
    """As much of a sandbox as a transcript needs."""

    def __init__(self, folder):
        self.home = self.project = folder


@pytest.fixture
def turn(tmp_path):
    return Transcript(Place(tmp_path))


def held(turn, message, policy=None, tools=(), gate=(), **fields):
    payload = {"last_assistant_message": message, "transcript_path": str(turn.path), **fields}
    policy = {"claim-check": policy or {}, "tools": tools}
    call = call_for("claim-check", turn.path.parent, payload, policy)
    call.worked_out["gate_passed"] = set(gate)
    reply = handle(call)
    return reply.text if reply else ""


@pytest.mark.parametrize(
    ("message", "command"),
    [
        *[
            (TESTS, command)
            for command in (
                *("pytest -q", "cd api && uv run python -m pytest 2>&1 | tail -5", "npm t"),
                *(
                    "pnpm --filter web run test:unit",
                    "npx vitest run",
                    "go test ./...",
                    "make check",
                ),
                *(
                    "./gradlew clean build",
                    "bundle exec rspec",
                    "python3 tests/test_a.py",
                    ".ci/run",
                ),
                *("docker compose exec web pytest", "python manage.py test", "node --test"),
                *("bash scripts/run-tests.sh", "gh pr checks", "pytest > /tmp/out.txt; echo done"),
                *("sed -i s/a/b/ app.py && pytest", "pytest | tee results.txt", "pytest > out.txt"),
            )
        ],
        *[(BUILD, c) for c in ("npm run build", "cargo test", "make -j4", "tsc --noEmit")],
        *[
            (RUNNING, command)
            for command in (
                *("curl -s localhost:3000/health", "pgrep -f server", "docker compose ps"),
                *("npm start & sleep 2; tail server.log", "systemctl status api", "lsof -i :80"),
            )
        ],
    ],
)
def test_a_fitting_check_after_the_last_edit_backs_a_claim(turn, message, command):
    turn.edit()
    assert "since your last edit" in held(turn, message)
    turn.bash(command)
    assert not held(turn, message)
    turn.edit()
    assert held(turn, message)


@pytest.mark.parametrize(
    ("message", "command"),
    [
        *[
            (TESTS, command)
            for command in (
                *(
                    "echo pytest",
                    "cat tests/test_a.py",
                    "pip install pytest",
                    "test -f a",
                    "npm ci",
                    "pnpm --filter test-utils build",
                ),
                *("pytest --collect-only", "npm run build", "git commit -m 'pytest'", "pytest &"),
                *("pytest && sed -i s/a/b/ app.py", "pytest; cat > app.py <<EOF\nx\nEOF"),
                *("npm install jest", "ruff check .", "pytest && git merge main"),
                *(
                    "pytest; git switch main",
                    "pytest; git checkout -- a.py",
                    "pytest; git restore .",
                ),
            )
        ],
        (TESTS, "go build -o app-test ./cmd/test"),
        (TESTS, "npm run format:check"),
        (BUILD, "pytest"),
        (RUNNING, "npm start &"),
        (RUNNING, "ls"),
    ],
)
def test_other_commands_do_not(turn, message, command):
    turn.bash(command)
    assert held(turn, message)


def test_a_failed_run_backs_only_a_message_that_admits_it(turn):
    turn.bash("pytest", "3 passed")
    turn.bash("pytest | tail -1", "1 failed, 2 passed in 0.1s")
    assert "failed" in held(turn, TESTS)
    assert not held(turn, "Two tests pass and one still fails.")


def test_a_later_commands_failure_is_not_the_tests(turn):
    turn.bash("pytest; grep TODO app.py", "Exit code 1\n3 passed", failed=True)
    assert not held(turn, TESTS)


def test_a_refused_call_did_not_run(turn):
    turn.call("Bash", {"command": "pytest"}, failed=True, toolDenialKind="permission-rule")
    assert "Nothing has checked" in held(turn, TESTS)


def test_a_run_that_was_stopped_neither_passed_nor_failed(turn):
    turn.call("Bash", {"command": "pytest"}, toolUseResult={"interrupted": True})
    assert "Nothing has checked" in held(turn, TESTS)
    turn.bash("pytest")
    turn.bash("pytest", "The user doesn't want to proceed with this tool use.", failed=True)
    assert not held(turn, TESTS)


def test_prose_and_failed_edits_undo_no_check(turn):
    turn.bash("pytest")
    turn.edit("README.md")
    turn.call("Edit", {"file_path": "app.py"}, failed=True)
    assert not held(turn, TESTS)


def test_a_look_at_a_process_counts_until_the_next_prompt(turn):
    turn.bash("pgrep server")
    turn.prompt("Stop hook feedback: lint", isMeta=True)
    turn.prompt("This session is being continued", isCompactSummary=True)
    assert not held(turn, RUNNING)
    turn.prompt("And now?")
    assert "in this turn" in held(turn, RUNNING)


def test_a_check_counts_until_the_next_edit_of_the_project(turn):
    turn.bash("pytest")
    turn.prompt("Commit it")
    turn.bash("git checkout -b fix && git restore --staged a && git commit -am x")
    turn.call("Write", {"file_path": "/elsewhere/try.py"})
    assert not held(turn, TESTS)
    turn.edit()
    turn.prompt("And now?")
    assert "since your last edit" in held(turn, TESTS)


def at(turn, second, tool, tool_input, **result):
    stamp = f"2020-01-01T00:00:{second:02}.000Z"
    turn.add = lambda row: Transcript.add(turn, {**row, "timestamp": stamp})
    turn.call(tool, tool_input, **result)


@pytest.mark.parametrize(("edited_at", "is_held"), [(2, False), (4, True)])
def test_a_subagents_run_counts_if_it_came_after_the_edit(turn, tmp_path, edited_at, is_held):
    subagent = Transcript(Place(tmp_path))
    subagent.path = tmp_path / "transcript/subagents/agent-a1.jsonl"
    subagent.path.parent.mkdir(parents=True)
    at(turn, 1, "Agent", {"run_in_background": True}, toolUseResult={"agentId": "a1"})
    at(subagent, 3, "Bash", {"command": "pytest"})
    at(turn, edited_at, "Edit", {"file_path": "app.py"})
    turn.prompt("<task-notification><task-id>a1</task-id><status>completed</status>")
    assert bool(held(turn, TESTS)) == is_held


@pytest.mark.parametrize(("report", "is_held"), [("12 tests pass.", False), ("Looks fine.", True)])
def test_a_subagent_with_no_transcript_is_taken_at_its_word(turn, report, is_held):
    turn.call("Agent", {}, report, toolUseResult={"agentId": "a1"})
    assert bool(held(turn, TESTS)) == is_held


def test_the_gates_pass_counts_now_and_until_the_next_edit(turn):
    at(turn, 1, "Edit", {"file_path": "app.py"})
    assert not held(turn, TESTS, gate=["test"])
    assert held(turn, TESTS, gate=["lint", "types"])
    with call_for("stop-gate", turn.path.parent, {}).store("stop-gate") as gate:
        gate["last_pass"] = {"time": 1577836805, "jobs": ["test"]}  # at second 5
    assert not held(turn, TESTS)
    at(turn, 9, "Edit", {"file_path": "app.py"})
    assert held(turn, TESTS)


@pytest.mark.parametrize(
    ("entry", "command"),
    [
        ({"test": "./go quick"}, "cd api && ../go quick -v | tail"),
        ({"test": "env A=1 uv run ./prove"}, "uv run ./prove"),
        ({"related": "./prove {files}"}, "./prove a.py"),
        ({"test": ["sh", "-c", "cd api && ./prove | tail"]}, "./prove"),
    ],
)
def test_the_commands_in_tools_count(turn, entry, command):
    turn.bash(command)
    assert held(turn, TESTS, tools=[{"test": "./other", "lint": False}])
    assert not held(turn, TESTS, tools=[entry])


def test_reports_of_ci_are_left_alone(turn):
    turn.edit()
    for report in ("CI is green.", "All tests pass in CI.", "CI: lint, tests and build pass."):
        assert not held(turn, report)
    assert held(turn, "I fixed the CI script, and all tests pass.")
    turn.bash("gh pr checks", "test pass\nreview pending", failed=True)
    assert not held(turn, "The test and lint checks pass.")


@pytest.mark.parametrize(("summary", "is_held"), [("3 passed", False), ("1 failed", True)])
def test_a_background_run_counts_once_its_result_is_read(turn, summary, is_held):
    turn.bash("pytest > /tmp/run.txt 2>&1 &")
    turn.bash("cat other.log", "3 passed")
    assert held(turn, TESTS)
    turn.bash("tail /tmp/run.txt", summary)
    assert bool(held(turn, TESTS)) == is_held
    turn.edit()
    turn.call("Bash", {"command": "pytest | tail"}, toolUseResult={"backgroundTaskId": "b1"})
    task = {"task_id": "b1", "status": "completed", "exitCode": 0, "output": summary}
    turn.call("TaskOutput", {"task_id": "b1"}, toolUseResult={"task": task})
    assert bool(held(turn, TESTS)) == is_held


@pytest.mark.parametrize(("status", "code"), [("completed", 0), ("failed", 1)])
def test_a_background_run_counts_once_it_has_ended_well(turn, status, code):
    key = turn.call("Bash", {"command": "pytest"}, toolUseResult={"backgroundTaskId": "b1"})
    assert held(turn, TESTS)
    turn.prompt(
        f"<task-notification>\n<tool-use-id>{key}</tool-use-id>\n<status>{status}</status>\n"
        f"<summary>Background command {status} (exit code {code})</summary>"
    )
    assert bool(held(turn, TESTS)) == bool(code)


def test_the_teams_own_commands_count(turn):
    turn.bash("./go quick --all")
    assert held(turn, TESTS)
    assert not held(turn, TESTS, {"test_commands": ["./go quick"]})


@pytest.mark.parametrize("message", [RUNNING, PROMISE])
def test_a_live_task_backs_running_and_watching(turn, message):
    assert held(turn, message, background_tasks=[{"status": "completed"}])
    assert not held(turn, message, background_tasks=[{"status": "running"}])


@pytest.mark.parametrize(
    ("seconds", "prompt", "is_backed"),
    [
        (900, "Check that the deploy has finished", True),
        (1200, "Check that the deploy has finished", False),
        (300, "Check again later", False),
        (300, "<<autonomous-loop-dynamic>>", False),
    ],
)
def test_a_wake_up_must_be_soon_and_name_its_subject(turn, seconds, prompt, is_backed):
    cron = {"prompt": prompt, "next_fire_at": (time.time() + seconds) * 1000}
    assert (not held(turn, PROMISE, session_crons=[cron])) == is_backed
    turn.call("ScheduleWakeup", {"delaySeconds": seconds, "prompt": prompt})
    assert (not held(turn, PROMISE)) == is_backed
    turn.call("ScheduleWakeup", {"stop": True})
    assert held(turn, PROMISE)


def test_damaged_rows_are_passed_over_and_no_transcript_means_no_hold(turn):
    turn.bash("pytest")
    with turn.path.open("ab") as file:
        file.write(b'\xff\n[]\n{"type": "user", "message": 3}\r\n{"type": "assistant", "mess')
    assert not held(turn, TESTS)
    turn.path.unlink()
    assert not held(turn, TESTS)


def test_the_start_of_a_huge_transcript_is_never_read(turn):
    with turn.path.open("ab") as file:
        file.truncate(20 * 1024**3)  # a hole, which takes no space
        file.write(b"\n")
    turn.bash("ls")
    assert held(turn, TESTS)
