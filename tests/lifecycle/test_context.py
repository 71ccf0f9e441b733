import json

import pytest


def start(sandbox, source="startup", **fields):
    return sandbox.fire("context", "SessionStart", source=source, **fields)


def test_says_what_is_guarded_and_otherwise_nothing(sandbox):
    assert "reading secrets" in start(sandbox).context
    sandbox.env["CLAUDE_HOOKS_SKIP"] = "guard"
    assert start(sandbox).silent


def test_notes_as_windows_saves_them(sandbox):
    sandbox.write(".claude/notes.md", "\ufeffGel des déploiements\r\n\tjusqu'à lundi\r\n")
    assert ":\nGel des déploiements\n\tjusqu'à lundi\n\n" in start(sandbox).context


@pytest.mark.parametrize("target", [".env", "../private.txt"])
def test_notes_that_link_to_a_secret_or_out_of_the_project_are_left_out(sandbox, target):
    (sandbox.project / ".claude/notes.md").symlink_to(sandbox.write(target, "marker"))
    answer = start(sandbox)
    assert "marker" not in answer.stdout
    assert "left out" in answer.notice


def test_long_notes_are_cut_and_crowd_nothing_out(sandbox):
    sandbox.write(".claude/notes.md", "Freeze 🧊\n" * 50_000)
    context = start(sandbox).context
    assert 9000 < len(context.encode("utf-16-le")) / 2 < 10_000
    assert "[cut]" in context
    assert context.endswith("do not work around it.")


def test_names_the_test_and_lint_commands(sandbox, fake_program):
    sandbox.write("api/pyproject.toml", "[tool.ruff]\n[tool.pytest.ini_options]\n")
    fake_program("pytest", "")
    fake_program("ruff", "")
    lines = start(sandbox).context.splitlines()
    assert any(
        line.startswith("- test: `") and "pytest" in line and "api" in line for line in lines
    )
    assert any(line.startswith("- lint: `") and "ruff" in line for line in lines)


def test_dependency_changes_since_the_last_session(sandbox):
    def write_manifest(**dependencies):
        sandbox.write("package.json", json.dumps({"dependencies": dependencies}, indent=2))

    write_manifest(react="18", zod="3")
    sandbox.write("package-lock.json", "one\n")
    sandbox.write("requirements.txt", "flask\n")
    assert "Dependency" not in start(sandbox).context
    write_manifest(react="19", zod="3", own="https://user:marker@example.com/own.tgz")
    sandbox.write("package-lock.json", "other\n")
    sandbox.write("requirements.txt", "flask\r\n")
    assert "Dependency" not in start(sandbox, "compact").context
    context = start(sandbox).context
    assert all(text in context for text in ('+ "react": "19"', '- "react": "18"', "package-lock"))
    assert not any(text in context for text in ("zod", "marker", "requirements.txt"))


@pytest.mark.parametrize("state", ["{", '{"files": 3}', '{"files": {"go.mod": 3, "x": {}}}'])
def test_corrupt_state_is_survived(sandbox, state):
    sandbox.write("go.mod", "module a\n")
    start(sandbox)
    next(sandbox.project.glob(".claude/logs/state/dependencies-*.json")).write_text(state)
    assert start(sandbox).code == 0


def test_ci_is_asked_only_when_switched_on_and_a_fixed_failure_is_left_out(sandbox, fake_program):
    runs = [
        {"databaseId": 4, "workflowName": "tests", "conclusion": ""},
        {"databaseId": 3, "workflowName": "docs", "conclusion": "success"},
        {"databaseId": 2, "workflowName": "tests", "conclusion": "failure", "displayTitle": "Fix"},
        {"databaseId": 1, "workflowName": "docs", "conclusion": "failure"},
    ]
    fake_program("gh", f"echo \"$@\" >asked; echo '{json.dumps(runs)}'")
    sandbox.commit_all()
    start(sandbox)
    assert not (sandbox.project / "asked").exists()
    sandbox.set_policy({"context": {"ci": True}})
    context = start(sandbox).context
    assert "gh run view 2 --log-failed" in context
    assert "docs" not in context
    assert "--branch=main" in (sandbox.project / "asked").read_text()


def test_own_commands_are_redacted_and_a_slow_or_failing_one_is_reported(sandbox):
    sandbox.write("oncall", "On call: platform. TOKEN=marker")
    commands = ["cat oncall", "sleep 60", "exit 3"]
    sandbox.set_policy({"context": {"commands": commands, "deadline_seconds": 1}})
    answer = start(sandbox, cwd=sandbox.project / "src")
    assert "On call: platform. TOKEN=[redacted]" in answer.context
    assert "`sleep 60` took over 1 s" in answer.notice
    assert "`exit 3` exited 3" in answer.notice
