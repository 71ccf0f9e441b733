"""hooks.toml, through the installed commands and the registered guard."""

import json
import shutil

import pytest

from hookkit.testing import Sandbox
from tests.support import find_python, run_cli

POLICY = ".claude/hooks.toml"
LOCK = ".claude/hooks.lock.json"
OWN_RULE = """
[[own-rules]]
id = "no-deploy"
program = "make"
args = ["deploy*"]
unless = ["-n"]
reason = "Only CI deploys."
instead = "make -n deploy"
stops = ["make deploy", "cd ops && make -j2 build deploy-prod"]
passes = ["make test"]
"""


@pytest.fixture
def repo(rendered, tmp_path):
    sandbox = Sandbox(rendered(), tmp_path)
    shutil.copy(rendered() / ".copier-answers.yml", sandbox.project)
    return sandbox


def guard(repo, command):
    return repo.fire("guard", "PreToolUse", tool_name="Bash", tool_input={"command": command})


def cli(repo, *args, cwd=""):
    return run_cli(*args, cwd=repo.project / cwd, env={"HOME": str(repo.home)})


@pytest.mark.parametrize("key", ['"git.force-push"', "git.force-push"])
@pytest.mark.parametrize(("setting", "decision"), [("off", "pass"), ("ask", "ask")])
def test_an_edit_applies_at_once(repo, key, setting, decision):
    repo.write(POLICY, f'[rules]\n{key} = "{setting}"\n')
    assert [guard(repo, "git push -f").decision for _ in range(2)] == [decision] * 2


def test_one_rule_of_a_stricter_profile_can_be_turned_on(repo):
    repo.write(POLICY, '[rules]\n"security.publish" = "deny"\n')
    assert guard(repo, "npm publish").decision == "deny"
    assert guard(repo, "sudo ls").silent


def test_an_invalid_edit_leaves_the_lock_in_force_and_says_why_once(repo):
    repo.write(POLICY, OWN_RULE)
    assert cli(repo, "sync").returncode == 0
    repo.write(POLICY, OWN_RULE + "oops\n")
    first, second = guard(repo, "make deploy"), guard(repo, "ls")
    assert "team.no-deploy" in first.reason
    assert "line 11" in first.notice
    assert second.silent


def test_python_without_tomllib_follows_the_file(repo):
    repo.env["CLAUDE_HOOKS_PYTHON"] = find_python("3.9")
    repo.write(POLICY, OWN_RULE)
    stale = guard(repo, "make deploy")
    assert (stale.decision, stale.notice) == ("deny", "")
    cli(repo, "sync")
    repo.write(POLICY, "\ufeff" + OWN_RULE.replace("\n", "\r\n"))
    synced = guard(repo, "make deploy")
    assert (synced.decision, synced.notice) == ("deny", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n[rules]\n"git.force-psh" = "ask"', ":3: unknown rule `git.force-psh`. Did you mean"),
        ('[rules]\n"git.clean" = "allow"', ':2: `git.clean` must be "deny", "ask" or "off"'),
        ('[paths]\n\nalow = ["a"]', ":3: unknown key `alow`. Did you mean `allow`?"),
        ('[paths]\nallow = "a"', ":2: `allow` must be an array"),
        ("[path]", ":1: unknown table `path`. Did you mean `paths`?"),
        ("[paths", "is not valid TOML"),
        (OWN_RULE + OWN_RULE, ":13: there is already a rule"),
        (OWN_RULE.replace("reason", "reson"), ":7: unknown key `reson`"),
        (OWN_RULE.replace('"make deploy",', '"make ship",'), ":9: team.no-deploy does not stop"),
        (OWN_RULE.replace("make test", "make deploy2"), ":10: team.no-deploy stops"),
        (OWN_RULE.replace("make -n deploy", "git push -f"), ":8: git.force-push stops"),
    ],
)
def test_sync_names_the_line_and_writes_nothing(repo, text, message):
    repo.write(POLICY, text)
    done = cli(repo, "sync")
    assert (done.returncode, (repo.project / LOCK).exists()) == (1, False)
    assert message in done.stderr


def test_allow_lifts_the_guard_and_the_deny_rules_for_that_path_only(repo):
    assert cli(repo, "allow", ".env.test", cwd="src").returncode == 0
    assert guard(repo, "cat src/.env.test").silent
    assert guard(repo, "cat .env.test").decision == "deny"
    assert "Read(!/src/.env.test)" in (repo.project / ".claude/settings.json").read_text()
    cli(repo, "allow", "--remove", "src/.env.test")
    assert guard(repo, "cat src/.env.test").decision == "deny"


def test_allow_stores_a_path_in_home_for_that_person_alone(repo):
    cli(repo, "allow", repo.home / "scratch")
    assert '"~/scratch"' in (repo.project / ".claude/hooks.local.toml").read_text()
    assert not (repo.project / LOCK).exists()
    assert guard(repo, "rm -rf ~/scratch/run").silent
    assert guard(repo, "rm -rf ~/scratch/../other").decision == "deny"


def test_protect_keeps_comments_line_ends_and_bom(repo):
    before = '\ufeff# Café rules\r\n[paths]\r\nprotect = [\r\n  "a", # why\r\n]\r\n'
    path = repo.write(POLICY, before)
    cli(repo, "protect", "config/production/*")
    assert path.read_bytes().decode() == before.replace(
        "why\r\n", 'why\r\n  "config/production/*",\r\n'
    )
    assert "Nothing changed" in cli(repo, "protect", "config/production/*").stdout
    write = {"file_path": str(repo.project / "config/production/db/app.yml"), "content": ""}
    answer = repo.fire("guard", "PreToolUse", tool_name="Write", tool_input=write)
    assert "paths.protected" in answer.reason


def test_the_team_can_name_more_secret_files(repo):
    repo.write(POLICY, '[paths]\nsecret = ["*.tfvars"]\n')
    repo.write("ops/prod.tfvars", "password = 1\n")
    assert guard(repo, "cat ops/prod.tfvars").decision == "deny"
    assert guard(repo, "grep -r password ops").decision == "deny"


def test_explain_shows_the_reading_the_rule_and_the_way_to_override(repo):
    command = "cd src && sudo rm -rf ../../other"
    text = cli(repo, "explain", command).stdout
    assert f"delete {repo.home}/other" in text
    assert "deny, by rule files.delete-outside" in text
    assert "claude-hooks allow" in text
    explanation = json.loads(cli(repo, "explain", "--json", command).stdout)
    assert [each["argv"][0] for each in explanation["commands"]] == ["cd", "sudo", "rm"]


def test_explain_needs_no_init_and_runs_nothing(tmp_path):
    done = run_cli("explain", "touch \x1b[31mcanary", cwd=tmp_path)
    assert "standard: pass" in done.stdout
    assert "\x1b" not in done.stdout
    assert not list(tmp_path.iterdir())


def test_a_refusal_does_not_repeat_a_secret(repo):
    reason = guard(repo, "echo API_TOKEN=made-up-value >> .env").reason
    assert "secrets.write" in reason
    assert "made-up-value" not in reason


def test_a_crash_denies_with_a_reason(repo):
    joined = repo.project / ".claude/hooks/managed/hookkit.txt"
    header = "#### hookkit/hooks/guard/deletion.py\n"
    before, source = joined.read_text("utf-8").split(header)
    start, body = source.split("    if effect.command.remote:\n", 1)
    broken = f"{before}{header}{start}    if 1 / 0:\n{body}"
    repo.write(".claude/hooks/managed/hookkit.txt", broken)
    answer = guard(repo, "rm -rf build")
    assert (answer.decision, answer.code) == ("deny", 2)
    assert f"deletion.py:{len(start.splitlines()) + 1}" in answer.reason


def test_a_damaged_cache_is_made_again(repo):
    repo.write(POLICY, OWN_RULE)
    guard(repo, "ls")
    [cache] = repo.home.parent.rglob("*.policy")
    cache.write_bytes(cache.read_bytes()[:40])
    assert [guard(repo, each).decision for each in ("ls", "make deploy")] == ["pass", "deny"]
