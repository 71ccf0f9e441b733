"""Where the functions of a file start and end. Works on code that has been blanked out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hookkit.hooks.push_audit.languages import Language

_LONGEST_HEADER = 1000
_DEF = re.compile(r"\s*(?:async )?def (\w+)")
_RUBY_BLOCK = re.compile(
    r'(?:\w+ )?def (?:\w+\.)?(?P<name>[^\s(;]+)|(?:get|post|put|patch|delete)[ (]"".* do\b'
    r"|(?P<owner>class|module) "
)
_RUBY_ONE_LINER = re.compile(r"[; ]end[ #]*$|def [\w.?!]+(?:\(.*\))? = ")
_BY_KEYWORD = re.compile(r"\b(?:func|function|fn|fun)\b(?: ?\(\) (?=\w+[(\[]))?[ *]*(\w*).*\(\)")
_ARROW = re.compile(r"(?:(\w+)(?:: [^=]{1,80})? ?[=:] (?:async )?)?(?:\(\)(?::.*)?|\w+) ?=>$")
_METHOD = re.compile(r"(?<![\w.])(?<!new )(\w+)(?:<.*>)? ?\(\)(?: ?:[^=()]+| throws [\w., ]+)?$")
_NOT_METHODS = frozenset(
    "if for foreach while switch catch with using lock synchronized try await".split()
)
_NOT_A_FUNCTION = re.compile(r"\b(?:class|record|switch|new)\b")


class Function:
    def __init__(self, name: str, header: str, first: int, last: int) -> None:
        self.name = name or "the function"
        self.header = header
        self.first, self.last = first, last
        self.lines: list[int] = []  # of code, without those of the functions inside it


def find_functions(code: str, language: Language) -> list[Function]:
    lines = code.split("\n")
    by_lines = {"indent": _by_indent, "end": _by_end}.get(language.blocks)
    found = by_lines(lines) if by_lines else _by_braces(code, language)
    functions = sorted(found, key=lambda function: (function.first, -function.last))
    waiting, around = functions[::-1], list[Function]()
    for number, line in enumerate(lines, 1):
        while waiting and waiting[-1].first <= number:
            around.append(waiting.pop())
        while around and around[-1].last < number:
            around.pop()
        if around and line.strip(' \t#"'):
            around[-1].lines.append(number)
    return functions


def _by_indent(lines: list[str]) -> Iterator[Function]:
    around: list[tuple[int, Function]] = []
    header, depth, last_code = "", 0, 0
    for number, line in enumerate(lines, 1):
        text = line.strip(" \t#")
        if not text:
            continue
        indent = len(line) - len(line.lstrip())
        # What follows a string of several lines can stand at any indent.
        is_new_statement = not depth and (text[0].isalpha() or text[0] in "@_")
        if is_new_statement:
            while around and indent <= around[-1][0]:
                around.pop()[1].last = last_code
            header = header if header.lstrip().startswith("@") else ""
            if found := _DEF.match(line):
                whole = header + "\n".join(lines[number - 1 : number + 1])
                around.append((indent, Function(found[1], whole, number, len(lines))))
                header = ""
                yield around[-1][1]
            else:
                header = f"{header}{line}\n"[-_LONGEST_HEADER:] if text[0] == "@" else ""
        depth = max(0, depth + sum(map(text.count, "([{")) - sum(map(text.count, ")]}")))
        last_code = number


def _by_end(lines: list[str]) -> Iterator[Function]:
    """Ruby has too many kinds of literal to count its brackets, so `end` goes by its indent."""
    around: list[tuple[int, Function]] = []
    for number, line in enumerate(lines, 1):
        text = line.lstrip()
        indent, opening = len(line) - len(text), _RUBY_BLOCK.match(text)
        if opening or re.match(r"end\b", text):
            while around and indent <= around[-1][0]:
                around.pop()[1].last = number - bool(opening)
        if opening and not _RUBY_ONE_LINER.search(text[:_LONGEST_HEADER]):
            header = f"{around[-1][1].header}\n{text}" if around else text
            block = Function(opening["name"], header[-_LONGEST_HEADER:], number, number)
            around.append((indent, block))
            if not opening["owner"]:
                yield block


class _Bracket:
    """One that is open, and the statement that is being read inside it."""

    def __init__(self, start: int, function: Function | None, *, is_block: bool) -> None:
        self.function = function
        self.is_block = is_block
        self.start = start
        self.outline = ""  # the statement so far, with nothing between its own brackets
        self.line = 0  # on which the outline's last line began


def _by_braces(code: str, language: Language) -> Iterator[Function]:
    stack, line = [_Bracket(0, None, is_block=True)], 1
    code = re.sub(r"(interface|struct)\{}", r"\1", code)  # Go's types, which open no block
    for found in re.finditer(r"[(){};\n]|[^(){};\n]+", code):
        token, current = found[0], stack[-1]
        if token == "\n":
            line += 1
            current.outline += token
        elif token in ("(", "{"):
            name = _name_in(current.outline, language) if token == "{" else None
            start = max(found.start() - _LONGEST_HEADER, current.start)
            header = code[start : found.start()] if name is not None else ""
            function = None if name is None else Function(name, header, current.line or line, line)
            # A callback's header takes in the call that it is passed to, such as `app.get(`.
            start = found.end() if token == "{" else current.start
            stack.append(_Bracket(start, function, is_block=token == "{"))
        elif token in (")", "}") and stack[1:]:
            if function := stack.pop().function:
                function.last = line
                yield function
            stack[-1].outline += "()" if token == ")" else "\n"
            if token == "}" and stack[-1].is_block:
                stack[-1].start = found.end()
        elif token == ";":
            current.outline, current.start = "", found.end()
        elif token.strip(" \t#"):
            if not current.outline or current.outline.endswith("\n"):
                current.outline, current.line = "", line
            current.outline = (current.outline + token)[-300:]


def _name_in(outline: str, language: Language) -> str | None:
    """None when what comes before a `{` is no function, and "" for one that has no name."""
    text = outline.strip(" \t\n#")
    if language.blocks == "braces" and text.endswith("=>"):
        found = _ARROW.search(text)
        return (found[1] or "") if found else ""
    if found := _BY_KEYWORD.search(text):
        return found[1]
    found = _METHOD.search(text) if language.blocks == "braces" else None
    is_method = found and found[1] not in _NOT_METHODS and not _NOT_A_FUNCTION.search(text)
    return found[1] if found and is_method else None
