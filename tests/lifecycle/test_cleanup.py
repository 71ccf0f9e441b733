"""Every process here lives in a PID namespace of its own, as does the hook."""

import json
import sys

import pytest

import scaffold
from hookkit.system.jobs.model import find_ties
from hookkit.system.jobs.ps import seconds_in


@pytest.fixture
def end_session(sandbox):
    def end(**settings):
        sandbox.set_policy({"cleanup": {"grace_seconds": 0.5, **settings}})
        assert sandbox.fire("cleanup", "SessionEnd", reason="other").silent
        [line] = sandbox.log("cleanup") or [{}]
        return {k: [job["pid"] for job in v] for k, v in line.items() if isinstance(v, list)}

    return end


def run_inside(sandbox, client, code):
    """Runs Python next to the jobs, and gives what it prints as JSON."""
    start = f"import json, sys; sys.path.insert(0, {str(scaffold.HOOK_SOURCES.parents[1])!r})\n"
    answer = client.run(f"{sys.executable} -", (start + code).encode())
    assert answer.code == 0, answer
    return answer.output


def test_a_turn_lists_only_this_sessions_busy_jobs_and_only_to_the_user(sandbox, client):
    busy, idle = client.start("busy"), client.start()
    other = client.start("busy", CLAUDE_CODE_SESSION_ID="another")
    sandbox.set_policy({"cleanup": {"busy_percent": 1}})
    answer = sandbox.fire("cleanup", "Stop")
    assert list(answer.output) == ["systemMessage"]
    assert [f"pid {job.pid}," in answer.notice for job in (busy, idle, other)] == [
        True,
        False,
        False,
    ]
    assert busy.alive
    sandbox.set_policy({"cleanup": {"report_above": 1}})
    assert sandbox.fire("cleanup", "Stop").silent


def test_term_then_kill_and_the_log_says_which(client, end_session):
    polite, stubborn = client.start(), client.start("stubborn")
    assert end_session() == {"terminated": [polite.pid], "killed": [stubborn.pid], "survived": []}
    assert not polite.alive and not stubborn.alive


def test_a_long_grace_is_cut_to_fit_the_timeout(sandbox, client, end_session):
    entry = sandbox.project / ".claude/hooks/managed/hookkit.txt"
    text, usual = entry.read_text(), '"SessionEnd": ("", 10,'
    assert usual in text
    entry.write_text(text.replace(usual, '"SessionEnd": ("", 3.5,'))
    stubborn = client.start("stubborn")
    assert end_session(grace_seconds=600)["killed"] == [stubborn.pid]


def test_a_child_without_the_ids_goes_with_its_parent(client, end_session):
    child = client.start("stubborn", script='(env -i "$@"; :) >/dev/null 2>&1 &')
    assert end_session()["killed"] == [child.pid]


def test_nothing_unproven_is_touched(sandbox, client, end_session):
    another_client = client.start(CLAUDE_CODE_SESSION_ID=None, CLAUDE_PID=None)
    bystanders = {
        "another client": another_client,
        "another session's job": client.start(CLAUDE_CODE_SESSION_ID=f"{sandbox.session}-2"),
        "this session in another client": client.start(CLAUDE_PID=str(another_client.pid)),
        "an MCP server": client.start(own_group=False, CLAUDE_PID=None, CLAUDE_PROJECT_DIR="/"),
        "anything in the client's group": client.start(own_group=False),
        "another hook": client.start(CLAUDE_PROJECT_DIR="/"),
        "a mention of the id": client.start(
            CLAUDE_CODE_SESSION_ID=None, NOTE=f"CLAUDE_CODE_SESSION_ID={sandbox.session}"
        ),
    }
    job = client.start()
    assert end_session() == {"terminated": [job.pid], "killed": [], "survived": []}
    assert [name for name, bystander in bystanders.items() if not bystander.alive] == []


def test_kept_programs_and_their_children_stay(sandbox, client, end_session):
    keeper = sandbox.write("my-database-daemon", '#!/bin/sh\n"$@"; :\n')
    keeper.chmod(0o755)
    child = client.start(script=f'"{keeper}" "$@" >/dev/null 2>&1 &')
    assert end_session(keep=["my-database-daemon"]) == {}
    assert child.alive


def test_a_reused_pid_is_not_signalled(sandbox, client):
    newcomer = client.start()
    code = f"""
from hookkit.hooks.cleanup.ending import end_jobs
from hookkit.system.jobs.model import Process
earlier = Process({newcomer.pid}, 1, 1, "an earlier start", "make")
fates = end_jobs(lambda: [earlier], 0.1)
print(json.dumps({{"survived": len(fates["survived"])}}))
"""
    assert run_inside(sandbox, client, code) == {"survived": 0}
    assert newcomer.alive


def test_ps_tells_the_same_as_proc(sandbox, client):
    job = client.start(CLAUDE_CODE_SESSION_ID="by-ps")
    client.start("CLAUDE_CODE_SESSION_ID=by-ps", CLAUDE_CODE_SESSION_ID=None)
    code = """
from hookkit.system.jobs import procfs, ps
def seen(system):
    jobs = [p for p in system.read_table(bool).values() if p.ties and p.ties.session == "by-ps"]
    return [[p.pid, p.parent, p.group, vars(p.ties), system.is_alive(p)] for p in jobs]
print(json.dumps({"ps": seen(ps), "proc": seen(procfs)}))
"""
    seen = run_inside(sandbox, client, code)
    assert seen["ps"] == seen["proc"]
    assert [row[0] for row in seen["ps"]] == [job.pid]


@pytest.mark.parametrize(("text", "seconds"), [("1:02.50", 62.5), ("1-01:00:01", 90001)])
def test_cpu_time_as_ps_prints_it(text, seconds):
    assert seconds_in(text) == seconds


def test_only_the_ids_are_kept_of_an_environment():
    ties = find_ties(b"KEY=marker\0CLAUDE_PID=7\0CLAUDE_CODE_SESSION_ID=abc\0", b"\0")
    assert json.dumps(vars(ties)) == '{"session": "abc", "client": 7, "is_job": true}'
