import json
import shlex
import sys
from pathlib import Path

import pytest

import scaffold
from scaffold.client.runner import Client
from scaffold.client.script import Call, bash

OPT_IN = ["auto-approve", "cleanup", "compact-notes", "notify", "package-check"]
# In a script, since the client asks before any command with `&` in it.
START_JOBS = """
(trap '' TERM; exec sleep 60) >/dev/null 2>&1 &
echo $! >stubborn.pid
timeout 30 sh -c 'while :; do :; done' >/dev/null 2>&1 &
echo $! >busy.pid
"""
MCP_SERVER = """
import json, subprocess, sys
helper = subprocess.Popen(["sleep", "60"], start_new_session=True)
open("mcp-helper.pid", "w").write(str(helper.pid))
for request in map(json.loads, sys.stdin):
    tools = [{"name": "look", "inputSchema": {"type": "object"}}]
    result = {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "tools": tools,
              "serverInfo": {"name": "own", "version": "1"}, "content": []}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
"""
WITH_MCP = [
    "--mcp-config",
    json.dumps({"mcpServers": {"own": {"command": sys.executable, "args": ["-c", MCP_SERVER]}}}),
]


@pytest.fixture
def sandbox(make_sandbox):
    return make_sandbox("strict", [], OPT_IN)


def write(sandbox, name):
    return Call("Write", {"file_path": str(sandbox.project / name), "content": "x = 1\n"})


def delegate(marker):
    task = {"description": "Help", "prompt": marker, "subagent_type": "general-purpose"}
    return Call("Agent", {**task, "run_in_background": False})


def test_context_reaches_the_model_at_the_start_and_on_resuming(play, sandbox):
    sandbox.write(".claude/notes.md", "Release freeze.")
    assert play(sandbox).model_saw("Release freeze.")
    sandbox.write(".claude/notes.md", "The freeze is over. " + "x" * 20_000)
    run = play(sandbox, args=["--continue"])
    assert run.model_saw("The freeze is over. " + "x" * 9000)


def test_the_working_state_survives_a_compaction(play, sandbox):
    steps = [write(sandbox, "src/billing.py"), bash("make test"), delegate("HELPER")]
    steps.append(Call("TaskCreate", {"subject": "Round the totals", "description": "All"}))
    allow = ["Bash", "Write", "Agent", "TaskCreate"]
    play(sandbox, *steps, subagents={"HELPER": ["It is in round()."]}, allow=allow)
    play(sandbox, prompt="/compact", args=["--continue"])
    run = play(sandbox, args=["--continue"])
    for line in ("src/billing.py", "`make test`", "#1 Round the", "general-purpose: It is in"):
        assert run.model_saw(f"- {line}")


def test_an_unchecked_claim_is_held_once(play, sandbox):
    run = play(sandbox, write(sandbox, "a.py"), "All tests pass.", "All tests pass.")
    assert run.model_saw("Nothing has checked that since your last edit")
    assert run.turns == 3


def test_a_check_backs_a_claim_even_when_a_subagent_ran_it(play, sandbox):
    sandbox.write("run-tests.sh", "echo 3 passed")
    steps = [write(sandbox, "a.py"), delegate("HELPER"), "All tests pass."]
    run = play(sandbox, *steps, subagents={"HELPER": [bash("sh run-tests.sh")]})
    assert run.turns == 3


def test_a_check_just_before_the_claim_backs_it(play, sandbox):
    sandbox.write("run-tests.sh", "echo 3 passed")
    assert play(sandbox, write(sandbox, "a.py"), bash("sh run-tests.sh"), "Tests pass.").turns == 3


def test_the_gates_own_pass_backs_a_claim(play, sandbox):
    sandbox.set_policy({"tools": [{"test": "true"}]})
    assert play(sandbox, write(sandbox, "a.py"), "All tests pass.").turns == 2


def test_a_run_in_the_background_backs_a_claim(play, sandbox):
    sandbox.write("run-tests.sh", "echo 3 passed")
    task = Call("Bash", {"command": "sh run-tests.sh", "run_in_background": True})
    run = play(sandbox, write(sandbox, "a.py"), task, bash("sleep 1"), "All tests pass.")
    assert run.model_saw("task-notification")
    assert not run.model_saw("claim-check:")


def test_a_promise_needs_a_live_task(play, sandbox):
    promise = "I'll keep watching the deploy."
    assert play(sandbox, promise).model_saw("Nothing will bring you back")
    task = Call("Bash", {"command": "sleep 3", "run_in_background": True})
    assert not play(sandbox, task, promise).model_saw("Nothing will bring you back")


@pytest.mark.parametrize(("delay", "is_held"), [(900, False), (1800, True)])
def test_a_promise_may_rest_on_a_wake_up_that_comes_soon(play, sandbox, delay, is_held):
    wake_up = {
        "delaySeconds": delay,
        "prompt": "Verify the rollout",
        "reason": "Wait",
        "noop": False,
    }
    steps = [Call("ScheduleWakeup", wake_up), "I'll keep watching the rollout."]
    # The client would wait for the wake-up, so the time limit ends the run.
    play(sandbox, *steps, allow=["ScheduleWakeup"], timeout=8)
    first = next(line for line in sandbox.log("hooks") if line["hook"] == "claim-check")
    assert (first["decision"] == "deny") == is_held


def test_the_rate_limit_is_exact_for_parallel_calls_and_covers_mcp(play, sandbox):
    sandbox.set_policy({"rate-limit": {"max_calls": 2}})
    steps = [[delegate("HELPER")] * 4, Call("mcp__own__look", {})]
    allow = ["Agent", "mcp__own__look"]
    run = play(sandbox, *steps, subagents={"HELPER": []}, allow=allow, args=WITH_MCP, own_pids=True)
    refused = ["rate-limit:" in result.text for result in run.results]
    assert (sum(refused[:4]), refused[4]) == (2, True)


def test_a_reparented_worker_fills_the_cpu_budget(play, sandbox):
    sandbox.write("start.sh", START_JOBS)
    sandbox.set_policy({"cpu-budget": {"max_workers": 1}, "cleanup": {"grace_seconds": 0}})
    commands = ("touch refused", "CLAUDE_MAX_BG_WORKERS=8 touch raised")
    launches = [Call("Bash", {"command": text, "run_in_background": True}) for text in commands]
    run = play(sandbox, bash("sh start.sh"), *launches, bash("touch foreground"), own_pids=True)
    assert "this session: sh (pid" in run.results[1].text
    made = [(sandbox.project / name).exists() for name in ("refused", "raised", "foreground")]
    assert made == [False, True, True]


def test_cleanup_ends_the_sessions_jobs_and_nothing_else(play, sandbox):
    sandbox.write("start.sh", START_JOBS)
    folder = shlex.quote(str(sandbox.project))
    run = play(
        sandbox,
        bash("sh start.sh"),
        args=WITH_MCP,
        own_pids=True,
        beforehand=f"CLAUDE_CODE_SESSION_ID=other CLAUDE_PID=1 sleep 60 >/dev/null 2>&1 &\n"
        f"echo $! >{folder}/other.pid",
        afterwards=f"cd {folder}; for f in *.pid; do [ -d /proc/$(cat $f) ] && echo $f; done; :",
    )
    assert run.afterwards.split() == ["mcp-helper.pid", "other.pid"]
    assert "cleanup: still busy from this session" in run.stdout
    [line] = sandbox.log("cleanup")
    assert [job["name"] for job in line["killed"]] == ["sleep"]


def test_auto_approve_answers_only_the_prompts_of_reading_commands(play, sandbox):
    sandbox.write("a.txt", "marker\n")
    commands = ("cd src && git -C .. status; tac ../a.txt", "sort -o ../canary ../a.txt")
    run = play(sandbox, *map(bash, commands), allow=[])
    assert [result.is_error for result in run.results] == [False, True]
    assert "auto-approve.read-only" in str(sandbox.log("hooks"))
    assert not (sandbox.project / "canary").exists()


def test_auto_approve_leaves_the_users_ask_rules_in_force(play, sandbox):
    sandbox.write("a.txt", "marker\n")
    asks = {"permissions": {"ask": ["Bash(cat *)", "Read(a.txt)"]}}
    sandbox.write(".claude/settings.local.json", json.dumps(asks))
    read = Call("Read", {"file_path": str(sandbox.project / "a.txt")})
    assert not play(sandbox, bash("cat a.txt"), read, allow=[]).model_saw("marker")


def test_package_check_stops_and_rewrites_installs(play, sandbox):
    fake = sandbox.write("bin/pnpm", '#!/bin/sh\necho "pnpm $*" >>ran\n')
    fake.chmod(0o755)
    fake.with_name("npm").symlink_to("/bin/false")
    sandbox.write("pnpm-lock.yaml", "")
    address = sandbox.home / "address"
    serve = f"""
import sys, time
sys.path.insert(0, {str(scaffold.HOOK_SOURCES.parents[1])!r})
from hookkit.testing.registries import MockServices
url = MockServices({{"steady": {{"1.0.0": 900}}}}).url
open({str(sandbox.project / ".npmrc")!r}, "w").write("registry=" + url)
open({str(address)!r}, "w").close()
time.sleep(60)
"""
    start = f"{shlex.join([sys.executable, '-c', serve])} >/dev/null 2>&1 &\n"
    wait = f"for _ in $(seq 300); do [ -e {shlex.quote(str(address))} ] || sleep 0.1; done"
    steps = [bash("pnpm add staedy"), bash("npm install steady")]
    env = {"PATH": f"{fake.parent}:{sandbox.env['PATH']}"}
    run = play(sandbox, *steps, env=env, own_pids=True, beforehand=start + wait)
    assert "staedy does not exist" in run.results[0].text
    assert (sandbox.project / "ran").read_text() == "pnpm add steady\n"
    assert run.model_saw("Your command was changed to `pnpm add steady`")


@pytest.fixture
def play_until_an_alert(claude, sandbox):
    """Plays an interactive session in which nobody answers. Gives the run and the alert."""

    def play(*steps, policy=None):
        alert = sandbox.project / "alert"
        notifier = ["sh", "-c", 'echo "$@" >draft; mv draft alert', "sh"]
        sandbox.set_policy({"notify": {"command": notifier}, **(policy or {})})
        argv = [sys.executable, Path(__file__).with_name("at_a_terminal.py"), claude, alert]
        wrapper = sandbox.write("../client", f"#!/bin/sh\nexec {shlex.join(map(str, argv))}\n")
        wrapper.chmod(0o755)
        env = {"SHELL": "/bin/bash", "TERM": "xterm", "CLAUDE_HOOKS_PYTHON": sys.executable}
        run = Client(wrapper, sandbox.home).play(sandbox.project, steps, env=env, own_pids=True)
        return run, alert.read_text() if alert.exists() else ""

    return play


def test_the_guards_question_is_left_to_the_user_who_is_alerted(sandbox, play_until_an_alert):
    sandbox.write("a.txt", "marker\n")
    rule = {"id": "tac", "program": "tac", "verdict": "ask", "reason": "Why?", "instead": "No."}
    run, alert = play_until_an_alert(bash("tac a.txt"), policy={"own-rules": [rule]})
    assert not run.model_saw("marker")
    assert alert.startswith("Claude Code: my project Claude needs your permission")
