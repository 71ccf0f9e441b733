from hypothesis import assume, given, settings

from tests.guard.generated import valid_scripts
from tests.guard.reference_parser import ours, theirs
from tests.guard.shop import labelled_cases


@settings(max_examples=500)
@given(valid_scripts)
def test_finds_the_same_commands_as_tree_sitter_in_generated_scripts(script):
    assert ours(script) is not None
    assume(theirs(script) is not None)
    assert ours(script) == theirs(script)


def test_finds_the_same_commands_as_tree_sitter_in_the_labelled_cases():
    commands = [case["input"]["command"] for case in labelled_cases() if case["tool"] == "Bash"]
    parsed = [command for command in commands if theirs(command) is not None]
    assert len(parsed) > 150
    assert [command for command in parsed if ours(command) != theirs(command)] == []
