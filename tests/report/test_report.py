import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import run_cli


@pytest.fixture
def set_up(make_sandbox, rendered):
    def make(profile="standard"):
        sandbox = make_sandbox(profile)
        shutil.copy(rendered(profile) / ".copier-answers.yml", sandbox.project)
        return sandbox

    return make


def record(days_ago=0, **fields):
    time = (datetime.now(UTC) - timedelta(days=days_ago)).strftime("%Y-%m-%dT%H:%M:%S.000Z")
    return {"v": 1, "time": time, "hook": "guard", "decision": "pass", "hook_ms": 1.0, **fields}


def call(tool="Bash", **fields):
    return record(**{"hook": "audit-log", "tool": tool, "outcome": "ok", **fields})


def write_log(sandbox, name, *records):
    lines = [line if isinstance(line, str) else json.dumps(line) for line in records]
    sandbox.write(f".claude/logs/{name}.jsonl", "\n".join(lines) + "\n")


def report(sandbox, *args):
    done = run_cli("report", "--json", *args, cwd=sandbox.project)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_sums_up_what_the_hooks_really_logged(set_up):
    sandbox = set_up()
    listing = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    sandbox.fire("guard", "PreToolUse", **listing)
    sandbox.fire("audit-log", "PostToolUse", **listing)
    sandbox.fire("guard", "PreToolUse", tool_name="Read", tool_input={"file_path": ".env"})
    sandbox.run(sandbox.registered_command("guard", "PreToolUse"), b"not json")
    sandbox.fire("heartbeat", "Stop")
    found = report(sandbox)
    assert found["calls_by_tool"] == {"Bash": 1, "Read": 1}
    assert found["calls_by_outcome"] == {"ok": 1, "blocked": 1}
    assert {"rule": "secrets.read", "hook": "guard", "denied": 1, "asked": 0} in found["stops"]
    runs = {hook["hook"]: (hook["runs"], hook["crashes"]) for hook in found["hooks"]}
    beside_guard = {"secret-mask": (1, 1), "snapshot": (1, 1)}  # they got the bad input too
    assert runs == {"audit-log": (1, 0), "guard": (3, 1), "heartbeat": (1, 0), **beside_guard}
    assert [beat["session"] for beat in found["heartbeats"]] == [sandbox.session]
    shown = run_cli("report", cwd=sandbox.project / "src").stdout
    assert all(text in shown for text in ("2 tool calls", "█", "secrets.read", sandbox.session))


def test_median_p95_and_failures(set_up):
    sandbox = set_up()
    timed_out = record(hook_ms=13000, decision="deny", failure="timeout", rule="guard.timeout")
    write_log(sandbox, "hooks", *(record(hook_ms=ms) for ms in range(1, 100)), timed_out)
    [guard] = report(sandbox)["hooks"]
    assert (guard["median_ms"], guard["p95_ms"], guard["timeouts"]) == (50, 95, 1)
    assert run_cli("report", "--strict", sandbox.project).returncode == 1


def test_since_spans_rotated_files_and_decides_what_never_fired(set_up):
    sandbox = set_up()
    write_log(sandbox, "calls.2", call(days_ago=30))
    write_log(sandbox, "calls.1", call(days_ago=3))
    write_log(sandbox, "calls", call())
    write_log(sandbox, "hooks", record(days_ago=30))
    everything, week = report(sandbox), report(sandbox, "--since", "7d")
    assert (len(everything["calls_by_day"]), len(week["calls_by_day"])) == (3, 2)
    assert "guard" in set(week["never_fired"]) - set(everything["never_fired"])
    assert report(sandbox, "--since", record()["time"][:10])["calls"] == 1


def test_a_call_that_was_asked_about_and_then_ran_counts_once(set_up):
    sandbox = set_up()
    asked = call(hook="guard", decision="ask", outcome="asked", rule="git.clean", call="one")
    write_log(sandbox, "calls", asked, call(call="one"), call(call="two"))
    found = report(sandbox)
    assert (found["calls"], found["stops"][0]["asked"]) == (2, 1)


def test_damaged_lines_are_counted_and_skipped(set_up):
    sandbox = set_up()
    damaged = ['{"time": "20', "[]", "7", "[" * 5000, record(hook_ms="x"), call(tool=[])]
    write_log(sandbox, "calls", "\ufeff" + json.dumps(call()) + "\r", *damaged, "", call())
    sandbox.write(".claude/logs/heartbeat.json", '{"sessions": {"a": 5}}')
    found = report(sandbox)
    assert (found["calls"], found["unreadable_lines"]) == (2, len(damaged))


def test_logged_text_cannot_reach_the_terminal_as_escapes_markup_or_lines(set_up):
    sandbox = set_up()
    hostile = "\x1b]0;title\x07[blink]x[/]\nForged\x9b2J\ud800"
    fields = {"hook": hostile, "rule": hostile, "outcome": hostile, "decision": "deny"}
    write_log(sandbox, "calls", call(hostile, **fields))
    sandbox.write(".claude/logs/heartbeat.json", json.dumps({"sessions": {hostile: hostile}}))
    done = run_cli("report", cwd=sandbox.project)
    assert done.returncode == 0, done.stderr
    assert "[blink]x[/]" in done.stdout
    assert not any(raw in done.stdout for raw in ("\x1b", "\x07", "\x9b", "\nForged"))


def test_with_logging_off_it_says_so_and_calls_no_hook_dead(set_up):
    shown = run_cli("report", cwd=set_up("minimal").project).stdout
    assert "claude-hooks enable audit-log" in shown
    assert "never fired" not in shown


@pytest.mark.parametrize("since", ["soon", "7", "99999999999d"])
def test_a_bad_since_names_the_forms_that_work(set_up, since):
    done = run_cli("report", "--since", since, cwd=set_up().project)
    assert done.returncode == 1
    assert "such as 30m, 12h, 7d" in done.stderr


def stop(decision, text, rule="git.clean", **fields):
    outcome = {"ask": "asked", "deny": "blocked"}[decision]
    return call(hook="guard", decision=decision, outcome=outcome, rule=rule, input=text, **fields)


def save(sandbox, name, encoding="utf-8"):
    path = sandbox.home / name
    path.write_text(json.dumps(report(sandbox)), encoding=encoding)
    return path


def test_it_lists_stopped_commands_and_the_asks_that_then_ran(set_up):
    sandbox = set_up()
    asks = [stop("ask", "git clean -fd", call=name, session="a") for name in "1234"]
    write_log(sandbox, "calls.1", stop("deny", "git clean -fdx"), *asks)
    ends = [("1", "a", "ok"), ("2", "a", "failed"), ("3", "a", "denied"), ("4", "other", "ok")]
    write_log(sandbox, "calls", *(call(call=c, session=s, outcome=end) for c, s, end in ends))
    found = report(sandbox)
    rows = [(c["input"], c["denied"], c["asked"], c["approved"]) for c in found["stopped_commands"]]
    assert rows == [("git clean -fd", 0, 4, 2), ("git clean -fdx", 1, 0, 0)]
    assert [(rule["rule"], rule["approved"]) for rule in found["approved_asks"]] == [
        ("git.clean", 2)
    ]
    shown = run_cli("report", cwd=sandbox.project).stdout
    assert all(text in shown for text in ("git clean -fdx", "git.clean (2 of 4)"))


def test_repos_and_saved_reports_merge_as_if_their_logs_were_one(set_up):
    sandbox = set_up()
    other = shutil.copytree(sandbox.project, sandbox.home / "other")
    asked = [stop("ask", "git clean -fd", call="1"), call(call="1")]
    write_log(sandbox, "calls", *asked, *(record(hook_ms=ms) for ms in range(2, 91)))
    (other / ".claude/logs").mkdir(exist_ok=True)
    lines = [*asked, *(record(hook_ms=500) for _ in range(9))]
    (other / ".claude/logs/calls.jsonl").write_text("".join(json.dumps(x) + "\n" for x in lines))
    both = report(sandbox, ".", other, "src")
    assert [(h["runs"], h["median_ms"], h["p95_ms"]) for h in both["hooks"]][1] == (100, 49, 500)
    assert (both["calls"], both["stopped_commands"][0]["approved"]) == (2, 2)
    saved = save(sandbox, "mine.json", "utf-16")  # as PowerShell's `>` writes it
    assert report(sandbox, saved, other, saved) == both
    merged = sandbox.home / "merged.json"
    merged.write_text(json.dumps(both))
    assert report(sandbox, merged, saved) == both
    assert "other" in run_cli("report", merged, cwd=sandbox.home).stdout


def test_what_cannot_be_merged_is_refused_by_name(set_up):
    sandbox = set_up()
    write_log(sandbox, "calls", first := call(days_ago=9))
    saved = save(sandbox, "saved.json")
    write_log(sandbox, "calls", first, call())
    for args, cause in (
        ([saved, "."], "count twice"),
        ([saved, "--since", "1d"], "cannot be cut"),
        ([sandbox.write("old.json", '{"calls_by_tool": {}}')], "another version"),
        ([sandbox.write("cut.json", saved.read_text()[:99])], "damaged"),
        (["absent.json"], "does not exist"),
    ):
        done = run_cli("report", *args, cwd=sandbox.project)
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
        assert str(args[0]) in done.stderr
