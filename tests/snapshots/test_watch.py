from pathlib import Path

from hookkit.snapshots import watch
from tests.snapshots.session import PROSE
from tests.support import call_for


def test_other_hooks_learn_what_changed_and_what_it_held(session, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(session.sandbox.home / "state"))
    fields = {"tool_name": "Bash", "tool_input": {"command": "./edit"}}
    call = call_for("lint", session.project, session.sandbox.payload("PreToolUse", **fields))
    assert watch.changed_since(call, "turn") is None
    watch.mark(call, "turn")
    session.sh("echo x > kept.txt; git commit -qm x kept.txt")
    watch.watch_call(call)
    session.sh("echo x > notes.txt; echo x > new.txt")

    def held(files):
        return {Path(f.path).name: f.existed and Path(f.earlier_copy).read_bytes() for f in files}

    by_call = {"notes.txt": b"my\r\nnotes", "new.txt": False}
    assert held(watch.changed_by_call(call)) == by_call
    by_turn = {**by_call, "kept.txt": f"kept\n{PROSE}".encode()}
    assert held(watch.changed_since(call, "turn")) == by_turn
