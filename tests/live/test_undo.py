"""Under the real client, a program that the guard cannot read destroys work of every kind."""

import base64

from scaffold.client.script import Call, bash
from tests.snapshots.session import PROSE, Session, tree_of

DOOMED = """kept.txt modified.txt staged.txt notes.txt .env dev.db data/raw/a.csv link run.sh
lib/lib.txt .claude/worktrees/side/draft.txt""".split()


def test_undo_brings_back_every_byte(play, make_sandbox):
    session = Session(sandbox := make_sandbox("standard"))
    code = base64.b64encode(f"import os\nfor name in {DOOMED}: os.remove(name)".encode())
    sandbox.write("tidy.py", f"import base64\nexec(base64.b64decode({code}))\nraise SystemExit(3)")
    sandbox.set_policy({"rules": {"originals.overwrite-outside": "off"}})
    session.add_every_kind_of_work()
    outside = sandbox.write("../elsewhere/notes.txt", PROSE)
    before = tree_of(sandbox.project)
    overwrite = [
        Call("Read", {"file_path": str(outside)}),
        Call("Write", {"file_path": str(outside), "content": "gone"}),
    ]
    run = play(sandbox, *overwrite, bash("python3 tidy.py"))
    assert run.model_saw("this call removed")
    assert run.model_saw("this call replaced"), run.results[1].text
    assert not any((sandbox.project / name).exists() for name in DOOMED)
    script = sandbox.project / ".claude/hooks/managed/snapshot.py"
    undo = bash(f"cd src; python3 '{script}' undo --yes")
    run = play(sandbox, undo, bash(f"python3 '{script}' undo --yes"))
    assert [result.is_error for result in run.results] == [False, False], run.results
    assert not run.model_saw("claude-hooks: this call")
    assert (tree_of(sandbox.project), outside.read_text()) == (before, PROSE)
