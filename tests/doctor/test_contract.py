import json

import pytest

from scaffold.settings.contract import contract
from scaffold.settings.matchers import find_flaws, why_never_fires
from tests.support import CHECKOUT


def test_the_contract_agrees_with_payloads_from_the_real_client():
    for path in (CHECKOUT / "tests/payloads").glob("*.json"):
        payload = json.loads(path.read_bytes())
        event = contract().events[payload["hook_event_name"]]
        assert not event.subject or event.subject in payload, path.name
        assert not event.values or payload[event.subject] in event.values, path.name
        if fields := contract().tool_inputs.get(payload.get("tool_name")):
            assert set(payload["tool_input"]) <= set(fields), path.name


@pytest.mark.parametrize(
    "matcher",
    [
        *(None, "", "*", ".*", "Bash", "Task", "Edit|Write", "Edit, Write", "^Edit$", "Notebook.*"),
        *("mcp__github__.*", "mcp__github__*", "mcp__my-server__run", "(Edit|Write)", "Bash(.*)"),
        *("Edit|MultiEdit", "Edit|bash", "Teleport", "^(?!Read).*", "(?<tool>Bash)"),
    ],
)
def test_matchers_that_can_fire(matcher):
    assert why_never_fires("PreToolUse", matcher) is None


@pytest.mark.parametrize(
    ("event", "matcher", "kind", "replacement"),
    [
        ("PreToolUse", "bash", "misspelt", "Bash"),
        ("PreToolUse", "Wirte", "misspelt", "Write"),
        ("PreToolUse", "web_fetch", "misspelt", "WebFetch"),
        ("PreToolUse", "^bash$", "misspelt", "^Bash$"),
        ("PreToolUse", "(edit|write)$", "misspelt", None),
        ("PreToolUse", "Edit Write", "misspelt", "Edit|Write"),
        ("PreToolUse", "Edit OR Write", "misspelt", "Edit|Write"),
        ("PreToolUse", "mcp__github", "misspelt", "mcp__github__.*"),
        ("PreToolUse", "MultiEdit", "retired", "Edit"),
        ("PreToolUse", "Bash(npm *)", "rule", "Bash"),
        ("PreToolUse", "Bash(npm *|yarn *)", "rule", "Bash"),
        ("PreToolUse", "Edit(*.ts)", "rule", "Edit"),
        ("PreToolUse", "*.py", "regex", None),
        ("PreToolUse", "(?i)bash", "regex", None),
        ("PreToolUse", r".*\.py$", "impossible", None),
        ("PreToolUse", 'tool == "Bash"', "impossible", None),
        ("SessionStart", "Bash", "impossible", None),
        ("SessionStart", "Startup", "misspelt", "startup"),
        ("SubagentStop", "(", "regex", None),
    ],
)
def test_matchers_that_never_fire(event, matcher, kind, replacement):
    [flaw] = find_flaws(event, matcher)
    assert (flaw.kind, flaw.replacement) == (kind, replacement)
    assert why_never_fires(event, matcher) == flaw.why


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("preToolUse", "PreToolUse"),
        ("post_tool_use", "PostToolUse"),
        ("PostToolUsed", "PostToolUse"),
        ("BeforeTool", "PreToolUse"),
        ("PreToolBatch", None),
        ("SessionPause", None),
    ],
)
def test_a_near_miss_is_told_from_a_new_event(name, meant):
    assert contract().event_meant_by(name) == meant
