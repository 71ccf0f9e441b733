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


def held(turn, message, policy=None, **fields):
    payload = {"last_assistant_message": message, "transcript_path": str(turn.path), **fields}
    reply = handle(
        call_for("claim-check", turn.path.parent, payload, {"claim-check": policy or {}})
    )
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


def test_prose_and_failed_edits_undo_no_check(turn):
    turn.bash("pytest")
    turn.edit("README.md")
    turn.call("Edit", {"file_path": "app.py"}, failed=True)
    assert not held(turn, TESTS)


def test_only_a_prompt_starts_a_new_turn(turn):
    turn.bash("pytest")
    turn.prompt("Stop hook feedback: lint", isMeta=True)
    turn.prompt("This session is being continued", isCompactSummary=True)
    assert not held(turn, TESTS)
    turn.prompt("And now?")
    assert "in this turn" in held(turn, TESTS)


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
