"""Logs and state stay usable and bounded, whoever has written there."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from hookkit.loader import COMPILED_VARIABLE
from hookkit.system.sweeping import MAX_STATE_BYTES
from hookkit.testing import Sandbox
from scaffold.doctor.diagnosis import diagnose
from tests.support import unavailable

USER = 54321


def give(folder, user):
    subprocess.run(["chown", "-R", f"{user}:{user}", folder], check=True)


@pytest.fixture
def shared(rendered):
    """Outside pytest's folder, which only its owner may enter."""
    if os.geteuid() or not shutil.which("setpriv") or not os.path.exists("/usr/bin/python3"):
        unavailable("it takes root, setpriv and /usr/bin/python3 to act as a second user")
    with tempfile.TemporaryDirectory() as scratch:
        sandbox = Sandbox(rendered("strict"), Path(scratch))
        sandbox.env["CLAUDE_HOOKS_PYTHON"] = "/usr/bin/python3"
        sandbox.env["CLAUDE_HOOKS_SKIP"] = "cleanup,notify,cpu-budget"
        del sandbox.env[COMPILED_VARIABLE]
        fails_anew = ["sh", "-c", "! grep user src/app.py"]
        sandbox.set_policy({"tools": [{"files": ["*.py"], "test": fails_anew}]})
        sandbox.commit_all()
        give(scratch, USER)
        yield sandbox


def work_a_turn(sandbox, user):
    """Edits a file, and gives the answer to Stop."""
    become = shlex.join(["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"])

    def fire(event, subject=None, **fields):
        command = sandbox.handlers(event, subject)[0].command
        payload = json.dumps(sandbox.payload(event, **fields)).encode()
        return sandbox.run(f"{become} sh -c {shlex.quote(command)}", payload)

    sandbox.session = f"of-{user}"
    fire("UserPromptSubmit", prompt="Go.")
    call = {"tool_name": "Bash", "tool_input": {"command": f"echo {user}"}}
    fire("PreToolUse", "Bash", **call)
    sandbox.write("src/app.py", f"user = {user}\n")
    fire("PostToolUse", "Bash", **call)
    return fire("Stop", last_assistant_message="Done.")


def findings(sandbox):
    return [found.id for found in diagnose(sandbox.project).findings]


def test_what_root_writes_is_left_to_the_checkouts_owner(shared):
    work_a_turn(shared, 0)
    assert {path.stat().st_uid for path in (shared.project / ".claude").rglob("*")} == {USER}
    assert work_a_turn(shared, USER).decision == "block"
    assert [line["input"] for line in shared.log()] == ["echo 0", f"echo {USER}"]
    assert "foreign-logs" not in findings(shared)


@pytest.mark.parametrize("part", ["logs", "logs/calls.jsonl", "logs/state", "."])
def test_a_user_who_is_shut_out_of_the_logs_gets_their_own(shared, part):
    work_a_turn(shared, 0)
    give(shared.project / ".claude" / part, 0)
    assert work_a_turn(shared, USER).decision == "block"
    own = "*/claude-hooks/logs/*" if part == "." else f"*/.claude/logs-{USER}"
    [log] = shared.home.glob(f"{own}/calls.jsonl")
    assert json.loads(log.read_text())["input"] == f"echo {USER}"
    assert part == "." or "foreign-logs" in findings(shared)


def test_the_oldest_state_makes_room(make_sandbox):
    sandbox = make_sandbox()
    for age in range(1, 7):
        path = sandbox.write(f".claude/logs/state/anyones/{age}", "")
        os.truncate(path, MAX_STATE_BYTES // 4 - 4096)
        os.utime(path, (1000 - age, 1000 - age))
    idle = sandbox.write(".claude/logs/state/sessions/idle/notes.json", "{}").parent
    os.utime(idle, (1000, 1000))
    sandbox.fire_all("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert sorted(os.listdir(path.parent)) == ["1", "2", "3", "4"]
    assert not idle.exists()
