"""The settings of Codex and Gemini CLI."""

import json

import pytest

from scaffold.settings.file import parse_leniently
from scaffold.settings.layout import comments_in, rewrite
from tests.install.toy import ANSWERS, commit, copier, edit, snapshot, write

CODEX, GEMINI = ".codex/hooks.json", ".gemini/settings.json"
COMMENTED = '// top\n{\n  // why\n  "url": "http://a//b", /* and */\n  "n": 1 // last\n}\n'


def test_codex_keeps_its_bytes_whatever_the_answers_and_the_release(cli, repo, release):
    assert "trust" in cli("update", repo, "--agent", "codex").out
    before = (repo / CODEX).read_bytes()
    cli("update", repo, "--profile", "strict", "--without", "guard", "--timeout", "gate=9")
    release()
    assert "trust" not in cli("update", repo).out
    assert (repo / CODEX).read_bytes() == before
    edit(repo / CODEX, '"timeout": 60', '"timeout": 6')
    assert CODEX in cli("status", repo, "--check", code=1).out


def test_uninstall_leaves_both_files_as_they_were(cli, empty, template):
    write(empty, GEMINI, COMMENTED)
    write(empty, CODEX, '{"hooks": {"PreToolUse": []}}')
    before = snapshot(empty)
    cli("init", empty, "--defaults", "--template", template, "--agent", "codex,gemini")
    assert "BeforeTool" in parse_leniently((empty / GEMINI).read_text())[0]["hooks"]
    cli("uninstall", empty, "--yes")
    assert snapshot(empty) == before


def test_stock_copier_renews_handlers_and_leaves_comments_alone(cli, repo, template):
    write(repo, GEMINI, COMMENTED)
    cli("update", repo, "--agent", "codex,gemini")
    before = (commit(repo) / GEMINI).read_bytes()
    edit(template / "templates/agents/codex.yml", "timeout: 60", "timeout: 70")
    commit(template)
    copier("update", cwd=repo)
    assert (repo / GEMINI).read_bytes() == before
    [group] = json.loads((repo / CODEX).read_bytes())["hooks"]["PreToolUse"]
    assert group["hooks"][0]["timeout"] == 70


def test_stock_copier_spares_another_templates_answers(empty, template):
    before = snapshot(write(empty, ANSWERS, "_src_path: gh:other/template\n").parent)
    refusal = copier("copy", "--overwrite", template, empty, code=1).stderr
    assert "-a .copier-answers.claude-hooks.yml" in refusal
    assert snapshot(empty) == before


@pytest.mark.parametrize("text", [COMMENTED, "{ // a\n}", "// a", '{"n": [1, // a\n 2] /* b */}'])
@pytest.mark.parametrize("value", [{}, {"n": 1}, {"n": [2, 3], "z": {}}, {"url": "x"}])
def test_no_change_loses_a_comment(text, value):
    written = rewrite(text, value)
    assert parse_leniently(written)[0] == value
    assert [c.strip() for c in comments_in(written)] == [c.strip() for c in comments_in(text)]
