import pytest

from scaffold.client.script import Call, bash
from tests.stacks.monorepo import PACKAGES
from tests.stacks.workspace import STACKS, Workspace

HELD = "checks fail after this turn's changes"
BREAK, MEND = bash("sed -i 's/a + b/a - b/' calc.py"), bash("sed -i 's/a - b/b + a/' calc.py")


@pytest.fixture
def work(make_sandbox):
    work = Workspace(make_sandbox("strict", STACKS)).use_real_tools()
    work.add(PACKAGES["services/api"].files)
    work.sandbox.commit_all()
    return work


def test_a_badly_formatted_write_is_formatted_and_its_finding_reaches_the_model(play, work):
    path = str(work.root / "new.py")
    write = Call("Write", {"file_path": path, "content": "import os\nx=[1,\n2]\n"})
    use = Call("Edit", {"file_path": path, "old_string": "[1, 2]", "new_string": "[os,2]"})
    run = play(work.sandbox, write, use)
    assert run.model_saw("new.py:1: F401")
    assert work.read("new.py") == "import os\n\nx = [os, 2]\n"
    assert not run.model_saw(HELD)


def test_a_sed_edit_that_breaks_a_test_holds_the_turn_until_it_is_fixed(play, work):
    run = play(work.sandbox, BREAK, "Finished.", MEND, "Mended.")
    assert run.model_saw(HELD) and run.model_saw("test_adds")
    assert run.turns == 4 and "b + a" in work.read("calc.py")
    assert "checks still fail" not in run.stdout


def test_a_failure_that_stays_is_told_to_the_user(play, work):
    run = play(work.sandbox, BREAK, "Finished.", "I cannot mend it.")
    assert run.turns == 3 and "checks still fail" in run.stdout


def test_a_subagent_is_held_for_its_own_change(play, work):
    task = {"description": "Edit", "prompt": "ERRAND", "subagent_type": "general-purpose"}
    steps = [BREAK, "Finished.", MEND, "Mended."]
    call = Call("Agent", {**task, "run_in_background": False})
    run = play(work.sandbox, call, subagents={"ERRAND": steps})
    assert len(run.results_of("ERRAND")) == 2 and "b + a" in work.read("calc.py")


def test_related_tests_reach_the_model_while_it_works_on(play, work):
    path = str(work.root / "calc.py")
    edit = Call("Edit", {"file_path": path, "old_string": "a + b", "new_string": "a - b"})
    wait = bash("until grep -q related-tests .claude/logs/hooks.jsonl; do sleep 0.2; done; sleep 1")
    run = play(work.sandbox, Call("Read", {"file_path": path}), edit, wait, MEND)
    assert run.model_saw("Tests related to calc.py fail")


def test_related_tests_end_with_the_client(play, work):
    work.script("slow", "touch started; sleep 600 & wait")
    work.sandbox.set_policy({"tools": [{"related": "./slow", "test": False}]})
    write = Call("Write", {"file_path": str(work.root / "new.py"), "content": "x = 1\n"})
    wait = bash("until [ -e started ]; do sleep 0.1; done")
    run = play(work.sandbox, write, wait, own_pids=True, afterwards="sleep 1; ps ax")
    assert "ps ax" in run.afterwards and "sleep 600" not in run.afterwards
    assert not run.timed_out
