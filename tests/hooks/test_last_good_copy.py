"""The compiled copy follows the files in the work tree, and serves while they are bad."""

import json
import os
import py_compile
import shutil
import time

import pytest

from hookkit.loader import MANAGED, SETTLED_SECONDS, forget
from hookkit.testing import Sandbox
from scaffold.template.catalogue import Catalogue
from tests.support import PYTHON_VERSIONS, find_python

CONFLICT = "<<<<<<< HEAD\nours = 1\n=======\ntheirs = 1\n>>>>>>> update\n"


def run(sandbox, command):
    return sandbox.fire("guard", "PreToolUse", tool_name="Bash", tool_input={"command": command})


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def after_header(module, text):
    header = f"#### hookkit/{module}.py\n"
    return lambda folder: replace(folder / "hookkit.txt", header, header + text)


def before_header(module, text):
    header = f"#### hookkit/{module}.py\n"
    return lambda folder: replace(folder / "hookkit.txt", header, text + header)


DAMAGE = {
    "launch.sh is missing": lambda folder: shutil.rmtree(folder.parent),
    "hookkit.txt is missing": lambda folder: (folder / "hookkit.txt").unlink(),
    "guard.py is missing": lambda folder: (folder / "guard.py").write_text(""),
    "hookkit.txt has a merge conflict": after_header("loader", CONFLICT),
    "launch.sh has a merge conflict": lambda f: replace(f / "launch.sh", "run()", CONFLICT),
    "launch.sh does not run": lambda folder: replace(folder / "launch.sh", "run()", "run("),
    "hookkit/core/call.py does not parse (line 2)": after_header("core/call", "\n)\n"),
    "does not load (NameError": before_header("hooks/guard/rules/infra", "typo\n"),
    "(SystemExit: 0)": before_header("core/call", "raise SystemExit(0)\n"),
    "guard.py:2 does not load": lambda folder: (folder / "guard.py").write_text("\nimport gone"),
}


@pytest.fixture
def sandbox(make_sandbox):
    sandbox = make_sandbox("minimal")
    assert run(sandbox, "ls").silent
    return sandbox


@pytest.mark.parametrize("problem", DAMAGE)
def test_work_goes_on_guarded_with_one_notice(sandbox, rendered, problem):
    DAMAGE[problem](sandbox.project / MANAGED)
    first = run(sandbox, "ls")
    assert first.decision == "pass"
    assert problem in first.notice
    second = run(sandbox, "cat .env")
    assert ("secrets.read" in second.reason, second.notice) == (True, "")
    shutil.copytree(rendered("minimal") / MANAGED, sandbox.project / MANAGED, dirs_exist_ok=True)
    sandbox.session = "the next"
    assert run(sandbox, "ls").silent


@pytest.mark.parametrize("version", [PYTHON_VERSIONS[0], PYTHON_VERSIONS[-1]])
def test_all_hooks_load_and_so_get_a_copy(make_sandbox, version):
    sandbox = make_sandbox("strict", extra_hooks=list(Catalogue().hooks))
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = find_python(version)
    assert run(sandbox, "ls").silent
    shutil.rmtree(sandbox.project / MANAGED)
    assert "secrets.read" in run(sandbox, "cat .env").reason


def test_a_same_size_edit_is_seen_at_once(sandbox):
    script = sandbox.project / MANAGED / "guard.py"
    original = script.read_text()
    for word, pause in (("one", 0), ("two", SETTLED_SECONDS + 0.1), ("six", 0)):
        script.write_text(f"{original}\nhandle = lambda call: deny('{word}', 'test')\n")
        os.utime(script, (1000, 1000))
        time.sleep(pause)
        assert run(sandbox, "ls").reason == word


def test_a_changed_loader_takes_over(sandbox):
    replace(sandbox.project / MANAGED / "hookkit.txt", "their last good", "the spare")
    assert run(sandbox, "ls").silent
    (sandbox.project / MANAGED / "guard.py").unlink()
    assert "the spare copy" in run(sandbox, "ls").notice


def test_a_loader_that_the_old_one_cannot_hand_over_to_locks_nobody_out(sandbox):
    runtime = sandbox.project / MANAGED / "hookkit.txt"
    replace(runtime, "def keep(", "def save(")
    replace(runtime, 'loader["keep"]', 'loader["save"]')
    assert run(sandbox, "ls").silent
    assert run(sandbox, "ls").silent
    runtime.unlink()
    assert "secrets.read" in run(sandbox, "cat .env").reason


def test_a_forgotten_project_leaves_no_ghost(sandbox, monkeypatch):
    shutil.rmtree(sandbox.project / MANAGED)
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(sandbox.home / ".cache"))
    forget(str(sandbox.project))
    assert run(sandbox, "cat .env").silent  # until the client has reloaded its settings
    [mark] = sandbox.home.glob(".cache/claude-hooks/*-removed")
    os.utime(mark, (1000, 1000))
    answer = run(sandbox, "ls")
    assert (answer.code, answer.stdout) == (2, "")
    assert "Restore it with git" in answer.stderr


def test_another_projects_copy_never_serves(sandbox, rendered, tmp_path):
    other = Sandbox(rendered("minimal"), tmp_path / "other")
    other.env["HOME"] = sandbox.env["HOME"]
    shutil.rmtree(other.project / MANAGED)
    assert run(other, "ls").code == 2


def test_files_load_with_a_byte_order_mark_and_windows_line_ends(make_sandbox):
    sandbox = make_sandbox("minimal")
    for name in ("hookkit.txt", "guard.py"):
        path = sandbox.project / MANAGED / name
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert run(sandbox, "ls").silent
    assert "secrets.read" in run(sandbox, "cat .env").reason


def test_a_crash_names_the_file_and_line(sandbox):
    sandbox.write(f"{MANAGED}/guard.py", "def handle(call):\n    1 / 0\n")
    assert f"{MANAGED}/guard.py:2 (ZeroDivisionError" in run(sandbox, "ls").reason


def test_a_teams_own_hook_never_runs_from_stale_bytecode(sandbox):
    command = sandbox.registered_command("guard", "PreToolUse")
    command = command.replace("-- guard", "-- mine").replace('launch.sh";', 'launch.sh" own;', 1)
    payload = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    for word in ("one", "two"):
        text = f"from hookkit.api import deny\nhandle = lambda event: deny('{word}')\n"
        os.utime(script := sandbox.write(".claude/hooks/mine/hook.py", text), (1000, 1000))
        if word == "one":
            py_compile.compile(str(script))
        assert sandbox.run(command, json.dumps(payload).encode()).reason == word
