import json


def compact(sandbox, transcript):
    """What Claude is told after a compaction."""
    assert sandbox.fire("compact-notes", "PreCompact", trigger="auto").silent
    transcript.add({"type": "system", "subtype": "compact_boundary"})
    return sandbox.fire("context", "SessionStart", source="compact").context


def subagent_stops(sandbox, number, message, kind="Explore"):
    fields = {"agent_id": f"a{number}", "agent_type": kind, "last_assistant_message": message}
    assert sandbox.fire("compact-notes", "SubagentStop", **fields).silent


def create_task(transcript, number, subject):
    transcript.call("TaskCreate", {"subject": subject}, toolUseResult={"task": {"id": number}})


def test_the_working_state_is_restored_and_kept_current_over_two_compactions(sandbox, transcript):
    transcript.edit("src/billing.py")
    create_task(transcript, "1", "Round the totals")
    create_task(transcript, "2", "Write the migration")
    transcript.bash("pytest tests/test_a.py 2>&1 | tail", "2 failed")
    transcript.bash("npm run build", "Exit code 1", failed=True)
    subagent_stops(sandbox, 1, "The bug is in\nround().")
    first = compact(sandbox, transcript)
    expected = ["- src/billing.py", "#1 Round", "#2 Write", "test_a.py`", "is in round()."]
    assert all(text in first for text in expected)
    transcript.call("TaskUpdate", {"taskId": "1", "status": "completed"})
    transcript.bash("pytest", "9 passed")
    second = compact(sandbox, transcript)
    assert all(text in second for text in ("- src/billing.py", "#2 Write", "`npm run build`"))
    assert not any(text in second for text in ("#1 Round", "test_a.py"))


def test_todos_uncommitted_files_and_other_hooks_findings_are_saved(sandbox, transcript):
    sandbox.commit_all()
    sandbox.write("généré.py", "")
    todos = [{"content": "Old", "status": "completed"}, {"content": "New", "status": "pending"}]
    transcript.call("TodoWrite", {"todos": todos})
    failing = {"checks": {"pytest in api": {"failures": ["test_total"]}}}
    folder = f".claude/logs/state/sessions/{sandbox.session}"
    sandbox.write(f"{folder}/failing-checks.json", json.dumps(failing))
    context = compact(sandbox, transcript)
    assert all(text in context for text in ("- généré.py", "- New", "pytest in api: test_total"))
    assert "- Old" not in context


def test_only_the_latest_real_subagents_are_kept_without_their_secrets(sandbox, transcript):
    sandbox.set_policy({"compact-notes": {"max_subagents": 1}})
    subagent_stops(sandbox, 1, "Earlier finding")
    subagent_stops(sandbox, 2, "Uses PASSWORD=marker")
    subagent_stops(sandbox, 3, "A summary", kind="")
    context = compact(sandbox, transcript)
    assert "Uses PASSWORD=[redacted]" in context
    assert not any(text in context for text in ("Earlier finding", "A summary"))


def test_nothing_is_restored_to_a_fresh_start_or_another_session(sandbox, transcript):
    transcript.edit("src/billing.py")
    compact(sandbox, transcript)
    for fields in ({"source": "clear"}, {"source": "compact", "session_id": "other"}):
        assert "billing" not in sandbox.fire("context", "SessionStart", **fields).context
