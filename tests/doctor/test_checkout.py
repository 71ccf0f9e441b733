import json
import shutil

import pytest

from hookkit.agents.claude import settings_schema
from hookkit.loader import MANAGED
from scaffold.doctor.diagnosis import diagnose
from scaffold.settings.contract import contract
from scaffold.settings.file import SettingsFile
from scaffold.settings.validity import invalid_values
from tests.support import run_cli


def test_a_worktree_whose_branch_lacks_the_hooks_is_an_error(make_sandbox):
    sandbox = make_sandbox("minimal")
    sandbox.git("init", "-q")
    sandbox.git("commit", "--allow-empty", "-m", "before the hooks")
    sandbox.git("worktree", "add", "../old")
    sandbox.commit_all()
    finished = run_cli("doctor", sandbox.home / "old")
    assert finished.returncode == 1
    assert "unguarded-worktree" in finished.stdout


def test_it_says_when_the_last_good_copy_serves(make_sandbox, monkeypatch):
    def says_so():
        return "last-good-copy" in [found.id for found in diagnose(sandbox.project).findings]

    sandbox = make_sandbox("minimal")
    monkeypatch.setenv("XDG_CACHE_HOME", str(sandbox.home / ".cache"))
    sandbox.fire("guard", "PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert not says_so()
    shutil.rmtree(sandbox.project / MANAGED)
    assert says_so()


@pytest.mark.parametrize("value", [None, True, 0, 5, "", "block", "plan", [], ["a"], [1], {}])
def test_the_hooks_and_doctor_agree_on_what_drops_a_file(tmp_path, value):
    handler = {"type": "command", "command": "true"}
    groups = [value, {"hooks": value}, {"hooks": [value]}, {"hooks": [], "matcher": value}]
    groups += [{"hooks": [handler | {name: value}]} for name in contract().handler_fields]
    samples = [{"hooks": {event: [group]}} for group in groups for event in ("PreToolUse", "Stop")]
    for name in contract().settings_fields:
        outer, _, key = name.rpartition(".")
        samples.append({outer: {key: value}} if outer else {key: value})
    for settings in samples:
        (path := tmp_path / "settings.json").write_text(json.dumps(settings))
        drops = any(fault.drops_the_file for fault in invalid_values(SettingsFile.load(path)))
        # The hooks know these two fields more closely.
        drops |= settings in ({"statusLine": {}}, {"cleanupPeriodDays": 0})
        assert any(settings_schema.rejected_fields(settings)) == drops, settings
