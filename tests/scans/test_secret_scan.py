import pytest

from tests.scans.made_up import TOKEN, noise, private_key


@pytest.fixture
def sandbox(make_sandbox):
    return make_sandbox("minimal", extra_hooks=["secret-scan", "audit-log"])


def call(sandbox, tool, name="src/app.py", **tool_input):
    key = "notebook_path" if tool == "NotebookEdit" else "file_path"
    tool_input[key] = str(sandbox.project / name)
    return sandbox.fire("secret-scan", "PreToolUse", tool_name=tool, tool_input=tool_input)


@pytest.mark.parametrize(
    ("tool", "field"),
    [("Write", "content"), ("Edit", "new_string"), ("NotebookEdit", "new_source")],
)
def test_each_writing_tool_is_stopped_and_the_secret_is_not_repeated(sandbox, tool, field):
    key = private_key()
    answer = call(sandbox, tool, **{field: f"a\n{TOKEN}\n{key}"})
    assert (answer.decision, answer.code) == ("deny", 2)
    assert "GitHub token on line 2, private key on line 3" in answer.reason
    everything = answer.stdout + answer.stderr + str(sandbox.log() + sandbox.log("hooks"))
    assert TOKEN[4:12] not in everything
    assert key[40:60] not in everything


def test_a_secret_that_is_already_there_does_not_stop_other_work(sandbox):
    sandbox.write("src/app.py", f"a = '{TOKEN}'\n")
    assert call(sandbox, "Write", content=f"b = '{TOKEN}'\n").silent
    assert call(sandbox, "Edit", old_string=TOKEN, new_string="os.environ['TOKEN']").silent
    assert call(sandbox, "Edit", old_string=TOKEN, new_string="ghp_" + noise(36)).decision == "deny"


def test_the_policy_excludes_files_and_prompts(sandbox):
    sandbox.set_policy({"secret-scan": {"exclude": ["tests/keys/"], "prompts": False}})
    assert call(sandbox, "Write", "tests/keys/a.pem", content=private_key()).silent
    assert call(sandbox, "Write", "tests/keys/../a.pem", content=private_key()).decision == "deny"
    assert sandbox.fire("secret-scan", "UserPromptSubmit", prompt=TOKEN).silent


def test_the_result_of_a_background_task_is_not_dropped(sandbox):
    prompt = f"<task-notification>{TOKEN}</task-notification>"
    assert sandbox.fire("secret-scan", "UserPromptSubmit", prompt=prompt).silent


def test_many_secrets_at_the_end_of_a_large_file(sandbox):
    content = "x = 1\n" * 200_000 + "".join(f"ghp_{noise(36)}\n" for _ in range(500))
    reason = call(sandbox, "Write", content=content).reason
    assert "line 200001" in reason
    assert len(reason) < 1000


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("cat > src/app.py <<'EOF'\nkey = '§'\nEOF", "deny"),
        ('T=§; echo "key=$T" | sudo tee -a app.ini', "deny"),
        ("sed -i s/YOUR_TOKEN/§/ app.ini", "deny"),
        ("python3 - <<'EOF'\nopen('app.ini', 'w').write('§')\nEOF", "deny"),
        ("curl -H 'Authorization: token §' https://example.com > reply.json", "pass"),
        ("echo § | gh auth login --with-token > /dev/null", "pass"),
        ("echo § > tests/keys/a.txt", "pass"),
    ],
)
def test_a_command_is_stopped_when_it_puts_the_secret_in_a_file(sandbox, command, decision):
    sandbox.set_policy({"secret-scan": {"exclude": ["tests/keys/"]}})
    call = {"tool_name": "Bash", "tool_input": {"command": command.replace("§", TOKEN)}}
    answer = sandbox.fire("secret-scan", "PreToolUse", **call)
    assert answer.decision == decision
    assert TOKEN[4:12] not in answer.stdout + answer.stderr + str(sandbox.log())
