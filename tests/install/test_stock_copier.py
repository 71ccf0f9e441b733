"""Plain `copier`, with no --trust and no tags."""

import json
import shutil

import pytest

from tests.install.toy import (
    ANSWERS,
    MANAGED,
    RULES,
    RULES_MODULE,
    SETTINGS,
    answers_of,
    commit,
    copier,
    edit,
    fire,
    handlers_of,
    refuses,
    settings_of,
    snapshot,
    write,
)
from tests.support import copy_template, git

THEIRS = '{"env": {"A": "{{ é }} \\ud83d\\ude00"}, "permissions": {"deny": ["Read(.env)"]}}'


def test_copy_gives_what_init_gives(cli, template, tmp_path):
    stock, ours = tmp_path / "stock", tmp_path / "ours"
    for folder in (stock, ours):
        write(folder, SETTINGS, "\ufeff" + THEIRS + "\r\n")
    copier("copy", "--overwrite", template, stock)
    cli("init", ours, "--defaults", "--template", template)
    assert settings_of(stock) == settings_of(ours)
    assert settings_of(stock)["env"] == {"A": "{{ é }} 😀"}
    files = snapshot(ours)
    del files[f"{MANAGED}/manifest.json"]
    assert snapshot(stock) | {SETTINGS: None} == files | {SETTINGS: None}
    cli("status", stock, "--check")


def test_update_brings_new_rules_and_loses_nothing(cli, empty, template, release):
    write(empty, "web/package.json", "{}")
    cli("init", empty, "--defaults", "--template", template, "--timeout", "guard=40")
    settings = settings_of(empty)
    settings["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = 1
    settings["hooks"]["PreToolUse"][0]["hooks"].append({"type": "command", "command": "mine"})
    write(empty, SETTINGS, json.dumps({"model": "é", **settings}, indent=2))
    write(empty, ".claude/hooks.lock.json", '{"policy": {"paths": {"allow": ["ci/.env"]}}}')
    (empty / ".claude/hooks.toml").unlink()
    edit(empty / RULES, "LIMIT = 1", "LIMIT = 9")
    commit(empty)
    release()

    copier("update", "-d", "profile=strict", cwd=empty)

    assert set(handlers_of(empty)) == {"guard", "mine", "new-log", "gate"}
    assert handlers_of(empty)["guard"]["timeout"] == 40
    assert settings_of(empty)["model"] == "é"
    assert "Read(!/ci/.env)" in settings_of(empty)["permissions"]["deny"]
    assert "LIMIT = 9" in (empty / RULES).read_text()
    assert refuses(empty, "two")
    assert not (empty / MANAGED / "old_log.py").exists()
    assert not (empty / ".claude/hooks.toml").exists()

    stale = fire(empty / "web", "old-log")
    assert (stale.returncode, stale.stderr) == (0, "")
    [status] = json.loads(cli("status", empty, "--json", "--check", code=1).out)
    assert (status["version"], status["profile"]) == ("2.0", "strict")
    assert (status["edited_files"], status["missing_files"]) == ([RULES_MODULE], [])
    assert (status["stale_packages"], status["tampered_handlers"]) == (["web"], [])

    cli("update", empty)
    assert set(handlers_of(empty / "web")) == {"guard", "new-log", "gate"}
    assert "LIMIT = 9" in (empty / RULES).read_text()


def test_another_templates_repo_and_a_deleted_script(cli, empty, template, release, tmp_path):
    other = write(tmp_path, "not-claude-hooks/copier.yml", "name: x").parent
    write(other, "{{ _copier_conf.answers_file }}.jinja", "{{ _copier_answers | to_nice_yaml }}")
    write(other, SETTINGS, '{"model": "theirs"}')
    copier("copy", other, empty)
    foreign = (empty / ANSWERS).read_bytes()
    said = cli("init", empty, "--defaults", "--template", template).out
    assert "copier update -a .copier-answers.claude-hooks.yml" in said
    (empty / MANAGED / "guard.py").unlink()
    commit(empty)
    release()
    copier("update", "-a", ".copier-answers.claude-hooks.yml", cwd=empty)
    assert (empty / ANSWERS).read_bytes() == foreign
    assert settings_of(empty)["model"] == "theirs"
    assert fire(empty, "guard").returncode == 2
    cli("update", empty)
    assert not refuses(empty, "harmless")


def test_a_bare_repo_on_this_machine_can_be_followed(cli, empty, template, release, tmp_path):
    bare = tmp_path / "team hooks.git"
    git(template, "clone", "-q", "--bare", ".", bare)
    cli("init", empty, "--defaults", "--template", bare)
    git(release(), "push", "-q", bare, "main")
    copier("update", cwd=commit(empty))
    assert refuses(empty, "two")
    cli("status", empty, "--check")


def test_the_bundle_serves_a_change_of_profile(cli, empty, template, install):
    install(template)
    cli("init", empty, "--defaults")
    shutil.rmtree(template / ".git")
    copier("update", "-d", "profile=minimal", cwd=commit(empty))
    assert set(handlers_of(empty)) == {"guard"}
    cli("status", empty, "--check")


@pytest.mark.parametrize("text", ['{"a": 1e3}', '{"hooks": {"PreToolUse": {}}}', '{\n\t"a": 1\n}'])
def test_settings_it_cannot_merge_stop_it_before_any_write(template, empty, text):
    write(empty, SETTINGS, text)
    before = snapshot(empty)
    copier("copy", "--overwrite", template, empty, code=1)
    assert snapshot(empty) == before


def test_the_text_of_the_settings_can_be_passed_in(template, empty):
    text = '{\n\t"a": 1e3\n}'
    write(empty, SETTINGS, text)
    copier("copy", "--overwrite", "-d", f"settings_json={text}", template, empty)
    assert settings_of(empty)["a"] == 1000
    assert "settings_json" not in answers_of(empty)


@pytest.mark.tools
def test_the_real_guard_fails_closed_on_markers_and_names_the_file(cli, empty, tmp_path):
    template = copy_template(tmp_path / "real")
    git(template, "init", "-q")
    cli("init", empty, "--defaults", "--profile", "minimal", "--template", commit(template))
    name = "hookkit/hooks/guard/rules/files.py"
    edit(empty / RULES, f"#### {name}\n", f"#### {name}\n# ours\n")
    write(template, f"templates/{name}", "# new\n" + (template / "templates" / name).read_text())
    commit(template)
    copier("update", cwd=commit(empty))
    payload = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "cwd": str(empty)}
    refusal = fire(
        empty, "guard", json.dumps(payload | {"tool_input": {"command": "rm -rf build"}})
    )
    assert refusal.returncode == 2
    assert name in refusal.stderr
    assert name in cli("status", empty, "--check", code=1).out
    cli("update", empty, "--overwrite")
    (empty / MANAGED / "guard.py").unlink()
    refusal = fire(empty, "guard", json.dumps(payload | {"tool_input": {"command": "ls"}}))
    assert refusal.returncode == 2
    assert "claude-hooks update" in refusal.stderr
