"""Whatever git does to the tree between calls, a session stays guarded and can work."""

import json
import random
import shutil
import subprocess
from contextlib import suppress

import pytest

from hookkit.agents.claude.registration import registrations
from hookkit.loader import MANAGED

SETTINGS = ".claude/settings.json"
CONFLICTING = (SETTINGS, f"{MANAGED}/hookkit.txt", f"{MANAGED}/launch.sh", ".claude/hooks.toml")
BRANCHES = ("old", "main", "left", "right")
OPERATIONS = [
    *(f"{verb} {branch}" for verb in ("switch", "merge", "rebase") for branch in BRANCHES),
    *("switch -f old", "switch -f left", "merge --abort", "rebase --abort", "reset --hard"),
    *("stash -u", "stash -a", "stash pop", "clean -fd", "clean -fdx", "rm -r --cached .claude"),
    *("worktree add --detach .claude/worktrees/w old", "worktree remove -f .claude/worktrees/w"),
]


class Session:
    """Holds the handlers as the client does: a changed file replaces them, unless one objects."""

    def __init__(self, sandbox):
        self.sandbox, self.notices = sandbox, []
        self.seen = self.read()
        self.settings = json.loads(self.seen)
        self.fire("SessionStart", source="startup")

    def read(self):
        path = self.sandbox.project / SETTINGS
        return path.read_bytes() if path.exists() else b""

    def fire(self, event, **fields):
        payload = json.dumps(self.sandbox.payload(event, **fields)).encode()
        handlers = [entry for entry in registrations(self.settings) if entry.event == event]
        answers = [self.sandbox.run(entry.command, payload) for entry in handlers]
        self.notices += [answer.notice for answer in answers if answer.notice]
        return answers

    def reload(self):
        if self.seen != (now := self.read()):
            self.seen = now
            answers = self.fire("ConfigChange", source="project_settings")
            if all(answer.decision == "pass" for answer in answers):
                self.settings = {}
                with suppress(ValueError):
                    self.settings = json.loads(now)

    def rule_against(self, command):
        [answer] = self.fire("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return "" if answer.decision == "pass" else answer.reason.partition(":")[0]


def with_branches(sandbox):
    sandbox.git("init", "-q", "-b", "old")
    sandbox.git("commit", "--allow-empty", "-m", "before the hooks")
    sandbox.git("switch", "-c", "main")
    sandbox.write(".claude/hooks.toml", "")
    sandbox.commit_all()
    for branch in ("left", "right"):
        sandbox.git("switch", "-c", branch, "main")
        for name in CONFLICTING:
            text = (sandbox.project / name).read_text()
            start = f'{{"model": "{branch}",' if name == SETTINGS else f"# {branch}\n"
            sandbox.write(name, start + text.removeprefix("{"))
        sandbox.commit_all()
    return sandbox


@pytest.mark.parametrize("seed", range(6))
def test_a_session_stays_guarded_and_is_never_locked_out(make_sandbox, seed):
    sandbox = with_branches(make_sandbox("minimal"))
    session, chance, done = Session(sandbox), random.Random(seed), []
    for operation in chance.choices(OPERATIONS, k=16):
        done.append(operation)
        with suppress(subprocess.CalledProcessError):
            sandbox.git(*operation.split())
        before = sandbox.git("status", "-s")
        if chance.random() < 0.7:  # or the next call comes before the client has noticed
            session.reload()
        assert session.rule_against("cat .env") == "Stopped by rule secrets.read", done
        assert session.rule_against("git status") == "", done
        assert sandbox.git("status", "-s") == before, done


def test_the_first_release_gets_its_own_handlers_and_locks_nobody_out(make_sandbox):
    sandbox = make_sandbox("minimal")
    session = Session(sandbox)
    shutil.rmtree(sandbox.project / MANAGED)
    sandbox.write(f"{MANAGED}/launch.sh", "exit 2  # it cannot start a group of hooks\n")
    command = f'set -- guard block "$CLAUDE_PROJECT_DIR/{MANAGED}/launch.sh"; . "$3"'
    theirs = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}}
    sandbox.write(SETTINGS, json.dumps(theirs))
    assert session.rule_against("git status") == ""
    assert session.rule_against("cat .env") == "Stopped by rule secrets.read"
    session.reload()
    assert session.settings == theirs


def test_bytecode_from_a_visit_to_the_first_release_is_cleared_away(make_sandbox):
    sandbox = make_sandbox("minimal")
    sandbox.commit_all()
    sandbox.write(f"{MANAGED}/guard/__pycache__/hook.cpython-311.pyc", "")
    Session(sandbox)
    assert sandbox.git("status", "-s") == ""


def test_a_handler_that_was_gone_from_the_start_holds_no_edit_back(make_sandbox):
    sandbox = make_sandbox()
    sandbox.edit_settings(lambda settings: settings["hooks"].pop("Stop"))
    session = Session(sandbox)
    sandbox.edit_settings(lambda settings: settings.update(model="other"))
    session.reload()
    assert (session.settings["model"], session.notices) == ("other", [])
