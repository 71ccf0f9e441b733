"""The cache of a hook's modules never makes it run stale code, or fail."""

import shutil
import subprocess

import pytest

from hookkit.testing import Sandbox
from scaffold import HOOK_SOURCES
from tests.support import PYTHON_VERSIONS, find_python

MANAGED = ".claude/hooks/managed"


def decision(sandbox, command="rm -rf ~"):
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return sandbox.fire("guard", "PreToolUse", **call).decision


def disarm(sandbox):
    sandbox.write(f"{MANAGED}/guard/main.py", "def handle(event):\n    return None\n")


@pytest.mark.parametrize("version", PYTHON_VERSIONS)
def test_a_cached_start_answers_alike_and_notices_an_edit(make_sandbox, version):
    sandbox = make_sandbox()
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = find_python(version)
    assert [decision(sandbox), decision(sandbox), decision(sandbox, "ls")] == [
        "deny",
        "deny",
        "pass",
    ]
    assert list(sandbox.project.glob(f"{MANAGED}/__pycache__/*.quickstart"))
    disarm(sandbox)
    assert decision(sandbox) == "pass"


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:999], lambda _: b"N"])
def test_a_damaged_cache_is_made_again(make_sandbox, damage):
    sandbox = make_sandbox()
    decision(sandbox)
    [cache] = sandbox.project.glob(f"{MANAGED}/__pycache__/*.quickstart")
    cache.write_bytes(damage(cache.read_bytes()))
    assert [decision(sandbox), decision(sandbox, "ls")] == ["deny", "pass"]
    assert cache.stat().st_size > 999


def test_a_copied_repo_runs_its_own_files(make_sandbox, tmp_path):
    original = make_sandbox()
    decision(original)
    copy = Sandbox(original.project, tmp_path / "elsewhere")
    disarm(copy)
    assert decision(copy) == "pass"
    shutil.rmtree(original.project)
    assert decision(copy) == "pass"


USES_OS = """
import sys
sys.path.insert(0, sys.argv[1])
import hookkit.lazy_os, os.path
assert (os.getenv("MARK"), os.getenv("UNSET"), os.path.isdir("/")) == ("é", None, True)
assert "_collections_abc" not in sys.modules
os.environ["MARK"] = "changed"
import subprocess, tempfile
from os import walk
assert os.getenv("MARK") == subprocess.os.getenv("MARK") == "changed"
assert not hasattr(os, "no_such_name")
"""


@pytest.mark.parametrize("version", PYTHON_VERSIONS)
def test_os_is_put_off_and_then_whole(version):
    argv = [find_python(version), "-I", "-S", "-B", "-c", USES_OS, HOOK_SOURCES]
    done = subprocess.run(argv, env={"MARK": "é"}, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
