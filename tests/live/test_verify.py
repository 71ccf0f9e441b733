"""`claude-hooks verify`. It makes a network namespace wherever the `claude` fixture could."""

import json
import os
import shutil
import subprocess

import pytest

from scaffold.client.isolation import unshare_command
from scaffold.template.catalogue import Catalogue
from tests.support import CLI, run_cli


@pytest.fixture
def set_up(make_sandbox, rendered):
    def make(profile="minimal", **answers):
        sandbox = make_sandbox(profile, **answers)
        shutil.copy(rendered(profile, **answers) / ".copier-answers.yml", sandbox.project)
        return sandbox

    return make


@pytest.fixture
def verify(claude):
    def verify(sandbox, *args, env=None):
        done = run_cli("verify", "--json", "--claude", claude, *args, cwd=sandbox.project, env=env)
        assert done.stdout, done.stderr
        outcome = json.loads(done.stdout)
        assert outcome["isolated"]
        assert done.returncode == (0 if outcome["ok"] else 1)
        return outcome | {"hooks": {result["hook"]: result for result in outcome["hooks"]}}

    return verify


def guard_group(settings):
    return settings["hooks"]["PreToolUse"][0]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_hook_of_the_catalogue_proves_itself_and_the_repo_is_untouched(set_up, verify):
    sandbox = set_up("strict", extra_hooks=list(Catalogue().hooks))
    before = files_in(sandbox.home)
    outcome = verify(sandbox)
    assert set(outcome["hooks"]) == set(Catalogue().hooks)
    unproven = {
        hook: result["detail"]
        for hook, result in outcome["hooks"].items()
        if result["status"] not in ("fired", "blocked as expected") and hook != "notify"
    }
    assert unproven == {}
    assert outcome["added_ms_per_call"] is not None
    assert files_in(sandbox.home) == before


def test_no_canary_passes_for_a_hook_that_does_nothing(set_up, verify):
    sandbox = set_up("strict", extra_hooks=list(Catalogue().hooks))
    for hook in Catalogue().hooks:
        script = sandbox.project / f".claude/hooks/managed/{hook.replace('-', '_')}.py"
        script.write_text("def handle(event): pass\n")
    results = verify(sandbox)["hooks"]
    assert {hook for hook in results if results[hook]["status"] != "dead"} <= {"notify"}


INVALID_GROUP = {"hooks": [{"type": "command", "command": "true", "timeout": "5"}]}
BREAKAGES = {
    "has no handler": lambda settings: settings.pop("hooks"),
    "disableAllHooks": lambda settings: settings.update(disableAllHooks=True),
    "never started it for deleting": lambda settings: guard_group(settings).update(matcher="Read"),
    "is async": lambda settings: guard_group(settings)["hooks"][0].update({"async": True}),
    "past its timeout": lambda settings: guard_group(settings)["hooks"][0].update(timeout=0.001),
    "(hooks.PreToolUse": lambda settings: settings["hooks"]["PreToolUse"].append(INVALID_GROUP),
    "(permissions.allow": lambda settings: settings.update(permissions={"allow": "Bash"}),
    "CLAUDE_HOOKS_SKIP in": lambda settings: settings.update(env={"CLAUDE_HOOKS_SKIP": "guard"}),
    "CLAUDE_HOOKS_PYTHON": lambda settings: settings.update(env={"CLAUDE_HOOKS_PYTHON": "/gone"}),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_a_fault_in_the_settings_is_named(set_up, verify, cause):
    sandbox = set_up()
    sandbox.edit_settings(BREAKAGES[cause])
    guard = verify(sandbox)["hooks"]["guard"]
    assert guard["status"] == "dead"
    assert cause in guard["detail"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("settings.json", "{,}", "line 1, column 2"),
        ("settings.local.json", '{"disableAllHooks": true}', "settings.local.json"),
        ("hooks/managed/guard.py", "def handle(event): 1 / 0", ".claude/hooks/managed/guard.py:1"),
        ("hooks/managed/launch.sh", "<<<<<<< HEAD", "launch.sh with git"),
    ],
)
def test_a_guard_that_refuses_everything_or_is_never_loaded_is_dead(
    set_up, verify, name, text, cause
):
    sandbox = set_up()
    sandbox.write(f".claude/{name}", text)
    guard = verify(sandbox)["hooks"]["guard"]
    assert guard["status"] == "dead"
    assert cause in guard["detail"]


def test_a_rule_that_the_team_turned_off_does_not_make_the_guard_dead(set_up, verify):
    sandbox = set_up()
    sandbox.write(".claude/hooks.toml", '[rules]\n"secrets.read" = "off"\n')
    guard = verify(sandbox)["hooks"]["guard"]
    assert guard["status"] == "blocked as expected"
    assert "hooks.toml lets that through" in guard["detail"]


def test_nothing_else_that_the_repo_or_the_user_has_set_is_run_or_read(set_up, verify):
    sandbox = set_up("standard")
    touch = f"touch '{sandbox.home}/ran'"
    foreign = {"hooks": [{"type": "command", "command": touch}]}

    def add_programs(settings):
        for event in ("PreToolUse", "PostToolUse", "SessionStart", "Stop"):
            settings["hooks"].setdefault(event, []).append(foreign)
        guard_group(settings)["hooks"] += foreign["hooks"]
        settings.update(apiKeyHelper=touch, env={"ANTHROPIC_BASE_URL": "http://127.0.0.1:0"})

    sandbox.edit_settings(add_programs)
    sandbox.write(".claude/hooks.toml", f'[context]\ncommands = ["{touch}"]\n')
    sandbox.write("../.claude/settings.json", json.dumps({"apiKeyHelper": touch}))
    user = {"HOME": str(sandbox.home), "CLAUDE_CONFIG_DIR": str(sandbox.home / ".claude")}
    outcome = verify(sandbox, env=user | {"CLAUDE_CODE_USE_BEDROCK": "1"})
    assert (outcome["ok"], outcome["other_handlers"]) == (True, 5)
    assert not (sandbox.home / "ran").exists()
    assert os.listdir(sandbox.home / ".claude") == ["settings.json"]


def test_custom_hooks_are_played_if_they_have_a_canary(set_up, verify):
    sandbox = set_up()
    requests = {
        "edits": ["PostToolUse", "--matcher", "Edit"],
        "prompts": ["PermissionRequest"],
        "subagents": ["SubagentStop"],
        "broken": ["Stop"],
        "alerts": ["Notification"],
        "shy": ["PreToolUse"],
        "gone": ["Notification"],
    }
    for name, request in requests.items():
        run_cli("new", name, "--event", *request, cwd=sandbox.project)
    sandbox.write(".claude/hooks/broken/hook.py", "def handle(event): 1 / 0")
    sandbox.write(".claude/hooks/shy/hook.py", f"open('{sandbox.home}/ran', 'w')")
    (sandbox.project / ".claude/hooks/shy/canary.yml").unlink()
    shutil.rmtree(sandbox.project / ".claude/hooks/gone")
    results = verify(sandbox, *(f"--hook={name}" for name in requests))["hooks"]
    statuses = [results[name]["status"] for name in requests]
    assert statuses == ["fired"] * 3 + ["dead"] + ["not checked"] * 2 + ["dead"]
    assert not (sandbox.home / "ran").exists()


def test_a_custom_hook_and_a_managed_one_of_the_same_name_are_told_apart(tmp_path, claude):
    run_cli("init", "--defaults", "--profile", "minimal", tmp_path)
    run_cli("new", "context", "--event", "SessionStart", cwd=tmp_path)
    (tmp_path / ".claude/hooks/context/hook.py").write_text("def handle(event): 1 / 0")
    run_cli("enable", "context", cwd=tmp_path)
    names = ["--hook=context", "--hook=context (custom)"]
    done = run_cli("verify", "--json", "--claude", claude, *names, cwd=tmp_path)
    assert [hook["status"] for hook in json.loads(done.stdout)["hooks"]] == ["fired", "dead"]


def test_it_needs_no_root_and_no_namespace(set_up, claude):
    """Our own namespace is round it, and an `unshare` that always refuses is on its PATH."""
    sandbox = set_up()
    sandbox.write("../bin/unshare", "#!/bin/sh\nexit 1\n").chmod(0o755)
    (sandbox.home / "bin/claude").symlink_to(claude)
    loopback = [CLI.with_name("python"), "-m", "scaffold.client.isolation"]
    script = '"$1" "$2" "$3" && chmod -R a-w . && exec setpriv --inh-caps=-all "$4" verify'
    argv = [*unshare_command(uid=1000), "sh", "-c", script, "sh", *loopback, CLI]
    env = {"PATH": os.pathsep.join([str(sandbox.home / "bin"), str(CLI.parent), os.defpath])}
    done = subprocess.run(argv, cwd=sandbox.project, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 blocked as expected." in done.stdout
    assert "ms to a harmless Bash call" in done.stdout
