"""format, lint and related-tests, with shell scripts for tools."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.core.reply import MAX_CONTEXT_CHARS
from hookkit.toolchain.tree import MAX_FILE_BYTES

RUFF = """echo "$1" >> "$HOME/calls"
for file; do :; done
case $1 in
  format) sleep "${PAUSE:-0}"; tr -s ' ' ;;
  check) { case $* in *stdin*) cat ;; *) cat "$file" ;; esac; } |
    grep -n smell | sed "s|:|:1: |; s|^|$file:|" ;;
esac"""


@pytest.fixture
def work(work):
    work.add({"pyproject.toml": "[tool.ruff]\n[tool.pytest]\n"})
    work.script(".venv/bin/ruff", RUFF)
    return work


def calls(work):
    path = work.sandbox.home / "calls"
    return path.read_text().splitlines() if path.exists() else []


def wait_until(condition):
    for _ in range(1000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def test_format_and_lint_together_format_once_and_lint_the_result(work):
    answers = work.sandbox.fire_all("PostToolUse", **work.edit_fields("a.py", "a   smell\n"))
    [told] = [answer for answer in answers if not answer.silent]
    assert told.context == "New ruff findings in a.py:\na.py:1: a smell"
    assert calls(work) == ["format", "check"]


def test_lint_does_not_format_for_someone_who_skips_format(work):
    work.sandbox.env["CLAUDE_HOOKS_SKIP"] = "format"
    assert work.edit("lint", "a.py", "a   b\n").silent
    assert work.read("a.py") == "a   b\n"


@pytest.mark.parametrize(("neighbour", "expected"), [("a b\n", "c d\n"), ("a  b\n", "c  d\n")])
def test_a_new_script_is_formatted_only_if_its_neighbour_is(work, neighbour, expected):
    work.script("bin/shfmt", "tr -s ' '")
    work.sandbox.env["PATH"] = f"{work.root / 'bin'}:{work.sandbox.env['PATH']}"
    work.add({"ops/old.sh": neighbour})
    assert work.edit("format", "ops/new.sh", "c  d\n").silent
    assert work.read("ops/new.sh") == expected


def test_related_tests_include_one_whose_import_spans_lines(work):
    work.script(".venv/bin/pytest", 'echo "$@"; exit 1')
    work.add({"test_x.py": "from shop import (\n    cart,\n)\n", "test_y.py": "import os\ncart\n"})
    context = work.edit("related-tests", "shop/cart.py", "a\n").context
    assert "test_x.py" in context and "test_y.py" not in context


def test_the_projects_own_tool_wins_over_the_one_on_path(work):
    work.script("bin/ruff", "exit 2")
    work.sandbox.env["PATH"] = f"{work.root / 'bin'}:{work.sandbox.env['PATH']}"
    assert work.edit("format", "src/a.py", "a   b\n").silent
    assert work.read("src/a.py") == "a b\n"


def test_a_missing_tool_is_told_once_whichever_hook_meets_it(work):
    (work.root / ".venv/bin/ruff").unlink()
    work.sandbox.env["PATH"] = os.defpath
    first = work.edit("format", "a.py", "a\n")
    assert ("ruff was not found" in first.notice, first.context, first.code) == (True, "", 0)
    assert work.edit("lint", "b.py", "b\n").silent


@pytest.mark.parametrize("body", ["echo half; exit 2", "exit 0", "kill -9 $$"])
def test_a_formatter_that_gives_no_result_loses_nothing(work, body):
    work.script(".venv/bin/ruff", body)
    assert work.edit("format", "a.py", "a   b\n").context == ""
    assert work.read("a.py") == "a   b\n"


def test_formatting_keeps_the_mode_and_follows_a_link_only_within_the_project(work):
    work.script("real.py", "")
    (work.root / "link.py").symlink_to("real.py")
    (work.root / "out.py").symlink_to(work.sandbox.home / "out.py")
    work.edit("format", "link.py", "a   b\n")
    work.edit("format", "out.py", "a   b\n")
    assert (work.read("real.py"), work.read("out.py")) == ("a b\n", "a   b\n")
    assert (work.root / "link.py").is_symlink() and os.access(work.root / "real.py", os.X_OK)


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "a  b"), ("a.py", "a  " * MAX_FILE_BYTES)], ids=["text", "huge"]
)
def test_no_tool_runs_for_a_file_of_another_kind_or_past_the_limit(work, name, text):
    assert work.edit("lint", name, text).silent
    assert calls(work) == []


def test_git_says_what_the_file_was_when_the_event_does_not(work):
    work.add({"a.py": "old   smell\n"})
    work.sandbox.commit_all()
    fields = {**work.edit_fields("a.py", "old   smell\nnew\n"), "tool_response": {}}
    assert work.sandbox.fire("lint", "PostToolUse", **fields).silent
    assert work.read("a.py") == "old   smell\nnew\n"


def test_a_formatter_that_prunes_imports_waits_for_their_use(work):
    prune = """[ "$(grep -c json "$1")" = 1 ] && drop='/json/d'
text=$(sed "$drop" "$1" | tr -s ' '); printf '%s\\n' "$text" > "$1" """
    work.script("prune", prune)
    work.sandbox.set_policy({"tools": [{"format": "./prune {file}"}]})
    work.add({"src/a.py": "x = 1\n"})
    assert work.edit("format", "src/a.py", "import  json\nx = 1\n").silent
    assert work.read("src/a.py") == "import  json\nx = 1\n"
    assert work.edit("format", "src/a.py", "import  json\nx = json\n").silent
    assert work.read("src/a.py") == "import json\nx = json\n"
    assert os.listdir(work.root / "src") == ["a.py"]


def test_lint_remembers_the_session_but_not_what_others_changed(work):
    work.add({"a.py": "smell\n"})
    assert work.edit("lint", "a.py", "smell\nok\nsmell\n").context.endswith("py:\na.py:3: smell")
    assert "a.py:3: smell" in work.edit("lint", "a.py", "smell\nok\nsmell\nok\n").context
    work.add({"a.py": "pulled smell\n"})
    assert work.edit("lint", "a.py", "ok\npulled smell\n").silent


def test_lint_reads_an_unknown_format_line_by_line(work):
    work.script("own", 'grep smell "$1" && exit 7; exit 0')
    work.sandbox.set_policy({"tools": [{"lint": "./own {file}"}]})
    work.add({"a.py": "old smell\n"})
    assert work.edit("lint", "a.py", "old smell\nnew smell\n").context.endswith("a.py:\nnew smell")


def test_a_flood_of_findings_is_trimmed(work):
    context = work.edit("lint", "a.py", ("smell" + "é" * 200 + "\n") * 3000).context
    assert len(context) < MAX_CONTEXT_CHARS and "lines left out" in context


def test_related_tests_are_chosen_by_name_or_else_by_import(work):
    work.script(".venv/bin/pytest", 'shift 5; echo "$@" >> "$HOME/calls"')
    work.add({"tests/test_cart.py": "", "tests/test_api.py": "from shop.tax import rate\n"})
    work.add({"tests/test_other.py": "syntax = 1\n", ".venv/test_cart.py": ""})
    for name in ("shop/cart.py", "shop/tax.py", "shop/alone.py", "tests/test_other.py"):
        assert work.edit("related-tests", name, "x\n").silent
    assert calls(work) == ["./tests/test_cart.py", "./tests/test_api.py", "./tests/test_other.py"]


def test_related_tests_never_make_the_agent_wait(work):
    groups = json.loads(work.read(".claude/settings.json"))["hooks"]["PostToolUse"]
    handlers = [handler for group in groups for handler in group["hooks"]]
    assert [h.get("async") for h in handlers if " related-tests " in h["command"]] == [True]


def test_a_burst_of_edits_gets_one_more_run_and_one_report(work):
    hold = 'until [ -e "$HOME/go" ]; do sleep 0.05; done'
    work.script(".venv/bin/pytest", f'shift 5; echo "$@" >> "$HOME/calls"; {hold}; exit 1')

    def queued():
        return "".join(p.read_text() for p in work.root.glob(".claude/logs/**/related-*.json"))

    with ThreadPoolExecutor() as pool:
        answers = []
        for name in ("test_a.py", "test_b.py", "test_c.py"):
            answers.append(pool.submit(work.edit, "related-tests", name, "x\n"))
            wait_until(lambda name=name: calls(work) and name in queued())
        (work.sandbox.home / "go").touch()
    assert calls(work) == ["./test_a.py", "./test_a.py ./test_b.py ./test_c.py"]
    assert [answer.result().silent for answer in answers] == [True, True, False]


def test_slow_related_tests_are_stopped_and_not_tried_again(work):
    work.script(".venv/bin/pytest", "sleep 60")
    work.sandbox.set_policy({"related-tests": {"seconds": 0.3}})
    answer = work.edit("related-tests", "test_a.py", "x\n")
    assert "timed out" in answer.context
    assert work.edit("related-tests", "test_a.py", "y\n").silent


def test_a_worktree_borrows_the_main_checkouts_formatter(work):
    work.add({".claude/worktrees/side/ruff.toml": ""})
    assert work.edit("format", ".claude/worktrees/side/a.py", "a   b\n").silent
    assert work.read(".claude/worktrees/side/a.py") == "a b\n"


def test_the_user_hears_of_a_missing_test_runner_although_the_async_hook_met_it_first(work):
    work.sandbox.env["PATH"] = os.defpath
    work.prompt()
    assert "pytest was not found" in work.edit("related-tests", "test_a.py", "x\n").notice
    assert work.edit("related-tests", "test_a.py", "y\n").silent
    assert "pytest was not found" in work.stop().notice
