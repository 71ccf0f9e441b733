"""The simple commands in a text, as our parser and as tree-sitter-bash find them.

To compare them on a JSONL file of cases: python -m tests.guard.reference_parser FILE
"""

import json
import sys
from pathlib import Path

import tree_sitter
import tree_sitter_bash

import scaffold  # noqa: F401  # makes hookkit importable

from hookkit.shell import syntax  # isort: skip
from hookkit.shell.parser import parse  # isort: skip

# tree-sitter has other kinds of node for these, and `:` is how we hold bare expansions.
NOT_COMPARED = {"[", "[[", ":", "export", "local", "declare", "readonly", "unset"}
_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))


def _is_compared(name):
    return name not in NOT_COMPARED and not set(name) & set("$'\"\\`")


def theirs(text):
    """Each command's name, sorted. None when tree-sitter cannot read the text."""
    root = _PARSER.parse(text.encode()).root_node
    nodes = [root]
    for node in nodes:
        nodes += node.children
    names = [
        node.text.decode().removeprefix("\\\n") for node in nodes if node.type == "command_name"
    ]
    # It takes the keyword `time` for a program, and so misses the command after it.
    return None if root.has_error or "time" in names else sorted(filter(_is_compared, names))


def ours(text):
    tree, understood = parse(text)
    names, items = [], [tree]
    for item in items:
        if isinstance(item, list | tuple):
            items += item
        elif isinstance(item, syntax.Node | syntax.Part | syntax.Redirect):
            items += vars(item).values()
        if isinstance(item, syntax.Simple) and item.words:
            plain = all(part.kind == "text" and not part.quoted for part in item.words[0])
            names += ["".join(part.text for part in item.words[0])] if plain else []
    return sorted(filter(_is_compared, names)) if understood else None


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_bytes().splitlines()
    commands = [json.loads(line)["input"].get("command", "") for line in lines]
    parsed = [command for command in commands if theirs(command) is not None]
    differing = [command for command in parsed if ours(command) != theirs(command)]
    for command in differing:
        print(repr(command), ours(command), theirs(command), sep="\n  ")
    print(f"{len(commands)} commands, {len(parsed)} parsed by tree-sitter, {len(differing)} differ")
