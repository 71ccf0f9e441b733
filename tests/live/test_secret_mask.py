"""secret-mask under the real client, judged by every request that the scripted model got."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scaffold.client.script import Call, bash

VALUE = "q7Lm2Zr9" + "Kc4Vb8Nx1Wd6"
MARKER = "[hidden: SHOP_KEY]"
WEB_SERVER = """
import http.server as web, ssl
server = web.HTTPServer(("127.0.0.1", 8443), web.SimpleHTTPRequestHandler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("../cert", "../key")
server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
"""


@pytest.fixture
def shop(make_sandbox):
    sandbox = make_sandbox("standard", extra_hooks=["secret-mask"])
    sandbox.write("api/.env", f"SHOP_KEY={VALUE}\n")
    sandbox.write("app.log", f"signed in with {VALUE}\n")
    return sandbox


def was_sent(run):
    return VALUE in json.dumps([request.body for request in run.requests])


def is_stored(sandbox):
    files = [*(sandbox.project / ".claude/logs").rglob("*.json*")]
    return any(VALUE in path.read_text() for path in files)


def test_shell_read_grep_large_background_and_subagent_results(play, shop):
    run = play(
        shop,
        bash("cat app.log; cat app.log >&2"),
        Call("Read", {"file_path": str(shop.project / "app.log")}),
        Call("Grep", {"pattern": "signed", "path": "app.log", "output_mode": "content"}),
        bash("cat app.log; seq 30000; cat app.log"),
        bash('tail -n 1 "$HOME"/.claude/projects/*/*/tool-results/*'),
        bash("cat app.log", run_in_background=True),
        bash('sleep 1; echo "$(cat ../background/*/*/*/tasks/*.output)"'),
        Call("Agent", {"prompt": "HELPER", "description": "look", "run_in_background": False}),
        subagents={"HELPER": [bash("cat app.log")]},
        allow=["Bash", "Read", "Grep", "Agent"],
        mode="bypassPermissions",
        env={"CLAUDE_CODE_TMPDIR": str(shop.home / "background")},
    )
    results = [*run.results[:5], run.results[6], *run.results_of("HELPER")]
    assert [MARKER in result.text for result in results] == [True] * 7, results
    assert not was_sent(run)
    assert not is_stored(shop)


def test_results_of_an_mcp_server(play, shop):
    text = {"type": "text", "text": f"key {VALUE}"}
    records = {
        "text": {"content": [text]},
        "structured": {"content": [text], "structuredContent": {"key": VALUE}},
        "long": {"content": [text | {"text": f"key {VALUE}\n" + "some words\n" * 6000}]},
        "shop://key": {"contents": [{"uri": "shop://key", "text": VALUE}]},
    }
    server = [Path(__file__).with_name("mcp_server.py"), shop.write("../r", json.dumps(records))]
    config = {"mcpServers": {"shop": {"command": sys.executable, "args": [*map(str, server)]}}}
    run = play(
        shop,
        *[Call("mcp__shop__show", {"name": name}) for name in ("text", "structured", "long")],
        Call("ReadMcpResourceTool", {"server": "shop", "uri": "shop://key"}),
        allow=["mcp__shop__show", "ReadMcpResourceTool"],
        args=["--mcp-config", json.dumps(config)],
    )
    assert [MARKER in result.text for result in run.results] == [True] * 4
    assert not was_sent(run)


def test_what_web_fetch_hands_back(play, shop):
    """The client first has a model sum up the whole page. Here that model repeats a secret."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=shop"
    address = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make.split(), *address], cwd=shop.home, check=True, capture_output=True)
    shop.write("../web.py", WEB_SERVER)
    shop.write("page.txt", "a page")
    shop.edit_settings(lambda settings: settings.update(skipWebFetchPreflight=True))
    run = play(
        shop,
        Call("WebFetch", {"url": "https://127.0.0.1:8443/page.txt", "prompt": "Read it."}),
        subagents={"chore": [f"The page shows {VALUE}"]},
        beforehand=f"{sys.executable} ../web.py & sleep 0.5",
        env={"NODE_EXTRA_CA_CERTS": str(shop.home / "cert")},
        allow=["WebFetch"],
        timeout=20,
    )
    assert f"The page shows {MARKER}" in run.results[0].text
    assert not was_sent(run)


def test_the_person_hears_of_a_secret_that_a_failed_command_showed(play, shop):
    run = play(shop, bash("cat app.log; exit 3"))
    assert was_sent(run)
    assert "Claude was shown SHOP_KEY" in run.stdout
    [line] = [line for line in shop.log("hooks") if line.get("rule") == "secret-mask.shown"]
    assert line["secrets"] == ["SHOP_KEY"]
    assert not is_stored(shop)


def test_a_file_that_was_read_masked_keeps_its_secret(play, shop):
    file = shop.write("app.ini", f"key = {VALUE}\nport = 1\n")
    path = {"file_path": str(file)}
    run = play(
        shop,
        Call("Read", path),
        Call("Write", path | {"content": f"key = {MARKER}\nport = 2\n"}),
        Call("Edit", path | {"old_string": f"key = {MARKER}", "new_string": f"k = {MARKER}"}),
        Call("Edit", path | {"old_string": "port = 1", "new_string": "port = 3"}),
    )
    assert [result.is_error for result in run.results] == [False, True, True, False]
    assert "only a marker" in run.results[1].text
    assert file.read_text() == f"key = {VALUE}\nport = 3\n"
    assert not was_sent(run)


def test_the_person_hears_of_a_secret_that_a_monitor_showed(play, shop):
    watch = Call("Monitor", {"command": "cat app.log", "description": "log", "timeout_ms": 3000})
    run = play(shop, watch, bash("sleep 1"), allow=["Bash", "Monitor"])
    assert was_sent(run)
    assert "Claude was shown SHOP_KEY" in run.stdout


def test_what_web_search_hands_back(play, shop):
    """The client asks the model for the search, so the second step is what the search finds."""
    run = play(shop, Call("WebSearch", {"query": "shop"}), f"Found {VALUE}", allow=["WebSearch"])
    assert f"Found {MARKER}" in run.results[0].text
    assert not was_sent(run)
