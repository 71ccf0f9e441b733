"""What doctor says Claude Code does, and that its repairs work, under the real client."""

import json
import shutil
from types import SimpleNamespace

import pytest

from scaffold.client.script import bash
from tests.support import run_cli

GUARD = "#!/bin/sh\ngrep -q canary || exit 0\necho 'Blocked' >&2\nexit 2\n"


@pytest.mark.parametrize(
    ("event", "matcher", "fields"),
    [
        ("preToolUse", "Bash", {}),
        ("PreToolUse", "bash", {}),
        ("PreToolUse", "Bash(touch *)", {}),
        ("PreToolUse", ["Bash"], {}),
        ("PreToolUse", "Bash", {"timeout": "10"}),
        ("PreToolUse", "Bash", {"async": True}),
    ],
    ids=str,
)
def test_a_guard_that_doctor_rejects_is_dead_until_it_is_fixed(
    play, tmp_path, event, matcher, fields
):
    place = SimpleNamespace(project=tmp_path / "my project", home=tmp_path / "home")
    place.home.mkdir()
    (place.project / ".claude").mkdir(parents=True)
    (place.project / "guard.sh").write_text(GUARD)
    handler = {"type": "command", "command": "sh guard.sh", **fields}
    settings = {"hooks": {event: [{"matcher": matcher, "hooks": [handler]}]}}
    (place.project / ".claude/settings.json").write_text(json.dumps(settings))
    (tmp_path / "bin").mkdir()  # with no client in it for doctor to ask its version
    (tmp_path / "bin/sh").symlink_to("/bin/sh")
    (tmp_path / "bin/grep").symlink_to(shutil.which("grep"))
    env = {"HOME": str(place.home), "PATH": str(tmp_path / "bin")}

    assert run_cli("doctor", place.project, env=env).returncode == 1
    assert not play(place, bash("touch canary")).results[0].is_error
    assert run_cli("doctor", "--fix", "--strict", place.project, env=env).returncode == 0
    assert play(place, bash("touch canary")).results[0].is_error
