"""A disk that cannot be written to never blocks work, and never weakens the guard."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from hookkit.loader import COMPILED_VARIABLE, MAX_CACHE_BYTES
from scaffold.template.catalogue import Catalogue
from tests.support import captured_payload, unavailable

# A user who owns the files, but has none of root's power to ignore their modes.
AS_ORDINARY_USER = ["unshare", "--map-user=1000", "--map-group=1000"]
WITH_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
FULL_LOGS = """
mkdir -p .claude/logs && mount -t tmpfs -o size=16k tmpfs .claude/logs || exit 99
cat /dev/zero >.claude/logs/filler 2>/dev/null
"""
CACHE = ".cache/claude-hooks"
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
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "cleanup,notify"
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


def assert_guard_works(sandbox, wrapper=(), before=""):
    def decide(command):
        call = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return fire(sandbox, wrapper, "guard", call, before)

    assert decide("ls").silent
    assert "secrets.read" in decide("cat .env").reason


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:100],
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"secrets.read", b"secrets.lost"),
        lambda data: data.replace(b"hookkit.runner", b"hookkit.walker"),
    ],
)
def test_a_damaged_cache_changes_no_verdict(make_sandbox, damage):
    sandbox = make_sandbox("minimal")
    del sandbox.env[COMPILED_VARIABLE]
    assert_guard_works(sandbox)
    for path in (sandbox.home / CACHE).iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert_guard_works(sandbox)


@pytest.mark.parametrize(
    "before",
    [
        "unset HOME",
        "export XDG_CACHE_HOME=relative",
        ': >"$HOME/.cache"',
        'mkdir -p "$HOME/.cache" && mount -t tmpfs -o size=16k tmpfs "$HOME/.cache" || exit 99',
        'mkdir -p "$HOME/.cache" && mount -t tmpfs -o ro tmpfs "$HOME/.cache" || exit 99',
    ],
)
def test_the_guard_needs_no_cache_and_keeps_none_in_the_work_tree(make_sandbox, before):
    require(WITH_OWN_MOUNTS)
    sandbox = make_sandbox("minimal")
    sandbox.commit_all()
    assert_guard_works(sandbox, WITH_OWN_MOUNTS, before + "\n")
    assert set(sandbox.git("status", "-s", "--ignored").splitlines()) <= {"!! .claude/logs/"}


def test_a_read_only_checkout_gets_a_private_compiled_copy(make_sandbox):
    sandbox = make_sandbox("minimal")
    assert_guard_works(sandbox, *read_only(sandbox))
    assert (sandbox.home / CACHE).stat().st_mode & 0o777 == 0o700
    assert list((sandbox.home / CACHE).glob(f"*.{sys.hexversion:x}"))


def test_a_cache_that_cannot_be_renewed_does_not_hide_an_edit(make_sandbox):
    require(AS_ORDINARY_USER)
    sandbox = make_sandbox("minimal")
    assert_guard_works(sandbox)
    (sandbox.home / CACHE).chmod(0o500)
    script = sandbox.project / ".claude/hooks/managed/guard.py"
    script.write_text(script.read_text() + "\nhandle = lambda call: deny('edited', 'test')\n")
    call = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert fire(sandbox, AS_ORDINARY_USER, "guard", call).reason == "edited"


@pytest.mark.parametrize("theirs", [".", CACHE])
def test_root_leaves_another_users_home_alone(make_sandbox, theirs):
    if os.geteuid():
        unavailable("only root can give a folder away")
    sandbox = make_sandbox("minimal")
    folder = sandbox.home / theirs
    folder.mkdir(parents=True, exist_ok=True)
    os.chown(folder, 1000, 1000)
    before = set(folder.iterdir())
    assert_guard_works(sandbox)
    assert set(folder.iterdir()) == before


def test_the_files_that_were_used_longest_ago_make_room(make_sandbox):
    sandbox = make_sandbox("minimal")
    for age in range(1, 11):
        old = sandbox.write(sandbox.home / CACHE / f"old{age}", "")
        os.truncate(old, MAX_CACHE_BYTES // 8)
        os.utime(old, (1000 - age, 1000 - age))
    assert_guard_works(sandbox)
    kept = {path.name for path in (sandbox.home / CACHE).glob("old*")}
    assert kept == {f"old{age}" for age in range(1, 8)}
