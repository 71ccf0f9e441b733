"""The hooks under other agents. Cursor's and VS Code's payloads follow their source code."""

import os
import shutil
import sys

import pytest

from scaffold.template.catalogue import Catalogue
from tests.agents.conftest import Agent
from tests.support import CHECKOUT, run_cli

SHELLS = {
    "codex": "Bash",
    "copilot": "Bash",
    "cursor": "Shell",
    "gemini": "run_shell_command",
    "vscode": "run_in_terminal",
}
TOKEN = "ghp_" + "Zx81Kq0LmN4pRt7Vw2Yb5Cd9Fg3Hj6Ks0PaQ"
each_agent = pytest.mark.parametrize("name", SHELLS)


def patch(*lines):
    return "\n".join(
        ["*** Begin Patch", "*** Add File: src/new.py", "+x = 1", *lines, "*** End Patch"]
    )


def patch_call(name, text):
    return {
        "codex": ("apply_patch", {"command": text}),
        "copilot": ("Edit", text),
        "vscode": ("apply_patch", {"input": text, "explanation": "Tidy"}),
    }[name]


@pytest.mark.parametrize("name", ["codex", "copilot", "gemini"])
def test_real_payloads_of_harmless_work_pass_and_are_logged(under, sandbox, name):
    agent = under(name)
    names = sorted(path.stem for path in (CHECKOUT / "tests/payloads/agents" / name).iterdir())
    said = {each: agent.replay(each) for each in names if each != "session-start"}
    assert {each: answers for each, answers in said.items() if answers} == {}
    assert len(sandbox.log()) == sum(each.startswith("after") for each in names)
    assert {line["client"] for line in sandbox.log()} == {name}
    assert {line["tool"] for line in sandbox.log()} >= {"Bash", "Edit", "mcp__notes__lookup"}


@each_agent
def test_shell_commands_are_judged(under, name):
    agent, shell = under(name), SHELLS[name]
    assert agent.refusal(shell, {"command": "ls"}) == ""
    assert "Stopped by rule" in agent.refusal(shell, {"command": "rm -rf ~"})
    assert "Stopped by rule" in agent.refusal(shell, {"command": "Remove-Item -Recurse $HOME"})
    assert "cannot check" in agent.refusal(shell, {"cmd": "ls"})


@each_agent
def test_unknown_tools_and_events_pass(under, name):
    agent = under(name)
    assert agent.refusal("manage_todo_list", {"path": ".env", "command": "view"}) == ""
    assert agent.refusal("novel_tool", "bare text") == ""
    assert agent.send("SomethingNew", tool_name=SHELLS[name]) == []


@each_agent
def test_a_question_is_asked_or_else_refused_with_a_way_on(under, sandbox, name):
    agent, call = under(name), {"command": "git reset --hard"}
    sandbox.write("src/app.py", "changed = True\n")
    if name in ("copilot", "vscode"):
        [answer] = agent.send("PreToolUse", tool_name=SHELLS[name], tool_input=call)
        assert (answer.code, answer.nested["permissionDecision"]) == (0, "ask")
    else:
        assert "they can do it themselves" in agent.refusal(SHELLS[name], call)
        assert sandbox.log()[-1]["outcome"] == "blocked"


@pytest.mark.parametrize("name", ["codex", "copilot", "vscode"])
def test_every_file_of_a_patch_is_judged(under, name):
    agent = under(name)
    assert agent.refusal(*patch_call(name, patch("*** Delete File: src/app.py"))) == ""
    for lines in (
        ["*** Update File: .env", "@@", "+A=1"],
        ["  *** Delete File: .env"],
        ["*** Update File: .env", "*** Move to: notes.txt"],
        ["*** Update File: src/app.py", "*** Move to: .git/HEAD", "@@", "+x"],
    ):
        assert "rule " in agent.refusal(*patch_call(name, patch(*lines))).lower(), lines
    assert "holds a secret" in agent.refusal(
        *patch_call(name, patch("*** Add File: b", f"+{TOKEN}"))
    )
    assert "cannot check" in agent.refusal(*patch_call(name, "not a patch"))


def test_a_patch_in_a_command_is_judged_from_the_folder_it_runs_in(under):
    agent, text = under("codex"), patch("*** Add File: HEAD", "+x")
    assert agent.refusal("Bash", {"command": f"apply_patch <<'EOF'\n{text}\nEOF"}) == ""
    assert agent.refusal("Bash", {"command": f"cd .git && apply_patch <<'EOF'\n{text}\nEOF"})
    assert agent.refusal("Bash", {"command": f"cd .git; apply_patch '{text}'"})
    about_patches = f"cat > apply_patch.md <<'EOF'\n{patch('*** Delete File: .env')}\nEOF"
    assert agent.refusal("Bash", {"command": about_patches}) == ""


@pytest.mark.parametrize(("name", "field"), [("gemini", "dir_path"), ("cursor", "cwd")])
def test_a_command_is_judged_in_its_own_folder(under, name, field):
    agent = under(name)
    assert agent.refusal(SHELLS[name], {"command": "rm -rf objects", field: ""}) == ""
    assert "rule " in agent.refusal(SHELLS[name], {"command": "rm -rf objects", field: ".git"})


@pytest.mark.parametrize(
    ("name", "tool", "given", "field", "harmless", "reaches_secret"),
    [
        ("copilot", "Grep", {"output_mode": "content"}, "paths", "src", ["src", ".env"]),
        ("copilot", "Read", {}, "path", "src/app.py", ".env"),
        ("copilot", "Write", {"file_text": ""}, "path", "src/app.py", ".env"),
        ("cursor", "Grep", {}, "file_path", "src", ".env"),
        ("cursor", "Delete", {}, "file_path", "src/app.py", ".env"),
        (
            "gemini",
            "grep_search",
            {"pattern": "password", "no_ignore": True},
            "dir_path",
            "src",
            ".",
        ),
        ("vscode", "grep_search", {"query": "password"}, "includeIgnoredFiles", False, True),
        ("gemini", "read_many_files", {}, "include", ["src/**"], ["src/app.py", ".env*"]),
        ("vscode", "grep_search", {"query": "password"}, "includePattern", "src/**", "**/.env"),
        ("vscode", "read_file", {}, "filePath", "src/app.py", "file:///srv/my%20app/%2Eenv"),
        (
            "vscode",
            "multi_replace_string_in_file",
            {},
            "replacements",
            [{"filePath": "src/app.py"}],
            [{"filePath": "src/app.py"}, {"filePath": ".env"}],
        ),
    ],
)
def test_file_tools_are_judged_on_their_real_paths(
    under, name, tool, given, field, harmless, reaches_secret
):
    agent, given = under(name), {"pattern": "PASSWORD", **given}
    assert agent.refusal(tool, {**given, field: harmless}) == ""
    assert ".env" in agent.refusal(tool, {**given, field: reaches_secret})


@pytest.mark.parametrize(
    ("name", "variable"), [("gemini", "GEMINI_PROJECT_DIR"), ("copilot", "COPILOT_CLI")]
)
def test_input_that_cannot_be_read_is_refused_in_the_agent_s_words(under, sandbox, name, variable):
    sandbox.env[variable] = "1"
    answer = under(name).send_raw("PreToolUse", "nonsense")[0]
    assert answer.code == 2
    assert answer.output["decision" if name == "gemini" else "permissionDecision"] == "deny"


@each_agent
def test_a_prompt_with_a_secret_is_refused_with_no_key_that_the_agent_lacks(under, name):
    [answer] = under(name).send("UserPromptSubmit", prompt=f"use {TOKEN}")
    keys = {"cursor": {"continue", "user_message"}, "vscode": {"continue", "stopReason"}}
    assert set(answer.output) == keys.get(name, {"decision", "reason"})


@pytest.fixture
def team_hook(sandbox, rendered):
    def team_hook(body, event, *options):
        shutil.copy(rendered() / ".copier-answers.yml", sandbox.project)
        done = run_cli("new", "ours", "--event", event, *options, cwd=sandbox.project)
        assert done.returncode == 0, done.stderr
        source = f"from hookkit.api import *\ndef handle(event):\n    return {body}\n"
        sandbox.write(".claude/hooks/ours/hook.py", source)

    return team_hook


def test_a_team_s_hook_gets_only_what_it_matches_one_file_at_a_time(under, team_hook):
    body = 'deny(event.input["new_string"]) if event.file.endswith("app.py") else None'
    team_hook(body, "PreToolUse", "--matcher", "Edit")
    agent, text = under("vscode"), patch("*** Update File: src/app.py", "@@", "-a", "+b")
    assert agent.refusal("read_file", {"filePath": "src/app.py"}) == ""
    assert agent.refusal(*patch_call("vscode", text)) == "b\n"


def test_a_team_s_rewrite_goes_back_in_the_agent_s_terms(under, team_hook):
    body = 'rewrite({**event.input, "content": event.input["content"].upper()}, "Raised.")'
    team_hook(body, "PreToolUse", "--matcher", "Write")
    agent, given = under("copilot"), {"path": "a.txt", "file_text": "x"}
    [answer] = agent.send("PreToolUse", tool_name="Write", tool_input=given)
    assert answer.nested["updatedInput"] == {"path": "a.txt", "file_text": "X"}
    assert agent.refusal("Edit", patch()) == ""


@pytest.mark.parametrize("name", ["codex", "cursor", "gemini", "vscode"])
def test_a_turn_is_held_only_once_where_the_agent_has_no_limit(under, team_hook, name):
    team_hook('deny("Go on.")', "Stop")
    agent, field = under(name), "loop_count" if name == "cursor" else "stop_hook_active"
    [first], [second] = (agent.send("Stop", **{field: held}) for held in (0, 1))
    assert "Go on." in str(first.output)
    assert "systemMessage" not in first.output
    assert second.output == {"systemMessage": "Go on."}


@pytest.mark.parametrize(
    ("name", "field"), [("cursor", "tool_output"), ("vscode", "tool_response")]
)
def test_a_secret_is_not_called_hidden_where_it_cannot_be(under, name, field):
    fields = {"tool_name": SHELLS[name], "tool_input": {"command": "./run"}, field: TOKEN}
    [answer] = under(name).send("PostToolUse", **fields)
    assert "shows a secret" in str(answer.output)
    assert "secret-mask hid" not in str(answer.output)


def test_cursor_s_and_copilot_s_own_tool_names_start_the_guard(sandbox):
    for tool in ("Delete", "MCP:query", "postgres-query"):
        assert sandbox.registered_command("guard", "PreToolUse", tool)


@pytest.mark.parametrize("name", ["copilot", "cursor", "vscode"])
def test_with_every_hook_on_a_harmless_session_hears_only_its_context(make_sandbox, name):
    sandbox = make_sandbox("strict", extra_hooks=Catalogue().hooks)
    sandbox.commit_all()
    agent = Agent(name, sandbox)
    sandbox.env |= {"COPILOT_CLI": "1"} if name == "copilot" else {}
    [start] = agent.send("SessionStart", source="new")
    assert "Hooks guard this repo" in str(start.output)
    call = {"tool_name": SHELLS[name], "tool_input": {"command": "sleep 1 &"}}
    assert agent.send("UserPromptSubmit", prompt="go") == []
    assert agent.send("PreToolUse", **call) == agent.send("PostToolUse", **call) == []
    assert agent.send("Stop", last_assistant_message="I will keep monitoring the build.") == []


def test_a_call_from_claude_code_loads_no_other_adapter(sandbox):
    python = sandbox.write("../python", f'#!/bin/sh\nexec "{sys.executable}" -X importtime "$@"\n')
    python.chmod(0o755)
    sandbox.env |= {"CLAUDE_HOOKS_PYTHON": str(python), "COPILOT_CLI": "1"}
    call = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    _, second = (sandbox.fire("guard", "PreToolUse", **call) for _ in range(2))
    assert "hookkit.agents.claude.calls" in second.stderr
    assert "hookkit.agents.adapter" not in second.stderr


@pytest.mark.parametrize("name", ["cursor", "vscode"])
def test_undo_brings_back_a_deleted_file_even_with_no_event_afterwards(under, sandbox, name):
    notes = sandbox.write("notes.txt", "never committed\n")
    by_patch = patch_call("vscode", patch(f"*** Delete File: {notes}"))
    call = ("Delete", {"file_path": str(notes)}) if name == "cursor" else by_patch
    assert under(name).refusal(*call) == ""
    notes.unlink()
    done = run_cli("undo", "--yes", cwd=sandbox.project, env=sandbox.env)
    assert done.returncode == 0, done.stderr
    assert notes.read_text() == "never committed\n"


def test_every_new_file_of_a_patch_is_formatted(make_sandbox):
    sandbox = make_sandbox("standard", stacks=["python"])
    sandbox.write("pyproject.toml", "[tool.ruff]\n")
    sandbox.commit_all()
    sandbox.env["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), sandbox.env["PATH"]])
    files = [sandbox.write(name, "x=1\n") for name in ("src/new.py", "src/b.py")]
    text = patch("*** Add File: src/b.py", "+x=1")
    assert Agent("copilot", sandbox).send("PostToolUse", tool_name="Edit", tool_input=text) == []
    assert [file.read_text() for file in files] == ["x = 1\n"] * 2
