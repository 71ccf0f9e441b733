"""Model-labelled commands for each family of accident, and their near misses."""

import pytest

from tests.guard.shop import FAMILIES, family_cases


@pytest.mark.parametrize("family", FAMILIES)
def test_family(family, rule_for):
    tool = "PowerShell" if family == "powershell" else "Bash"
    verdicts = [(label, call, rule_for(call, tool)) for label, call in family_cases(family)]
    wrong = [(call, rule) for label, call, rule in verdicts if (label == "stop") != bool(rule)]
    assert not wrong, "\n".join(map(repr, wrong))


@pytest.mark.parametrize(
    ("tool", "tool_input", "rule"),
    [
        ("Read", {"file_path": "{project}/build/settings.txt"}, "secrets.read"),
        ("Read", {"file_path": "{project}/src/../.ENV"}, "secrets.read"),
        ("Read", {"file_path": "C:\\Users\\dev\\.ssh\\id_rsa"}, "secrets.read"),
        ("Read", {"file_path": "{home}/.ssh/id_ed25519.pub"}, None),
        ("Write", {"file_path": "{project}/.env.production"}, "secrets.write"),
        ("Write", {"file_path": "{project}/.env.example"}, None),
        ("Edit", {"file_path": "{project}/.git/config"}, "git.write-internals"),
        ("Edit", {"file_path": "{project}/.claude/hooks/managed/launch.sh"}, "guardrails.change"),
        ("Edit", {"file_path": "{project}/.claude/worktrees/a/src/app.py"}, None),
        ("Write", {"file_path": "{home}/.claude/plans/plan.md"}, None),
        ("Grep", {"pattern": "TOK.N", "output_mode": "content"}, "secrets.search"),
        ("Grep", {"pattern": "x", "output_mode": "content", "glob": ".env*"}, "secrets.search"),
        ("Grep", {"pattern": "TOKEN", "output_mode": "content", "glob": "*.{py,md}"}, None),
        ("Grep", {"pattern": "TODO", "output_mode": "content"}, None),
        ("Grep", {"pattern": "TOKEN"}, None),
        ("Grep", {"pattern": "key", "path": "{home}/.aws"}, "secrets.read"),
        ("Monitor", {"command": "tail -f .env"}, "secrets.read"),
        ("Bash", {}, "guard.bad-input"),
        ("Read", {"file_path": 7}, "guard.bad-input"),
    ],
)
def test_tool_calls(tool, tool_input, rule, rule_for):
    assert rule_for(tool_input, tool) == rule
