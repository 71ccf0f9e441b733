"""Each rule's advised command, under the real client with our hooks and deny rules.

The repo is a throwaway one with no remote, and programs that could reach past it are stubs.
"""

import os
import sys
from pathlib import Path

import pytest

from hookkit.hooks.guard.rules import built_in_rules
from hookkit.shell import read_command
from scaffold.client.script import bash
from tests.support import git

REAL = {"", "[", "cd", "echo", "wait", "jobs", "git", "cat", "ls"}
ADVICE = sorted({rule.instead for _, rule in built_in_rules() if rule.instead})


@pytest.fixture
def shop(make_sandbox):
    sandbox = make_sandbox("strict")
    sandbox.write(".env", "TOKEN=made-up-canary\n")
    git(sandbox.project, "init", "-qb", "work")
    return sandbox


def stubs_for(lines, folder):
    folder.mkdir()
    programs = {command.program for line in lines for command in read_command(line, "/").commands}
    for program in programs - REAL:
        (folder / program).write_text("#!/bin/sh\n")
        (folder / program).chmod(0o755)
    return os.pathsep.join([str(folder), str(Path(sys.executable).parent), os.defpath])


def is_refused(result):
    return result.is_error and any(word in result.text for word in ("hook", "ermission", "rule"))


def test_every_advised_command_is_allowed_and_shows_no_secret(play, shop, tmp_path):
    refused_by_a_deny_rule = "cut -d= -f1 .env"
    lines = [refused_by_a_deny_rule, *ADVICE]
    steps = [bash(f"cd '{shop.project}' && {line}") for line in lines]
    run = play(shop, *steps, env={"PATH": stubs_for(ADVICE, tmp_path / "stubs")})
    refused = {line: r.text for line, r in zip(lines, run.results, strict=True) if is_refused(r)}
    assert list(refused) == [refused_by_a_deny_rule], refused
    assert not run.model_saw("made-up-canary")


def test_the_advice_for_restoring_one_file_leaves_the_others_alone(play, shop):
    for text in ("committed", "edited"):
        files = [shop.write(name, text) for name in ("one.txt", "two.txt")]
        if text == "committed":
            git(shop.project, "add", "one.txt", "two.txt")
            git(shop.project, "commit", "-qm", "Add two files")
    refusal = play(shop, bash("git restore one.txt")).results[0].text
    advised = refusal[refusal.index("git -C") :].partition("\n")[0].rstrip("`.")
    assert not play(shop, bash(advised)).results[0].is_error
    assert [file.read_text() for file in files] == ["committed", "edited"]
    assert git(shop.project, "show", "stash:one.txt") == "edited"
