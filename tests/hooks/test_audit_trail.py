import stat
from concurrent.futures import ThreadPoolExecutor

from hookkit.log.lines import OLD_FILES_KEPT, ROTATE_AT_BYTES


def call(sandbox, command):
    fields = {"tool_name": "Bash", "tool_input": {"command": command}}
    return sandbox.fire("audit-log", "PostToolUse", **fields)


def test_overlapping_calls_lose_and_tear_no_record_across_a_rotation(make_sandbox):
    sandbox = make_sandbox()
    padding = '{"input": "' + "x" * (ROTATE_AT_BYTES - 20_000) + '"}\n'
    sandbox.write(".claude/logs/calls.jsonl", padding)
    commands = [f"echo {number}" for number in range(200)]
    with ThreadPoolExecutor(50) as pool:
        assert all(answer.silent for answer in pool.map(lambda c: call(sandbox, c), commands))
    logged = [line["input"] for line in sandbox.log("calls.1")[1:] + sandbox.log("calls")]
    assert sorted(logged) == sorted(commands)
    assert sandbox.log("calls")


def test_rotation_keeps_a_fixed_number_of_old_files(make_sandbox):
    sandbox = make_sandbox()
    for _ in range(OLD_FILES_KEPT + 2):
        sandbox.write(".claude/logs/calls.jsonl", "\n" * ROTATE_AT_BYTES)
        call(sandbox, "ls")
    assert len(list(sandbox.project.glob(".claude/logs/calls.*.jsonl"))) == OLD_FILES_KEPT


def test_logs_are_private_and_ignored_by_git(make_sandbox):
    sandbox = make_sandbox()
    sandbox.commit_all()
    call(sandbox, "ls")
    logs = sandbox.project / ".claude/logs"
    assert all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in [logs, *logs.iterdir()])
    assert sandbox.git("status", "--porcelain") == ""


def test_the_guard_logs_the_call_that_it_stops(make_sandbox):
    sandbox = make_sandbox()
    read = {"tool_name": "Read", "tool_input": {"file_path": str(sandbox.project / ".env")}}
    sandbox.fire("guard", "PreToolUse", **read)
    [line] = sandbox.log()
    assert (line["outcome"], line["rule"], line["tool"]) == ("blocked", "secrets.read", "Read")


def test_a_here_document_is_left_out(make_sandbox):
    sandbox = make_sandbox()
    call(sandbox, "cat > notes.txt <<'EOF'\nprivate words\nEOF")
    assert sandbox.log()[0]["input"] == "cat > notes.txt <<'EOF' [text left out]"
