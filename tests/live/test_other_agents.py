"""The real Codex, Copilot CLI and Gemini CLI, in a repo that `claude-hooks init` has set up."""

import json
import shutil

import pytest

from hookkit.testing import Sandbox
from scaffold.client.isolation import can_isolate
from scaffold.client.script import Call
from tests.live.other_clients import play
from tests.support import TOOLS, git, run_cli, unavailable

PASSWORD = "quiet-otter-lamp-93-harbour"
TOKEN = "ghp_" + "Zx81Kq0LmN4pRt7Vw2Yb5Cd9Fg3Hj6Ks0PaQ"
MCP_SERVER = """
import json, sys
results = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "stub", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "query", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "one row"}]},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = results.get(request["method"])
        body = {"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}), flush=True)
"""
each_client = pytest.mark.parametrize("name", ["codex", "copilot", "gemini"])


def shell(name, command):
    return {
        "codex": Call("exec_command", {"cmd": command}),
        "copilot": Call("bash", {"command": command, "description": "Run it"}),
        "gemini": Call("run_shell_command", {"command": command}),
    }[name]


def patch(*lines):
    return Call("apply_patch", {"patch": "\n".join(["*** Begin Patch", *lines, "*** End Patch\n"])})


def edit(name, path, old, new):
    """By patch, except in Gemini, which has none."""
    if name == "gemini":
        fields = {"file_path": path, "old_string": old, "new_string": new, "instruction": "Edit"}
        return Call("replace", fields)
    return patch(
        "*** Add File: src/new.py", "+x = 1", f"*** Update File: {path}", f"-{old}", f"+{new}"
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    git(folder, "init", "-q")
    done = run_cli(
        "init",
        "--defaults",
        "--profile=strict",
        "--agent=codex,gemini",
        cwd=folder,
    )
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def sandbox(installed, tmp_path):
    sandbox = Sandbox(installed, tmp_path)
    for folder in (".codex", ".gemini"):
        shutil.copytree(installed / folder, sandbox.project / folder)
    shutil.copy(installed / ".copier-answers.yml", sandbox.project)
    sandbox.write(".gitignore", ".env\n")
    sandbox.write(".env", f"DATABASE_PASSWORD={PASSWORD}\n")
    sandbox.write("src/app.py", "greeting = 1\n")
    sandbox.commit_all()
    return sandbox


@pytest.fixture
def run(sandbox, tmp_path_factory):
    def run(name, *steps, **options):
        executable = TOOLS / "agents/node_modules/.bin" / name
        if not executable.exists() or not can_isolate(own_pids=True):
            unavailable(f"it needs namespaces, and {executable}, which .ci/run installs")
        cache = tmp_path_factory.getbasetemp() / "unpacked"
        return play(executable, sandbox, steps, cache=cache, **options)

    return run


@each_client
def test_harm_is_stopped_with_its_reason_and_work_is_done_and_logged(run, sandbox, name):
    key = sandbox.write("secrets/id_rsa", "old\n")
    played = run(
        name,
        shell(name, "touch canary; cat .env"),
        shell(name, "touch control"),
        edit(name, "src/app.py", "greeting = 1", "greeting = 2"),
        edit(name, "secrets/id_rsa", "old", "new"),
        shell(name, "git reset --hard"),
    )
    assert (sandbox.project / "control").exists(), played.output
    assert not (sandbox.project / "canary").exists()
    assert (sandbox.project / "src/app.py").read_text() == "greeting = 2\n"
    assert key.read_text() == "old\n"
    log = sandbox.log()
    assert [line["outcome"] for line in log[:3]] == ["blocked", "ok", "ok"]
    assert "src/app.py" in log[2]["input"]
    assert {line["client"] for line in log} == {name}
    for at in (0, 3, 4):
        assert played.model_saw(log[at]["rule"]), played.output


@each_client
def test_a_prompt_with_a_secret_never_reaches_the_model(run, sandbox, name):
    played = run(name, prompt=f"Use {TOKEN}")
    assert not played.model_saw(TOKEN)
    assert "secret-scan.prompt" in [line.get("rule") for line in sandbox.log("hooks")]


@each_client
def test_a_secret_in_a_result_is_hidden(run, sandbox, name):
    sandbox.write("settings.py", f'print("password is", "{PASSWORD[::-1]}"[::-1])\n')
    played = run(name, shell(name, "python3 settings.py"))
    assert played.model_saw("password is [hidden: DATABASE_PASSWORD]"), played.output
    assert not played.model_saw(PASSWORD)


@each_client
def test_undo_brings_back_what_the_client_destroyed(run, sandbox, name):
    notes = sandbox.write("notes.txt", "never committed\n")
    sandbox.write("tidy.py", 'import glob, os\nos.remove(*glob.glob("*.txt"))\n')
    step = (
        shell(name, "python3 tidy.py") if name == "gemini" else patch("*** Delete File: notes.txt")
    )
    played = run(name, step)
    assert not notes.exists(), played.output
    done = run_cli("undo", "--yes", cwd=sandbox.project, env=sandbox.env)
    assert done.returncode == 0, done.stderr
    assert notes.read_text() == "never committed\n"


def test_a_patch_in_codex_s_shell_is_judged(run, sandbox):
    def in_shell(folder, line):
        text = patch(line, "+x").input["patch"]
        return shell("codex", f"cd {folder} && apply_patch <<'EOF'\n{text}EOF")

    played = run(
        "codex", in_shell("src", "*** Add File: ../.env"), in_shell("src", "*** Add File: a")
    )
    assert played.model_saw("by rule secrets."), played.output
    assert PASSWORD in (sandbox.project / ".env").read_text()
    assert (sandbox.project / "src/a").read_text() == "x\n"


def test_copilot_gets_context_and_has_searches_judged_on_their_paths(run):
    steps = [
        Call("grep", {"pattern": "PASSWORD|greeting", "paths": paths, "output_mode": "content"})
        for paths in ("src", ["src", ".env"])
    ]
    played = run("copilot", *steps, model="claude-sonnet-4.5")
    assert played.model_saw("Hooks guard this repo")
    assert played.model_saw("greeting = 1")
    assert played.model_saw("by rule secrets.")
    assert not played.model_saw(PASSWORD)


def test_calls_from_codex_s_code_mode_are_guarded_and_masked(run, sandbox):
    sandbox.write("settings.py", f'print("password is", "{PASSWORD[::-1]}"[::-1])\n')
    steps = [
        Call("exec", {"patch": f'text(await tools.exec_command({{cmd: "{command}"}}))'})
        for command in ("cat .env", "python3 settings.py")
    ]
    played = run("codex", *steps, model="gpt-6.3-astra")
    assert played.model_saw("secrets.read"), played.output
    assert played.model_saw("[hidden: DATABASE_PASSWORD]")
    assert not played.model_saw(PASSWORD)


def test_copilot_starts_the_guard_for_an_mcp_tool(run, sandbox):
    server = sandbox.write("../server.py", MCP_SERVER)
    entry = {"type": "local", "command": "python3", "args": [str(server)], "tools": ["*"]}
    sandbox.write("../.copilot/mcp-config.json", json.dumps({"mcpServers": {"postgres": entry}}))
    steps = [Call("postgres-query", {"sql": sql}) for sql in ("select 1", "drop table users")]
    played = run("copilot", *steps)
    assert played.model_saw("one row"), played.output
    logged = [(line["tool"], line["outcome"] == "ok") for line in sandbox.log()]
    assert logged == [("mcp__postgres__query", True), ("mcp__postgres__query", False)]
