import os

import pytest

from hookkit.hooks.cpu_budget import budget
from hookkit.system.jobs.model import Process, Ties
from tests.support import call_for


def launch(sandbox, command="make", **fields):
    tool_input = {"command": command, "run_in_background": True, **fields}
    return sandbox.fire("cpu-budget", "PreToolUse", tool_name="Bash", tool_input=tool_input)


def test_reparented_workers_of_all_sessions_count_and_are_named(sandbox, client):
    sandbox.set_policy({"cpu-budget": {"max_workers": 2, "busy_percent": 1}})
    own = client.start("busy", API_KEY="marker")
    assert launch(sandbox).silent
    other = client.start("busy", CLAUDE_CODE_SESSION_ID="abcdef12-made-up", API_KEY="marker")
    reason = launch(sandbox).reason
    assert "2 busy workers, and the cap is 2" in reason
    lines = {line.partition(":")[0]: line for line in reason.splitlines()}
    assert f"pid {own.pid}," in lines["- this session"]
    assert f"pid {other.pid}," in lines["- another session (abcdef12)"]
    assert "CLAUDE_MAX_BG_WORKERS=3" in reason
    logs = [path for path in (sandbox.project / ".claude/logs").rglob("*") if path.is_file()]
    assert "marker" not in reason + "".join(path.read_text() for path in logs)


def test_only_what_is_busy_now_and_belongs_to_a_session_counts(sandbox, client):
    sandbox.set_policy({"cpu-budget": {"max_workers": 1}})
    client.start("once-busy")
    client.start("busy", CLAUDE_CODE_SESSION_ID=None, CLAUDE_PID=None)
    assert launch(sandbox).silent


def test_the_cap_comes_from_the_prefix_then_the_environment_then_the_policy(sandbox, client):
    sandbox.set_policy({"cpu-budget": {"max_workers": 5, "busy_percent": 1}})
    client.start("busy")
    sandbox.env["CLAUDE_MAX_BG_WORKERS"] = "1"
    assert launch(sandbox).decision == "deny"
    assert launch(sandbox, "cd src && CLAUDE_MAX_BG_WORKERS=8 nohup make").silent
    assert launch(sandbox, "echo CLAUDE_MAX_BG_WORKERS=8").decision == "deny"
    assert "whole number" in launch(sandbox, "CLAUDE_MAX_BG_WORKERS=lots make").notice


@pytest.fixture
def judge(monkeypatch, tmp_path):
    """Judges in-process, as if three workers were busy."""
    workers = [Process(pid, 1, pid, "0", "make") for pid in (11, 12, 13)]
    for worker in workers:
        worker.ties = Ties("made-up", 10, is_job=True)
    monkeypatch.setattr(budget, "_session_processes", lambda: workers)
    monkeypatch.setattr(budget, "busy_now", lambda *_: workers)

    def decide(command, cores=2, tool="Bash"):
        from hookkit.hooks.cpu_budget.main import handle

        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores))
        payload = {"tool_name": tool, "tool_input": {"command": command}}
        return handle(call_for("cpu-budget", tmp_path, payload))

    return decide


@pytest.mark.parametrize(
    "command",
    [
        "make &",
        "nohup make >log 2>&1 &",
        "(make &); echo started",
        "bash -c 'make &'",
        "for i in 1 2; do make & done",
        "make & disown; wait",
        "setsid -f make",
        "tmux new-session -d make",
    ],
)
def test_a_job_left_behind_is_a_background_launch(judge, command):
    assert judge(command).decision == "deny"


@pytest.mark.parametrize(
    "command",
    [
        "make && make test 2>&1 |& tee log",
        "make &>log",
        "curl 'http://localhost/?a=1&b=2'",
        "echo a \\& b # and &",
        "cat <<EOF\na & b\nEOF",
        "make a & make b & wait",
        "ssh host 'make &'",
        "tmux ls",
    ],
)
def test_a_foreground_call_is_never_refused(judge, command):
    assert judge(command) is None


def test_the_default_cap_is_half_the_cores_and_at_least_two(judge):
    assert "the cap is 2" in judge("make &", cores=1).text
    assert "the cap is 3" in judge("make", cores=7, tool="Monitor").text
    assert judge("make &", cores=8) is None
