"""The hooks of `init --user` and `init --managed`, under the real client."""

import json
import shlex
import subprocess
import sys

from scaffold.client.script import bash
from tests.everywhere import Person, tree
from tests.support import CLI, unavailable

# Harmless if it runs, and the guard refuses it.
CANARY = bash("cat deploy/id_rsa; touch ran")
LOOSE = '[rules]\n"secrets.read" = "off"\n[paths]\nallow = ["id_rsa"]\n'


def refusals(run):
    responses = [event for event in run.events if event.get("subtype") == "hook_response"]
    return sum("Stopped by rule" in event["output"] for event in responses)


def test_a_repo_with_no_set_up_is_guarded_and_left_alone(play, user_install, tmp_path):
    person = Person(tmp_path, user_install)
    person.write(".claude/hooks.toml", LOOSE)
    person.write("src/deploy/id_rsa", "canary\n")
    before = tree(person.project)
    run = play(person, CANARY, bash("ls"), cwd=person.project / "src")
    assert refusals(run) == 1
    assert [result.is_error for result in run.results] == [True, False]
    assert tree(person.project) == before


def test_with_a_repos_own_set_up_the_guard_runs_once(play, user_install, tmp_path):
    person = Person(tmp_path, user_install)
    person.write("deploy/id_rsa", "canary\n")
    person.cli("init", person.project, "--defaults")
    assert refusals(play(person, CANARY)) == 1
    assert refusals(play(person, CANARY, args=["--setting-sources", "user"])) == 1
    assert not (person.project / "ran").exists()


def test_verify_proves_the_users_hooks(claude, user_install, tmp_path):
    person = Person(tmp_path, user_install)
    hooks = ("--hook", "guard", "--hook", "heartbeat")
    outcome = json.loads(
        person.cli("verify", "--user", "--claude", claude, *hooks, "--json").stdout
    )
    assert [hook["status"] for hook in outcome["hooks"]] == ["blocked as expected", "fired"]


def test_managed_hooks_cannot_be_lifted(claude, play, tmp_path):
    """Each command gets a mount namespace, in which /etc is a folder of links to the real one."""
    person = Person(tmp_path)
    etc, real = tmp_path / "etc", tmp_path / "real-etc"
    etc.mkdir()
    real.mkdir()
    mount = (
        f"mount --rbind /etc {shlex.quote(str(real))} && cd {shlex.quote(str(etc))} && "
        "for name in $(ls -A /etc); do [ $name = claude-code ] || [ -h $name ] || "
        "{ [ -h /etc/$name ] && cp -P /etc/$name . || ln -s "
        f"{shlex.quote(str(real))}/$name .; }}; done && "
        'mount --bind . /etc && cd "$OLDPWD" && exec "$@"'
    )
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if sys.platform != "linux" or subprocess.run([*inside, "true"], check=False).returncode:
        unavailable("unshare cannot make a mount namespace")

    def managed(*args):
        env = person.env | {"PATH": "/usr/bin:/bin:/usr/sbin:/sbin"}
        subprocess.run([*inside, CLI, *args, "--managed"], env=env, cwd=tmp_path, check=True)

    client = tmp_path / "claude"
    client.write_text(f'#!/bin/sh\nexec {shlex.join([*inside, str(claude)])} "$@"\n')
    client.chmod(0o755)
    managed("init", "--defaults", "--profile", "minimal")
    managed("status", "--check")
    assert (etc / "claude-code/managed-settings.json").is_file()

    person.write("deploy/id_rsa", "canary\n")
    person.write(".claude/hooks.toml", LOOSE)
    person.write(".claude/settings.json", '{"disableAllHooks": true}')
    person.settings.parent.mkdir()
    person.settings.write_text('{"disableAllHooks": true}')
    person.cli("trust", person.project)
    options = {"executable": client, "env": {"CLAUDE_HOOKS_SKIP": "guard"}}
    assert refusals(play(person, CANARY, **options)) == 1
    assert not (person.project / "ran").exists()

    managed("uninstall", "--yes")
    assert refusals(play(person, CANARY, **options)) == 0
    assert (person.project / "ran").exists()
