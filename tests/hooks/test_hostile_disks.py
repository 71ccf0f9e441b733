"""A disk that cannot be written to never blocks work, and never weakens the guard."""

import json
import shlex
import subprocess

import pytest

from scaffold.template.catalogue import Catalogue
from tests.support import captured_payload, unavailable

# A user who owns the files, but has none of root's power to ignore their modes.
AS_ORDINARY_USER = ["unshare", "--map-user=1000", "--map-group=1000"]
WITH_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
FULL_LOGS = """
mkdir -p .claude/logs && mount -t tmpfs -o size=16k tmpfs .claude/logs || exit 99
cat /dev/zero >.claude/logs/filler 2>/dev/null
"""
PAYLOADS = {
    "PreToolUse": "PreToolUse.Bash",
    "PostToolUse": "PostToolUse.Bash",
    "SessionStart": "SessionStart.startup",
    "SessionEnd": "SessionEnd.other",
    "PreCompact": "PreCompact",
    "Stop": "Stop",
}


def require(wrapper):
    if subprocess.run(["sh", "-c", shlex.join([*wrapper, "true"])], capture_output=True).returncode:
        unavailable("unshare cannot make a user namespace")


def fire(sandbox, wrapper, hook, payload, before=""):
    command = sandbox.registered_command(hook, payload["hook_event_name"])
    wrapped = shlex.join([*wrapper, "sh", "-c", before + command])
    return sandbox.run(wrapped, json.dumps(payload).encode())


def read_only(sandbox):
    require(AS_ORDINARY_USER)
    subprocess.run(["chmod", "-R", "a-w", sandbox.project], check=True)
    return AS_ORDINARY_USER, ""


def full(sandbox):
    require(WITH_OWN_MOUNTS)
    return WITH_OWN_MOUNTS, FULL_LOGS


def logs_are_a_file(sandbox):
    sandbox.write(".claude/logs", "in the way")
    return [], ""


@pytest.mark.parametrize("spoil", [read_only, full, logs_are_a_file])
def test_hooks_let_work_go_on_and_the_guard_still_stops(make_sandbox, spoil):
    catalogue = Catalogue().hooks
    # These two reach outside the sandbox: one ends processes, the other shows notifications.
    hooks = sorted(set(catalogue) - {"cleanup", "notify"})
    sandbox = make_sandbox("strict", extra_hooks=list(catalogue))
    sandbox.commit_all()
    wrapper, before = spoil(sandbox)
    for hook in hooks:
        for event in {handler["event"] for handler in catalogue[hook]["handlers"]} & set(PAYLOADS):
            payload = captured_payload(PAYLOADS[event]) | sandbox.payload(event)
            answer = fire(sandbox, wrapper, hook, payload, before)
            assert (answer.decision, answer.stderr) == ("pass", ""), (hook, event)
    secret = sandbox.payload("PreToolUse", tool_name="Read", tool_input={"file_path": ".env"})
    assert "secrets.read" in fire(sandbox, wrapper, "guard", secret, before).reason


def test_logs_are_whole_and_ignored_by_git_once_the_disk_has_room_again(make_sandbox):
    require(WITH_OWN_MOUNTS)
    sandbox = make_sandbox()
    payload = sandbox.payload("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    sandbox.write("payload.json", json.dumps(payload))
    call = f"({sandbox.registered_command('audit-log', 'PostToolUse')}) <payload.json\n"
    script = f"{FULL_LOGS}{call}rm .claude/logs/filler\n{call}cp -r .claude/logs kept"
    assert sandbox.run(shlex.join([*WITH_OWN_MOUNTS, "sh", "-c", script]), b"").silent
    assert (sandbox.project / "kept/.gitignore").read_text() == "*\n"
    assert json.loads((sandbox.project / "kept/calls.jsonl").read_text())["input"] == "ls"


def test_bytecode_that_a_full_disk_cut_short_locks_nobody_out(make_sandbox):
    sandbox = make_sandbox()

    def decide(command):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        return sandbox.fire("guard", "PreToolUse", **call)

    decide("cat .env")
    caches = list(sandbox.project.rglob("__pycache__/*"))
    assert caches
    for cache in caches:
        cache.write_bytes(cache.read_bytes()[:100])
    assert decide("ls").silent
    assert "secrets.read" in decide("cat .env").reason
