import itertools
import os
import shutil
import signal
import subprocess

import pytest

from hookkit.agents.claude.registration import Registration
from tests.install.toy import RULES, SETTINGS, edit, settings_of, snapshot, write
from tests.support import CLI


def killed_at(step, job):
    """Runs `job` in a fork, which gets SIGKILL just before its nth rename or deletion."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == signal.SIGKILL
    steps = itertools.count()

    def counted(call):
        def wrapper(path, *args, **kwargs):
            if "victim" in str(path) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return call(path, *args, **kwargs)

        return wrapper

    os.replace, os.unlink = counted(os.replace), counted(os.unlink)
    try:
        job()
    finally:
        os._exit(0)


@pytest.mark.parametrize(("command", "stride"), [(["update"], 1), (["uninstall", "--yes"], 3)])
def test_a_rerun_completes_a_run_killed_at_any_write(cli, repo, release, tmp_path, command, stride):
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    edit(repo / SETTINGS, '"permissions"', '"model": "theirs", "permissions"')
    release()
    finished = shutil.copytree(repo, tmp_path / "finished")
    cli(*command, finished)
    for step in itertools.count(0, stride):
        victim = shutil.copytree(repo, tmp_path / f"victim-{step}")
        if not killed_at(step, lambda: cli(*command, victim)):  # noqa: B023
            break
        for groups in settings_of(victim).get("hooks", {}).values():
            hook = Registration("", None, groups[0]["hooks"][0]).hooks[0].replace("-", "_")
            assert (victim / f".claude/hooks/managed/{hook}.py").exists()
        cli(*command, victim)
        assert snapshot(victim) == snapshot(finished)
    assert step > 5


def test_a_killed_init_is_reported_and_completed(cli, template, tmp_path):
    victim = tmp_path / "victim"
    init = ["init", victim, "--defaults", "--template", template]
    assert killed_at(4, lambda: cli(*init))
    assert "interrupted" in cli("status", victim, "--check", code=1).out
    write(victim, ".claude/hooks.toml", "# written since\n")
    before = snapshot(victim)
    for command in (init, ["update", victim], ["uninstall", victim]):
        assert "interrupted" in cli(*command, "--dry-run", code=1).err
    assert snapshot(victim) == before
    cli(*init)
    cli("status", victim, "--check")
    assert (victim / ".claude/hooks.toml").read_text() == "# written since\n"


def test_runs_at_the_same_time_all_take_effect(cli, repo, release, tmp_path):
    release()
    in_turn = shutil.copytree(repo, tmp_path / "in turn")
    commands = [["update"], ["update"], ["enable", "bell", "-C"]]
    runs = [subprocess.Popen([CLI, *command, repo]) for command in commands]
    assert [run.wait() for run in runs] == [0, 0, 0]
    for command in commands:
        cli(*command, in_turn)
    assert settings_of(repo) == settings_of(in_turn)  # the order of its events may differ
    assert snapshot(repo) | {SETTINGS: None} == snapshot(in_turn) | {SETTINGS: None}
