"""Parses what follows a keyword such as `if`, `for` or `case`."""

from __future__ import annotations

from hookkit.shell import blocks, syntax
from hookkit.shell.scanner import CASE_ENDS
from hookkit.shell.syntax import Node, Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.parsing import Parsing


def parse_compound(parser: Parsing, keyword: str) -> Node:
    parser.at += len(keyword)
    parser.skip_blanks()
    return _READERS[keyword](parser)


def _block(parser: Parsing, closer: str) -> Node:
    body = parser.script(closer)
    parser.understood &= parser.take_keyword(closer)
    return body


def _group(parser: Parsing) -> Node:
    return _block(parser, "}")


def _if(parser: Parsing) -> Node:
    branches: list[tuple[Node, Node]] = []
    while not branches or parser.take_keyword("elif"):
        branches.append((_block(parser, "then"), parser.script("elif", "else", "fi")))
    otherwise = parser.script("fi") if parser.take_keyword("else") else None
    parser.understood &= parser.take_keyword("fi")
    return blocks.Branches(branches, otherwise)


def _while(parser: Parsing) -> Node:
    return blocks.While([(_block(parser, "do"), _block(parser, "done"))], None)


def _until(parser: Parsing) -> Node:
    condition = syntax.Pipeline([_block(parser, "do")], negated=True)
    return blocks.While([(condition, _block(parser, "done"))], None)


def _for(parser: Parsing) -> Node:
    variable, values = "", [[Part("variable", "@", True)]]
    if parser.text.startswith("((", parser.at) and (arithmetic := parser.arithmetic()):
        values = [[arithmetic]]
    else:
        variable = "".join([part.text for part in parser.word()])
        if parser.skip_lines() and parser.take_keyword("in"):
            values = parser.words()
    parser.skip_blanks()
    parser.take(";")
    parser.skip_lines()
    body = _block(parser, "done") if parser.take_keyword("do") else parser.script("done")
    return blocks.Loop(variable, values, body)


def _case(parser: Parsing) -> Node:
    words = [parser.word()]
    parser.skip_lines()
    parser.understood &= parser.take_keyword("in")
    branches: list[tuple[Node, Node]] = []
    falls = False  # through to later branches, whatever their patterns
    while parser.skip_lines() and parser.keyword() != "esac":
        start = parser.at
        parser.take("(")
        patterns = parser.words()
        while parser.take("|"):
            patterns += parser.words()
        words += patterns
        if not parser.take(")"):
            parser.at = start
            break
        branches.append(
            (blocks.Match(_inert(words[0]), [*map(_inert, patterns)]), parser.script("esac"))
        )
        falls |= next((end for end in CASE_ENDS if parser.take(end)), ";;") != ";;"
    parser.understood &= parser.take_keyword("esac")
    if falls:
        branches = [(syntax.command(":", []), body) for _, body in branches]
    return syntax.Sequence([syntax.command(":", words), blocks.Branches(branches, None)])


def _test(parser: Parsing) -> Node:
    """`[[ ... ]]`, in which operators are words."""
    node, start = syntax.command("[[", []), parser.at
    while (character := parser.skip_lines()) not in ("", ";") and not parser.take_keyword("]]"):
        if not (word := parser.word()):
            word = syntax.literal(character)
            parser.at += 1
        node.words.append(word)
    node.text = "[[ " + parser.text[start : parser.at]
    return node


def _function(parser: Parsing) -> Node:
    return function_body(parser, "".join([part.text for part in parser.word()]))


def function_body(parser: Parsing, name: str) -> Node:
    parser.take_empty_parentheses()
    parser.skip_lines()
    parser.depth += 1
    syntax.check_nesting(parser.depth)
    body = parser.command()
    parser.depth -= 1
    return blocks.Function(name, body)


def _inert(word: list[Part]) -> list[Part]:
    """For a second look at a word, in which its substitutions do not run again."""
    return [Part("arithmetic", "", True) if part.body else part for part in word]


_READERS = {
    "{": _group,
    "if": _if,
    "while": _while,
    "until": _until,
    "for": _for,
    "select": _for,
    "case": _case,
    "[[": _test,
    "function": _function,
}
