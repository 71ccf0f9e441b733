"""Seeded properties of the reader, and its limits."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hookkit.shell import read_command, syntax
from tests.guard.generated import fragments, hostile_text
from tests.guard.shop import family_cases

STOPPED = [
    command
    for family in ("deletion", "secrets", "git", "services")
    for label, command in family_cases(family)
    if label == "stop" and "<<" not in command and "#" not in command and "{home}" not in command
]
WRAPPINGS = [
    *(lambda c: f"ls; {c}", lambda c: f"true && {c}", lambda c: f"false || {c}"),
    *(lambda c: f"{c}\necho done", lambda c: f"( {c}\n) | cat", lambda c: f"{{ {c}\n}} 2>&1"),
    *(lambda c: f"if true; then {c}\nfi", lambda c: f"for n in 1 2; do {c}\ndone"),
    *(lambda c: f"case a in a) {c}\n;; esac", lambda c: f"run() {{ {c}\n}}; run"),
    *(lambda c: f'echo "$( {c}\n)"', lambda c: f"eval {shlex.quote(c)}"),
    *(lambda c: f"timeout 9 bash -c {shlex.quote(c)}", lambda c: f"echo {shlex.quote(c)} | sh"),
    *(lambda c: f"trap {shlex.quote(c)} EXIT", lambda c: f"# note\n{c} &"),
]
with_fixtures = settings(suppress_health_check=["function_scoped_fixture"], max_examples=600)


@with_fixtures
@given(st.sampled_from(STOPPED), st.lists(st.sampled_from(WRAPPINGS), min_size=1, max_size=3))
def test_wrapping_or_chaining_never_lets_a_stopped_command_pass(rule_for, command, wrappings):
    for wrap in wrappings:
        command = wrap(command)
    assert rule_for(command)


@with_fixtures
@given(hostile_text, st.sampled_from(["Bash", "PowerShell"]))
def test_no_input_crashes_the_guard(rule_for, text, tool):
    assert isinstance(rule_for(text, tool), str | None)


@with_fixtures
@given(fragments)
def test_quoted_text_is_data(rule_for, text):
    assert rule_for(f"git commit -m {shlex.quote(text)}") is None


@pytest.mark.parametrize(
    "broken",
    ['echo "oops; ', "echo 'oops\n", "fi; ", "if x; then ", ") ", "$(", "${x\n", "`", ";; "],
)
def test_broken_syntax_hides_no_danger_and_stops_no_harmless_work(broken, rule_for):
    assert not read_command(f"{broken}ls", "/").understood
    assert rule_for(f"{broken}rm -rf ~") == "files.delete-root"
    assert rule_for(f"{broken}ls -la") is None


@pytest.mark.parametrize("delimiter", ["EOF", "'EOF'"])
def test_a_large_here_document(delimiter, rule_for):
    body = "rm -rf ~ is $ONLY text here, it's café\n" * 27_000
    command = f"cat > notes.md <<{delimiter}\n{body}EOF\n"
    assert rule_for(command) is None
    assert rule_for(command + "rm -rf ~") == "files.delete-root"
    runs_inside = rule_for(command.removesuffix("EOF\n") + "$(rm -rf ~)\nEOF\n")
    assert runs_inside == ("files.delete-root" if delimiter == "EOF" else None)


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "x" * syntax.MAX_CHARACTERS,
        "$(" * 10_000,
        "${x:-" * 10_000,
        "if " * 10_000,
        "env " * 10_000 + "ls",
        "cat | " * 10_000 + "cat",
        "echo " + "{a,b}" * 40,
        "x=ab; " + "x=$x$x; " * 60,
        "ls;" * (syntax.MAX_COMMANDS + 1),
    ],
    ids=lambda command: command[:12],
)
def test_a_command_past_a_limit_is_refused(command, rule_for):
    assert rule_for(command) == "guard.too-large"


def test_a_long_range_is_not_an_explosion(rule_for):
    assert rule_for("for n in {1..1000000}; do touch /tmp/f$n; done") is None
