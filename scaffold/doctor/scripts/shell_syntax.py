"""Whether shell code parses."""

import re

from tree_sitter import Node

from scaffold.doctor.scripts.trees import first_error, line_of, text_of

_KEYWORDS = ("then", "else", "elif", "fi", "do", "done", "esac", "}")
_BLOCK_WORD = re.compile(r"\b(?:then|else|elif|fi|do|done|esac)\b|^\s*}", re.MULTILINE)


def syntax_error(source: str, root: Node) -> tuple[int, str] | None:
    """tree-sitter rejects some valid scripts, so the guard's parser has to agree with it."""
    suspected = first_error(root) or (_stray_keyword(root) if _BLOCK_WORD.search(source) else None)
    if not suspected:
        return None
    from hookkit.shell.parser import parse
    from hookkit.shell.syntax import LimitError

    try:
        _, understood = parse(source)
    except LimitError:
        return None
    return None if understood else suspected


def _stray_keyword(root: Node) -> tuple[int, str] | None:
    """tree-sitter takes a keyword that is out of place for the name of a command."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type != "command":
            waiting += node.named_children
        elif (name := text_of(node.child_by_field_name("name"))) in _KEYWORDS:
            return line_of(node), f"`{name}` is out of place"
    return None
