"""The registered command, in each shell and in each way that an agent starts it."""

import json
import shutil
import subprocess

import pytest

from hookkit.loader import MANAGED
from hookkit.testing import Answer
from scaffold.template.partials import macros
from tests.support import TOOLS, unavailable

POSIX = ["dash", "bash", "zsh"]
FIRST_RELEASE = (
    'set -- guard block "$CLAUDE_PROJECT_DIR/.claude/hooks/managed/launch.sh"; command . "$3"; '
    'echo "Restore $3 with git, or run: claude-hooks update" >&2; exit 2'
)
QUIET_POWERSHELL = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}


def command(*args, **named):
    return str(macros("command").hook_command(*(args or ("guard", "block")), **named))


@pytest.fixture
def sandbox(make_sandbox):
    return make_sandbox()


@pytest.fixture(params=[*POSIX, "pwsh"])
def shell(request, sandbox):
    """Runs a command, with a shell call on stdin unless the payload is to be appended."""
    name = request.param
    program = shutil.which(name) or shutil.which(name, path=TOOLS / "shells/bin")
    argv = [program or unavailable(f"{name} is not installed"), "-c"]
    if name == "pwsh":
        argv.insert(1, "-NonInteractive")
        sandbox.env |= QUIET_POWERSHELL | {"DOTNET_ROOT": str(TOOLS / "shells/lib/dotnet")}
        sandbox.env["LOCALAPPDATA"] = str(sandbox.home / "AppData")

    def run(text, call="cat .env", *, appended=False, **env):
        fields = {"tool_name": "Bash", "tool_input": {"command": call}}
        payload = json.dumps(sandbox.payload("PreToolUse", **fields))
        if appended:
            text, payload = f"{text} <<'END'\n{payload}\nEND", ""
        env = {name: value for name, value in (sandbox.env | env).items() if value is not None}
        options = {"cwd": sandbox.project / "src", "env": env, "capture_output": True}
        return Answer(subprocess.run([*argv, text], input=payload.encode(), **options))

    return run


def test_it_finds_python_and_the_root_and_outlives_the_files(shell, sandbox):
    sandbox.git("init", "-q")
    del sandbox.env["CLAUDE_HOOKS_PYTHON"]
    assert shell(command(), "ls", CLAUDE_PROJECT_DIR=None).silent
    launcher = sandbox.project / MANAGED / "launch.sh"
    launcher.write_text(launcher.read_text().replace("\n\n", "\n<<<<<<< HEAD\n"))
    launcher.write_text(launcher.read_text().replace("\n$first", "\n<<<<<<< HEAD\n$first"))
    assert "secrets.read" in shell(command()).reason
    shutil.rmtree(launcher.parent)
    answer = shell(command())
    assert (answer.code, "secrets.read" in answer.reason) == (2, True)


def test_only_a_guard_that_is_on_blocks_for_a_failure_to_start(shell, sandbox):
    both = command("guard,audit-log", "block")
    assert "secrets.read" in shell(both, CLAUDE_HOOKS_SKIP="audit-log").reason
    sandbox.env["CLAUDE_HOOKS_PYTHON"] = "/nowhere/python"
    # The client refuses the call on any failure of this handler, so 1 would lock people out.
    for skipped, code in (("audit-log", 2), ("guard", 0), ("audit-log, guard", 0)):
        assert shell(both, CLAUDE_HOOKS_SKIP=skipped).code == code
    assert shell(command("audit-log", "continue"), COPILOT_CLI="1").code == 0


def test_with_no_launcher_at_all(shell, sandbox):
    shutil.rmtree(sandbox.project / MANAGED)
    refused = shell(command())
    assert (refused.code, "launch.sh with git" in refused.stderr) == (2, True)
    assert shell(command("audit-log", "continue")).code == 1
    assert shell(command("audit-log", "continue"), COPILOT_CLI="1").code == 0


def test_a_package_runs_the_roots_hooks_or_nothing(shell, sandbox):
    in_package = command(way_up="../")
    alone = sandbox.write("../alone/package/file", "").parent
    assert shell(in_package, CLAUDE_PROJECT_DIR=str(alone)).silent
    assert "secrets" in shell(in_package, CLAUDE_PROJECT_DIR=f"{sandbox.project}/src").reason
    assert shell(in_package, CLAUDE_PROJECT_DIR=str(alone)).silent


@pytest.mark.parametrize("shell", POSIX, indirect=True)
def test_the_payload_may_be_appended_as_cursor_does(shell):
    assert shell(command(), "ls", appended=True).silent
    assert "secrets.read" in shell(command(), appended=True).reason


@pytest.mark.parametrize("shell", ["dash"], indirect=True)
def test_the_first_releases_command_still_starts(shell):
    assert "secrets.read" in shell(FIRST_RELEASE).reason


@pytest.mark.parametrize("shell", ["pwsh"], indirect=True)
def test_a_sandbox_uses_powershell_where_there_is_no_sh(shell, sandbox, monkeypatch):
    pwsh = shutil.which("pwsh") or shutil.which("pwsh", path=TOOLS / "shells/bin")
    monkeypatch.setattr(shutil, "which", lambda name, path=None: pwsh if name == "pwsh" else None)
    answer = sandbox.fire("guard", "PreToolUse", tool_name="Read", tool_input={"file_path": ".env"})
    assert "secrets.read" in answer.reason


def test_there_is_nothing_for_gemini_to_replace():
    assert "$CLAUDE_PROJECT_DIR" not in command() + command(way_up="../")
