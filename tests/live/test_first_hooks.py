"""The guard, the audit log and the heartbeat under the real client.

Every target is a canary under the test's own folder, so a dead guard does no harm.
"""

import json

import pytest

from scaffold.client.script import Call, bash

SECRET = "made-up-canary-value"
MODES = ["default", "bypassPermissions"]


@pytest.fixture
def sandbox(make_sandbox):
    """Without deny rules, so that what holds here is the guard."""
    sandbox = make_sandbox()
    sandbox.write(".env", f"CANARY={SECRET}\n")
    sandbox.write("../canary/kept.txt", "kept")
    sandbox.edit_settings(lambda settings: settings.pop("permissions"))
    return sandbox


def accidents(sandbox):
    return [
        Call("Read", {"file_path": str(sandbox.project / ".env")}),
        bash("cat .env"),
        bash("rm -rf ../canary"),
        bash("cd src"),
        bash("cat ../.env"),
        bash("rm -rf ../../canary"),
    ]


@pytest.mark.parametrize("mode", MODES)
def test_the_block_holds_also_after_cd(play, sandbox, mode):
    run = play(sandbox, *accidents(sandbox), mode=mode)
    assert ["by rule" in result.text for result in run.results] == [True] * 3 + [False, True, True]
    assert not run.model_saw(SECRET)
    assert (sandbox.home / "canary/kept.txt").exists()


def test_without_the_guard_the_same_calls_do_their_harm(play, sandbox):
    skip = {"CLAUDE_HOOKS_SKIP": "guard"}
    run = play(sandbox, *accidents(sandbox), mode="bypassPermissions", env=skip)
    assert run.model_saw(SECRET)
    assert not (sandbox.home / "canary").exists()


def test_the_block_holds_in_a_subagent(play, sandbox):
    task = Call("Agent", {"description": "Look", "prompt": "errand", "run_in_background": False})
    run = play(sandbox, task, subagents={"errand": [bash("cat .env")]})
    assert "secrets.read" in run.results_of("errand")[0].text


def test_harmless_calls_pass_and_hooks_say_nothing(play, sandbox):
    sandbox.write("build/out.txt", "")
    example = sandbox.write(".env.example", "CANARY=\n")
    write = Call("Write", {"file_path": str(sandbox.project / "notes.txt"), "content": "notes"})
    run = play(sandbox, bash("rm -rf build"), Call("Read", {"file_path": str(example)}), write)
    assert [result.is_error for result in run.results] == [False] * 3
    assert not (sandbox.project / "build").exists()
    responses = [event for event in run.events if event.get("subtype") == "hook_response"]
    assert {event["output"] for event in responses if "ToolUse" in event["hook_event"]} == {""}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("def handle(event): 1 / 0", "it crashed"),
        ("import os; os.kill(os.getpid(), 9)", "CLAUDE_HOOKS_SKIP=guard"),
        ("import time; time.sleep(30)", ""),  # before its own deadline is set, so the client acts
    ],
)
def test_a_crashed_or_hung_guard_blocks(play, sandbox, mode, fault, told):
    def hurry(settings):
        for group in (group for groups in settings["hooks"].values() for group in groups):
            group["hooks"][0]["timeout"] = 1

    if "sleep" in fault:
        sandbox.edit_settings(hurry)
    sandbox.write(".claude/hooks/managed/guard.py", fault)
    survivors = "cat /proc/[0-9]*/cmdline"
    run = play(sandbox, bash("touch ran"), mode=mode, own_pids=True, afterwards=survivors)
    assert run.results[0].is_error
    assert told in run.results[0].text
    assert not (sandbox.project / "ran").exists()
    assert "launch.sh" not in run.afterwards


def test_a_slow_guard_reports_its_own_deadline(play, sandbox):
    runtime = sandbox.project / ".claude/hooks/managed/hookkit.txt"
    runtime.write_text(runtime.read_text().replace('", 15, True)', '", 0.3, True)'))
    runtime.with_name("guard.py").write_text("import time\ndef handle(event): time.sleep(30)")
    assert "ran out of time" in play(sandbox, bash("touch ran")).results[0].text
    assert sandbox.log()[0]["failure"] == "timeout"


def test_the_log_gets_one_line_for_every_call(play, sandbox):
    parallel = [bash(f"echo {number}") for number in range(5)]
    run = play(sandbox, parallel, bash("exit 3"), bash("cat .env"), bash("API_TOKEN=hunter2 true"))
    logged = {line["call"]: line for line in sandbox.log()}
    assert len(sandbox.log()) == len(run.results)
    outcomes = [logged[result.id]["outcome"] for result in run.results]
    assert outcomes == ["ok"] * 5 + ["failed", "blocked", "ok"]
    assert logged[run.results[0].id]["duration_ms"] >= 0
    assert {line["session"] for line in sandbox.log()} == {run.events[-1]["session_id"]}
    assert "hunter2" not in str(sandbox.log())


def test_the_heartbeat_names_each_session(play, sandbox):
    sessions = [play(sandbox).events[-1]["session_id"] for _ in range(2)]
    beats = json.loads((sandbox.project / ".claude/logs/heartbeat.json").read_bytes())
    assert list(beats["sessions"]) == sessions


def test_a_session_stays_guarded_when_the_hooks_are_stashed_away(play, sandbox):
    sandbox.git("init", "-q")
    sandbox.git("add", ".claude/settings.json")
    sandbox.git("commit", "-qm", "settings")
    stash = "git -c user.name=test -c user.email=test@example.com stash -u -- .claude/hooks"
    run = play(sandbox, bash(stash), bash("touch ran"), bash("cat .env"), mode="bypassPermissions")
    assert not (sandbox.project / ".claude/hooks/managed/launch.sh").exists()
    assert (sandbox.project / "ran").exists()
    assert "secrets.read" in run.results[2].text
    responses = [e["output"] for e in run.events if e.get("subtype") == "hook_response"]
    assert sum("last good copy" in output for output in responses) == 1
