import json
import shutil

import pytest

from scaffold.template.partials import macros
from tests.install.toy import (
    MANAGED,
    PROJECT,
    RULES,
    SETTINGS,
    answers_of,
    edit,
    handlers_of,
    refuses,
    settings_of,
    snapshot,
    write,
)
from tests.support import git

THEIRS = '{\n    "hooks": {},\n    "permissions": {"deny": ["Read(.env)", "Bash(x)"]}\n}'


@pytest.mark.parametrize("theirs", [None, "{}", THEIRS])
def test_the_repo_is_again_as_it_was(cli, empty, template, release, theirs):
    write(empty, "web/package.json", "{}")
    for folder in (empty, empty / "web") if theirs else ():
        write(folder, SETTINGS, theirs)
    before = snapshot(empty)
    cli("init", empty, "--defaults", "--template", template, "--workflow")
    release()
    cli("update", empty)
    assert refuses(empty, "two")
    shutil.rmtree(empty / ".claude/logs", ignore_errors=True)
    cli("uninstall", empty, "--yes")
    assert snapshot(empty) == before


def test_it_asks_first(cli, repo):
    assert "--yes" in cli("uninstall", repo, code=1).err
    assert git(repo, "status", "--porcelain") == ""


def test_their_policy_files_and_edits_stay(cli, repo):
    kept = [write(repo, name, "# mine") for name in (".claude/hooks.toml", f"{MANAGED}/x.py")]
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    assert RULES in cli("uninstall", repo, "--yes").err
    assert all(path.exists() for path in kept)
    assert "LIMIT = 9" in (repo / ".claude/hooks-backup/hookkit/hooks/guard/rules.py.1").read_text()


def test_their_own_hooks_keep_the_runtime(cli, repo, template, release):
    settings = settings_of(repo)
    handler = {"type": "command", "command": macros("command").hook_command("mine", "block", True)}
    settings["hooks"]["PreToolUse"][0]["hooks"].append(handler)
    write(repo, SETTINGS, json.dumps(settings))
    assert "mine" in cli("uninstall", repo, "--yes").err
    assert handlers_of(repo) == {"mine": handler}
    left = {path.name for path in (repo / MANAGED).iterdir()}
    assert left - {".gitattributes", ".ignore", "manifest.json"} == {
        "launch.sh",
        "hookkit.py",
        "hookkit.txt",
    }
    edit(
        template / PROJECT / MANAGED / "launch.sh",
        "# shellcheck shell",
        "# New\n# shellcheck shell",
    )
    release()
    cli("init", repo, "--defaults", "--template", template)
    assert set(handlers_of(repo)) == {"mine", "guard", "new-log"}


def test_an_allowed_path_lifts_our_rules_until_it_is_taken_back(cli, empty, template, release):
    write(empty, "web/package.json", "{}")
    cli("init", empty, "--defaults", "--template", template)
    write(empty, ".claude/hooks.toml", '[paths]\nallow = ["web/.env"]\n')
    cli("sync", empty)
    release()
    cli("update", empty)
    assert settings_of(empty)["permissions"]["deny"][-1] == "Read(!/web/.env)"
    assert settings_of(empty / "web")["permissions"]["deny"][-1] == "Read(!/.env)"
    assert answers_of(empty)["_deny_rules"] == settings_of(empty)["permissions"]["deny"]
    write(empty, ".claude/hooks.toml", "")
    cli("sync", empty)
    assert settings_of(empty / "web")["permissions"]["deny"] == macros("deny_rules").BASE_RULES
    cli("status", empty, "--check")
