import sys

import pytest

from scaffold import HOOK_SOURCES
from scaffold.errors import UserError
from scaffold.template.catalogue import Catalogue
from scaffold.verify.canary import FILE_NAME, read_canaries
from scaffold.verify.settings_copy import harmless_copy
from tests.support import run_cli


@pytest.mark.parametrize("hook", Catalogue().hooks)
def test_every_hook_has_a_canary_that_expects_something_or_says_why_not(hook):
    folder = HOOK_SOURCES / hook.replace("-", "_")
    assert (folder / FILE_NAME).exists()
    assert all(c.cannot or c.blocks or c.tells or c.writes for c in read_canaries(folder))


def test_canaries_are_not_rendered(rendered):
    assert not list(rendered().rglob(FILE_NAME))


def test_it_says_plainly_when_there_is_no_client(rendered, tmp_path):
    done = run_cli("verify", rendered("minimal"), env={"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert "there is no `claude` on PATH" in done.stderr
    named = run_cli("verify", "--claude", tmp_path / "claude", rendered("minimal"))
    assert "is not an executable" in named.stderr


def test_a_program_that_is_not_the_client_proves_nothing(rendered):
    done = run_cli("verify", "--claude", sys.executable, rendered("minimal"))
    assert done.returncode == 1
    assert "Even with no hooks" in done.stderr


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("- [", "not valid YAML"),
        ("does: x", "a list of canaries"),
        ("- step: []", "Did you mean `steps`?"),
        ("- allow: Bash", "must be a list"),
        ("- files: {../x: y}", "inside the project"),
        ("- steps: [{Bash: ls}]", "each step"),
    ],
)
def test_a_faulty_canary_file_is_explained(tmp_path, text, complaint):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(UserError) as raised:
        read_canaries(tmp_path)
    assert complaint in str(raised.value)


def test_no_program_or_key_survives_in_a_copy_of_odd_settings():
    handler = {"type": "command", "command": "THEIRS"}
    settings = {
        "apiKeyHelper": ["THEIRS"],
        "statusLine": handler,
        "futureHelper": "THEIRS",
        "env": {"ANTHROPIC_API_KEY": "THEIRS"},
        "hooks": {
            "PreToolUse": [{"matcher": ["Bash"], "hooks": [handler]}, "THEIRS"],
            "Stop": [{"hooks": [handler]}, handler],
            "SessionStart": {"hooks": [handler]},
        },
    }
    assert "THEIRS" not in str(harmless_copy(settings, lambda entry: "guard" in entry.hooks))
