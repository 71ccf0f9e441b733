import json
import shutil
import subprocess
import sys

import pytest

from scaffold.custom.creation import create_hook
from scaffold.custom.request import check_request
from scaffold.settings.contract import contract
from tests.support import run_cli


@pytest.fixture
def sandbox(make_sandbox, rendered):
    sandbox = make_sandbox()
    shutil.copy(rendered() / ".copier-answers.yml", sandbox.project)
    return sandbox


def new(sandbox, name="no-todo", event="PreToolUse", *options):
    return run_cli("new", name, "--event", event, *options, cwd=sandbox.project / "src")


def call(sandbox, command="ls"):
    return sandbox.fire("no-todo", "PreToolUse", tool_name="Bash", tool_input={"command": command})


def replace_script(sandbox, body):
    sandbox.write(".claude/hooks/no-todo/hook.py", f"def handle(event):\n    {body}\n")


def run_module(sandbox, *argv):
    argv = [sys.executable, "-m", *argv]
    return subprocess.run(argv, cwd=sandbox.project, capture_output=True, text=True)


def snapshot(sandbox):
    return {path: path.is_file() and path.read_bytes() for path in sandbox.project.rglob("*")}


def test_a_new_hook_is_registered_and_takes_the_teams_settings(sandbox):
    made = json.loads(new(sandbox, "no-todo", "PreToolUse", "--matcher", "Bash", "--json").stdout)
    groups = json.loads((sandbox.project / ".claude/settings.json").read_text())["hooks"]
    assert groups["PreToolUse"][-1] == {"matcher": "Bash", "hooks": [made["handler"]]}
    assert (made["handler"]["timeout"], made["handler"]["onFailure"]) == (10, "block")
    assert call(sandbox, "echo TODO").silent
    assert "def deny(" in (sandbox.project / ".claude/hooks/hookkit/api.pyi").read_text()
    sandbox.write(".claude/hooks.toml", '[custom.no-todo]\nrefuse = ["TODO"]\n')
    assert call(sandbox, "echo TODO").decision == "deny"
    summary = json.loads(run_cli("report", "--json", sandbox.project).stdout)
    assert summary["stops"] == [{"rule": "no-todo", "hook": "no-todo", "denied": 1, "asked": 0}]


def test_the_files_for_each_kind_of_event_pass_their_test_and_the_linters(sandbox):
    events = ["PermissionRequest", "UserPromptSubmit", "Stop", "SessionStart", "SessionEnd"]
    cases = [(event, None) for event in events] + [
        ("PreToolUse", "mcp__(github|gitlab)__.*"),
        ("PreToolUse", r"^mcp__\w{3}__x"),
        ("PostToolUse", "Edit|Write"),
        ("FileChanged", ".envrc"),
    ]
    options = {"timeout": 10, "on_failure": None, "allow_unknown": False}
    for number, (event, matcher) in enumerate(cases):
        name = f"own-{number}".ljust(40, "x")
        create_hook(sandbox.project, check_request(name, event, matcher, **options))
    folders = list(sandbox.project.glob(".claude/hooks/own-*"))
    tests = run_module(sandbox, "pytest", "-q", "-p", "no:cacheprovider", *folders)
    assert f"{2 * len(cases)} passed" in tests.stdout, tests.stdout
    for check in (["check", "--select=E,F,I,B,UP,RUF"], ["format", "--check"]):
        linted = run_module(sandbox, "ruff", *check, "--isolated", "--no-cache", *folders)
        assert linted.returncode == 0, linted.stdout


def test_every_event_but_one_can_have_a_hook(sandbox):
    options = {"timeout": 10, "on_failure": None, "allow_unknown": False}
    for event in set(contract().events) - {"WorktreeCreate"}:
        name = f"on-{event.lower()}"
        create_hook(sandbox.project, check_request(name, event, None, **options))
        assert sandbox.fire(name, event).silent


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["a", "PreToolUse", "--matcher", "Bash(npm *)"], "--matcher 'Bash'"),
        (["a", "PreToolUse", "--matcher", "bash"], "never fire"),
        (["a", "PreToolUse", "--matcher", "Teleport"], "--allow-unknown"),
        (["a", "SessionStart", "--matcher", "Bash"], "never fire"),
        (["a", "Stop", "--matcher", "Bash"], "ignores matchers"),
        (["a", "Stop", "--on-failure", "block"], "cannot block"),
        (["a", "SessionEnd", "--timeout", "90"], "from 1 to 60"),
        (["a", "preToolUse"], "Did you mean `PreToolUse`?"),
        (["../a; id", "Stop"], "cannot name a hook"),
        (["hookkit", "Stop"], "Choose another"),
        (["audit_log", "Stop"], "Choose another"),
    ],
)
def test_what_could_not_work_is_refused_and_nothing_is_written(sandbox, arguments, complaint):
    before = snapshot(sandbox)
    done = new(sandbox, *arguments)
    assert done.returncode == 1
    assert complaint in done.stderr
    assert snapshot(sandbox) == before


def test_an_existing_hook_or_broken_settings_are_left_alone(sandbox):
    new(sandbox)
    sandbox.write(".claude/settings.json", '{"hooks": {},}')
    before = snapshot(sandbox)
    assert "exists already" in new(sandbox).stderr
    assert "line 1, column 13" in new(sandbox, "other").stderr
    assert snapshot(sandbox) == before


def test_a_partly_dead_matcher_gets_a_warning(sandbox):
    done = new(sandbox, "a", "PostToolUse", "--matcher", "Edit|MultiEdit")
    assert done.returncode == 0
    assert "no `MultiEdit` tool" in done.stderr


def test_a_partly_misspelt_matcher_is_refused(sandbox):
    done = new(sandbox, "a", "PostToolUse", "--matcher", "Edit|write")
    assert done.returncode == 1
    assert "--matcher 'Edit|Write'" in done.stderr


@pytest.mark.parametrize(("mode", "code"), [("block", 2), ("continue", 1)])
def test_on_failure_decides_what_a_broken_hook_does(sandbox, mode, code):
    new(sandbox, "no-todo", "PreToolUse", "--on-failure", mode, "--timeout", "1")
    faults = {
        "1 / 0": "hook.py:2 (ZeroDivisionError",
        "this is not Python !": "does not parse",
        "return False": "must return None or a reply",
        "__import__('time').sleep(5)": "ran out of time",
    }
    for body, cause in faults.items():
        replace_script(sandbox, body)
        answer = call(sandbox)
        assert (answer.code, cause in answer.stderr) == (code, True), answer
    shutil.rmtree(sandbox.project / ".claude/hooks/no-todo")
    answer = call(sandbox)
    assert (answer.code, "take its handler out" in answer.stderr) == (code, True)
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "no-todo"
    assert call(sandbox).silent


def test_it_imports_its_neighbours_and_a_print_does_not_spoil_its_answer(sandbox):
    new(sandbox)
    sandbox.write(".claude/hooks/no-todo/words.py", "from hookkit.api import ask\nSURE = ask('?')")
    replace_script(sandbox, "print('debugging'); return __import__('words').SURE")
    answer = call(sandbox)
    assert (answer.decision, answer.stderr) == ("ask", "debugging\n")


def test_it_and_its_helpers_may_have_the_names_of_our_modules(sandbox):
    assert new(sandbox, "notify").returncode == 0  # as a managed hook that is not on
    sandbox.write(".claude/hooks/notify/context.py", "from format import WORD")
    sandbox.write(".claude/hooks/notify/format.py", "WORD = 'ours'")
    script = "import context\nfrom hookkit.api import ask\nhandle = lambda _: ask(context.WORD)"
    sandbox.write(".claude/hooks/notify/hook.py", script)
    answer = sandbox.fire("notify", "PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert (answer.decision, "ours" in answer.reason) == ("ask", True)


def test_a_mistyped_setting_is_told_to_the_user_and_left_out(sandbox):
    new(sandbox)
    sandbox.set_policy({"custom": {"no-todo": {"refuse": "ls", "refuze": ["ls"]}}})
    answer = call(sandbox)
    assert answer.decision == "pass"
    assert "must be an array" in answer.notice
    assert "Did you mean `refuse`?" in answer.notice


def test_it_outlasts_an_update_and_an_uninstall(tmp_path):
    repo = tmp_path / "repo"
    repo.mkdir()
    commands = [
        ["init", "--defaults", "--profile", "minimal"],
        ["new", "no-todo", "--event", "PreToolUse"],
        ["update", "--profile", "standard"],
        ["test", "--hook", "no-todo"],
        ["uninstall", "--yes"],
    ]
    for command in commands:
        done = run_cli(*command, cwd=repo)
        assert done.returncode == 0, done.stdout + done.stderr
    test = repo / ".claude/hooks/no-todo/test_no_todo.py"
    assert subprocess.run([sys.executable, test], capture_output=True).returncode == 0
