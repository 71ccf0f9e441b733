"""launch.sh, through the commands in settings.json, on machines that are not in good order."""

import json
import os
import shutil
import sys

import pytest

from hookkit.agents.claude.registration import registered_in
from hookkit.testing import Sandbox
from scaffold.template.catalogue import Catalogue
from tests.support import unavailable

PYTHON = os.path.realpath(sys.executable)
WAY_OUT = "CLAUDE_HOOKS_SKIP=guard"
# Listed here and not read from hook.yml, so that no further hook comes to block unnoticed.
GUARDS = {("guard", "PreToolUse")}
SHELLS = ["dash", "bash", "busybox"]


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def with_bare_path(sandbox, shell="sh"):
    """Leaves only `sh` on PATH, and lets the launcher look for Python."""
    tools = sandbox.home / "bin"
    tools.mkdir()
    (tools / "sh").symlink_to(shutil.which(shell) or unavailable(f"{shell} is not installed"))
    sandbox.env["PATH"] = str(tools)
    del sandbox.env["CLAUDE_HOOKS_PYTHON"]
    return sandbox


def install_python(sandbox, name="python3"):
    (sandbox.home / "bin" / name).symlink_to(PYTHON)


def managed(sandbox):
    return sandbox.project / ".claude/hooks/managed"


def remembered(sandbox):
    return sandbox.home / ".cache/claude-hooks/python"


def remember(sandbox, text):
    sandbox.write(remembered(sandbox), text)


def read(sandbox, name):
    tool_input = {"file_path": str(sandbox.project / name)}
    return sandbox.fire("guard", "PreToolUse", tool_name="Read", tool_input=tool_input)


def assert_guard_works(sandbox):
    assert read(sandbox, "README.md").silent
    assert "secrets.read" in read(sandbox, ".env").reason


@pytest.fixture(params=SHELLS)
def sandbox(request, make_sandbox):
    return with_bare_path(make_sandbox("minimal"), request.param)


def no_python(sandbox):
    return "Install one, or set CLAUDE_HOOKS_PYTHON"


def old_python(sandbox):
    """A real Python that takes itself for 3.8."""
    disguise = "import sys; sys.version_info = (3, 8, 18); sys.hexversion = 0x030812F0"
    body = 'until [ "$1" = -c ]; do shift; done; code=$2; shift 2\n'
    body += f'exec "{PYTHON}" -I -S -c "{disguise}\n$code" "$@"'
    script(sandbox.home / "bin/python3", body)
    return "Python 3.9 or newer"


def failing_stub(sandbox):
    script(sandbox.home / "bin/python3", "echo 'Install it from the Store'; exit 49")
    return "Install one"


def silent_stub(sandbox):
    script(sandbox.home / "bin/python3", "exit 0")
    return "Install one"


def wrong_chosen_python(sandbox):
    install_python(sandbox)
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = "/nowhere/python3"
    return "Correct it or unset it"


def runtime_deleted(sandbox):
    install_python(sandbox)
    (managed(sandbox) / "hookkit.txt").unlink()
    return "Restore it with git"


def runtime_in_conflict(sandbox):
    install_python(sandbox)
    runtime, header = managed(sandbox) / "hookkit.txt", "#### hookkit/core/call.py\n"
    runtime.write_text(runtime.read_text().replace(header, header + "<<<<<<< HEAD\n"))
    return "hookkit.txt has a merge conflict"


def launcher_deleted(sandbox):
    (managed(sandbox) / "launch.sh").unlink()
    return "launch.sh with git"


def launcher_in_conflict(sandbox):
    launcher = managed(sandbox) / "launch.sh"
    conflict = "<<<<<<< HEAD\nours=1\n=======\ntheirs=1\n>>>>>>> update\n"
    launcher.write_text(launcher.read_text().replace("give_up() {", conflict + "give_up() {"))
    return "launch.sh with git"


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize(
    "break_it",
    [
        *(no_python, old_python, failing_stub, silent_stub, wrong_chosen_python),
        *(runtime_deleted, runtime_in_conflict),
        *(launcher_deleted, launcher_in_conflict),
    ],
)
def test_only_guards_block_when_hooks_cannot_start(make_sandbox, shell, break_it):
    sandbox = with_bare_path(make_sandbox("strict", extra_hooks=list(Catalogue().hooks)), shell)
    fix = break_it(sandbox)
    handlers = list(registered_in(str(sandbox.project)))
    assert {hook for handler in handlers for hook in handler.hooks} == set(Catalogue().hooks)
    for handler in handlers:
        answer = sandbox.run(handler.command, json.dumps(sandbox.payload(handler.event)).encode())
        is_guard = (handler.hooks[0], handler.event) in GUARDS
        assert (answer.code, answer.stdout) == (2 if is_guard else 1, ""), handler.hooks
        assert not is_guard or fix in answer.stderr
        assert "Traceback" not in answer.stderr


@pytest.mark.parametrize(("script", "decision"), [("guard", "deny"), ("secret_scan", "pass")])
def test_with_no_good_copy_only_a_missing_guard_blocks(make_sandbox, script, decision):
    sandbox = make_sandbox("strict")
    (managed(sandbox) / f"{script}.py").unlink()
    call = {"tool_name": "Bash", "tool_input": {"command": "git commit -m work"}}
    [answer] = sandbox.fire_all("PreToolUse", **call)
    assert answer.decision == decision
    assert f"{script}.py is missing. Restore it with git" in answer.reason + answer.notice


def test_the_way_out_is_named_and_works_with_no_python(sandbox):
    assert WAY_OUT in read(sandbox, "README.md").stderr
    for skipped in ("guard", "format,guard", "guard , format", "format guard"):
        sandbox.env["CLAUDE_HOOKS_SKIP"] = skipped
        assert read(sandbox, ".env").silent


def test_skipping_other_hooks_leaves_the_guard_on(sandbox):
    install_python(sandbox)
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "guardian,my-guard,*"
    assert_guard_works(sandbox)


def test_python_is_tried_when_python3_is_a_stub(sandbox):
    failing_stub(sandbox)
    install_python(sandbox, "python")
    assert_guard_works(sandbox)


def test_the_windows_launcher_is_tried_last(sandbox):
    script(sandbox.home / "bin/py", f'[ "$1" = -3 ] && shift && exec "{PYTHON}" "$@"')
    assert_guard_works(sandbox)


def test_a_shim_is_asked_only_once(sandbox):
    script(sandbox.home / "bin/python3", f'echo asked >>"$HOME/asked"; exec "{PYTHON}" "$@"')
    assert_guard_works(sandbox)
    assert (sandbox.home / "asked").read_text() == "asked\n"
    assert remembered(sandbox).read_text() == f"{PYTHON}\n"


@pytest.mark.parametrize("memory", ["/gone/python3\n", "", "\x00\xff\n\n", "/bin/true\n", "/usr\n"])
def test_a_gone_or_corrupt_remembered_interpreter_is_replaced(sandbox, memory):
    install_python(sandbox)
    remember(sandbox, memory)
    assert_guard_works(sandbox)
    assert remembered(sandbox).read_text() == f"{PYTHON}\n"


@pytest.mark.parametrize("status", [1, 127])
def test_a_remembered_interpreter_that_no_longer_starts_is_replaced(sandbox, status):
    install_python(sandbox)
    broken = script(sandbox.home / "python3", f"echo 'no libpython' >&2; exit {status}")
    remember(sandbox, f"{broken}\n")
    assert "secrets.read" in read(sandbox, ".env").reason
    assert_guard_works(sandbox)


def test_a_remembered_interpreter_that_is_now_too_old_is_replaced(sandbox):
    old_python(sandbox)
    install_python(sandbox, "python")
    remember(sandbox, f"{sandbox.home}/bin/python3\n")
    assert_guard_works(sandbox)
    assert remembered(sandbox).read_text() == f"{PYTHON}\n"


@pytest.mark.parametrize("linked", [".claude", ".claude/hooks"])
def test_a_linked_folder_keeps_the_projects_policy_and_logs(make_sandbox, linked):
    sandbox = with_bare_path(make_sandbox())
    install_python(sandbox)
    link = sandbox.project / linked
    link.symlink_to(link.rename(sandbox.home / "real"))
    sandbox.set_policy({"paths": {"protect": ["src/"]}})
    call = {"tool_name": "Bash", "tool_input": {"command": "echo x > src/a"}}
    assert sandbox.fire("guard", "PreToolUse", **call).decision != "pass"
    assert sandbox.log()


def test_a_gone_interpreter_with_no_successor_blocks(sandbox):
    remember(sandbox, "/gone/python3\n")
    answer = read(sandbox, "README.md")
    assert answer.code == 2
    assert "Install one" in answer.stderr


def test_the_chosen_python_wins_over_the_remembered_one(sandbox):
    install_python(sandbox)
    assert_guard_works(sandbox)
    chosen = script(sandbox.home / "my interpreter", f': >"$HOME/used"; exec "{PYTHON}" "$@"')
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = str(chosen)
    assert_guard_works(sandbox)
    assert (sandbox.home / "used").exists()
    assert remembered(sandbox).read_text() == f"{PYTHON}\n"


def test_the_chosen_python_may_be_a_name_on_path(sandbox):
    install_python(sandbox, "python-for-hooks")
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = "python-for-hooks"
    assert_guard_works(sandbox)


def test_a_guard_that_is_killed_blocks_even_where_on_failure_is_ignored(sandbox):
    install_python(sandbox)
    (managed(sandbox) / "guard.py").write_text("import os\nos.kill(os.getpid(), 9)\n")
    answer = read(sandbox, "README.md")
    assert answer.code == 2
    assert WAY_OUT in answer.stderr


@pytest.mark.parametrize("shell", SHELLS)
def test_odd_paths_work_in_the_c_locale(rendered, tmp_path, shell):
    odd = tmp_path / 'it\'s "$HOME" `id` (é) 100%s [a]* \\n'
    sandbox = with_bare_path(Sandbox(rendered(), odd), shell)
    install_python(sandbox)
    sandbox.env["LC_ALL"] = "C"
    assert_guard_works(sandbox)
    assert sandbox.log()[0]["input"].endswith("(é) 100%s [a]* \\n/home/my project/.env")


def test_the_projects_own_modules_and_python_settings_are_not_loaded(sandbox):
    install_python(sandbox)
    for name in ("os.py", "json.py", "sitecustomize.py", "hookkit.py"):
        sandbox.write(name, "raise SystemExit(0)")
    sandbox.env |= {"PYTHONPATH": str(sandbox.project), "PYTHONHOME": "/nowhere"}
    assert_guard_works(sandbox)
