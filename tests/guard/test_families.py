"""Model-labelled commands for each family of accident, and their near misses."""

import pytest

from scaffold.policy.judge import Judge
from tests.guard.shop import FAMILIES, build_shop, family_cases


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
        ("Grep", {"pattern": "TOK.N", "output_mode": "content"}, None),
        (
            "Grep",
            {"pattern": "TOK.N", "output_mode": "content", "path": "../billing"},
            "secrets.search",
        ),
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


@pytest.mark.parametrize("name", ["it's $x (é)", "shop [old]", "build"])
def test_the_name_of_the_project_does_not_matter(name, tmp_path):
    project = build_shop(tmp_path).rename(tmp_path / name)
    (project / "src/cache").mkdir()
    (project / "src/cache/new.py").touch()
    judge = Judge(project, policy={"paths": {"protect": ["docs/*"]}})
    expected = {
        "rm -rf *": "files.delete-project",
        "rm -rf .git": "files.delete-project",
        "rm -rf src/cache": "files.delete-uncommitted",
        "cat .e?v": "secrets.read",
        "git checkout -- '*.py'": "git.discard-changes",
        "rm docs/*.md": "paths.protected",
        "rm -rf dist/*": None,
    }
    findings = {call: judge.verdict("Bash", {"command": call}, project) for call in expected}
    assert {call: found and found.rule.id for call, found in findings.items()} == expected
