"""Hooks on one event share a process. Each can be skipped, and none can weaken the guard."""

import pytest

MANAGED = ".claude/hooks/managed"
TOKEN = "ghp_" + "Zq7mK2xV9bTn4RwL8cYd3HfJ6sPa1GeU5oNi"


@pytest.fixture
def sandbox(make_sandbox):
    return make_sandbox("strict")


def replace_handle(sandbox, module, body):
    script = f"from hookkit.core.reply import *\n\ndef handle(call):\n    {body}\n"
    sandbox.write(f"{MANAGED}/{module}.py", script)


def run_shell(sandbox, command):
    [answer] = sandbox.fire_all("PreToolUse", tool_name="Bash", tool_input={"command": command})
    return answer


@pytest.mark.parametrize("body", ["1 / 0", "raise SystemExit(2)", "return approve()"])
def test_a_faulty_sibling_changes_no_verdict(sandbox, body):
    replace_handle(sandbox, "cpu_budget", body)
    sandbox.commit_all()
    sandbox.write(".claude/hooks.toml", "# uncommitted\n")
    sandbox.git("add", "-A")
    assert run_shell(sandbox, "cat .env").decision == "deny"
    assert run_shell(sandbox, "git reset --hard").decision in ("ask", "deny")
    if "approve" not in body:
        answer = run_shell(sandbox, "ls")
        assert (answer.decision, answer.code) == ("pass", 0)
        assert "cpu-budget did not finish" in answer.notice


def test_each_can_be_skipped(sandbox):
    leak = f"echo {TOKEN} > notes.txt"
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "guard"
    assert run_shell(sandbox, "cat .env").silent
    assert "secret-scan" in run_shell(sandbox, leak).reason
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "secret-scan"
    assert run_shell(sandbox, "cat .env").decision == "deny"
    assert run_shell(sandbox, leak).silent


def test_each_sees_only_its_own_tools(sandbox):
    replace_handle(sandbox, "cpu_budget", "return deny('no')")
    [answer] = sandbox.fire_all("PreToolUse", tool_name="Read", tool_input={"file_path": "a.txt"})
    assert answer.silent
    assert run_shell(sandbox, "ls").reason == "no"


def test_every_hook_that_holds_a_turn_is_heard(sandbox):
    replace_handle(sandbox, "stop_gate", "return deny('first')")
    replace_handle(sandbox, "claim_check", "return deny('second')")
    [answer] = sandbox.fire_all("Stop", last_assistant_message="Done.")
    assert (answer.decision, answer.reason) == ("block", "first\n\nsecond")
    assert (sandbox.project / ".claude/logs/heartbeat.json").exists()
