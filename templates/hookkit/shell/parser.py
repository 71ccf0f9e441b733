"""Parses POSIX shell and the common parts of bash.

It never rejects its input: what it cannot place it steps over, clearing `understood`, so
that the commands around a syntax error are still judged.
"""

from __future__ import annotations

from hookkit.shell import syntax
from hookkit.shell.scanner import CASE_ENDS, WORD_ENDS, Scanner
from hookkit.shell.syntax import Node, Part, Redirect, Simple

_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "<>", ">|", "&>", "<", ">")
_OUT_OF_PLACE = frozenset(("then", "do", "else", "elif", "fi", "done", "esac", "}"))
_OPENERS = ("{", "if", "while", "until", "for", "select", "case", "[[", "function")
_RETRIES_AFTER_QUOTE = 3


def parse(text: str, depth: int = 0) -> tuple[Node, bool]:
    """The tree, and whether all of the text was understood."""
    parser = Parser(text, depth)
    steps, understood = [parser.script()], parser.understood
    # What follows a quote that never closes may have been meant as commands.
    while parser.unclosed_quote and len(steps) <= _RETRIES_AFTER_QUOTE:
        parser = Parser(parser.text[parser.unclosed_quote :], depth)
        steps.append(parser.script())
    return syntax.Sequence(steps), understood


class Parser(Scanner):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self._heredocs: list[Redirect] = []  # their bodies start after the next newline
        self._open_parentheses = 0
        self._commands = 0

    def script(self, *closers: str) -> Node:
        self.depth += 1
        syntax.check_nesting(self.depth)
        steps = []
        while self.skip_lines() and not self._at_closer(closers):
            start = self.at
            step = self._chain()
            if self.take("&"):
                step = syntax.Subshell(step, background=True)
            elif self.at == start:
                self.understood = False
                self.at += 1
            elif not self.text.startswith(CASE_ENDS, self.at):
                self.take(";")
            steps.append(step)
        self.depth -= 1
        return steps[0] if len(steps) == 1 else syntax.Sequence(steps)

    def script_in_parentheses(self) -> Node:
        outer_heredocs, self._heredocs = self._heredocs, []
        self._open_parentheses += 1
        body = self.script()
        self._open_parentheses -= 1
        self._heredocs = outer_heredocs + self._heredocs
        self.understood &= self.take(")")
        return body

    def script_of(self, text: str) -> Node:
        body, understood = parse(text, self.depth)
        self.understood &= understood
        return body

    def _at_closer(self, closers: tuple[str, ...]) -> bool:
        if self._open_parentheses and self.text[self.at] == ")":
            return True
        if "esac" in closers and self.text.startswith(CASE_ENDS, self.at):
            return True
        return bool(closers) and self.keyword() in closers

    def skip_blanks(self) -> str:
        """Steps over blanks and a comment, and returns the next character."""
        text = self.text
        while True:
            character = text[self.at : self.at + 1]
            if character in (" ", "\t", "\r"):
                self.at += 1
            elif character == "#":
                end = text.find("\n", self.at)
                self.at = end if end >= 0 else len(text)
            elif character != "\\" or not (self.take("\\\n") or self.take("\\\r\n")):
                return character

    def skip_lines(self) -> str:
        while (character := self.skip_blanks()) == "\n":
            self.at += 1
            while self._heredocs:
                from hookkit.shell.heredocs import read_heredoc

                read_heredoc(self, self._heredocs.pop(0), in_parentheses=self._open_parentheses > 0)
        return character

    def keyword(self) -> str:
        """The next word, if it is plain."""
        end = self.special.find(1, self.at + 1 if self.text.startswith("}", self.at) else self.at)
        return self.text[self.at : end] if self.text[end : end + 1] in WORD_ENDS else ""

    def take_keyword(self, keyword: str) -> bool:
        return self.keyword() == keyword and self.take(keyword)

    def _chain(self) -> Node:
        links = [("&&", self._pipeline())]
        while (operator := self.text[self.at : self.at + 2]) in ("&&", "||"):
            self.at += 2
            self.skip_lines()
            links.append((operator, self._pipeline()))
        return syntax.Chain(links) if len(links) > 1 else links[0][1]

    def _pipeline(self) -> Node:
        negated = self.take("! ")
        stages = [self.command()]
        while self.skip_blanks() == "|" and not self.text.startswith("||", self.at):
            self.at += 2 if self.text.startswith("|&", self.at) else 1
            self.skip_lines()
            stages.append(self.command())
        return syntax.Pipeline(stages, negated) if negated or len(stages) > 1 else stages[0]

    def command(self) -> Node:
        self._commands += 1
        syntax.check_commands(self._commands)
        self.skip_blanks()
        start, keyword = self.at, self.keyword()
        while keyword in _OUT_OF_PLACE or keyword in ("time", "coproc", "!"):
            self.understood &= keyword not in _OUT_OF_PLACE
            self.at += len(keyword)
            if self.skip_blanks() == "-" and keyword == "time":  # an option of the `time` program
                self.at = start
                return self._simple()
            start, keyword = self.at, self.keyword()
        body = self._compound(keyword)
        if body is None:
            return self._simple()
        carrier = Simple()
        while self.skip_blanks() and self._redirect(carrier):
            carrier.text, carrier.start = self.text[start : self.at], start
        if not carrier.redirects:
            return body
        from hookkit.shell.blocks import Redirected

        return Redirected(body, carrier)

    def _compound(self, keyword: str) -> Node | None:
        if self.text.startswith("((", self.at) and (arithmetic := self.arithmetic()):
            return syntax.command(":", [[arithmetic]])
        if self.take("("):
            return syntax.Subshell(self.script_in_parentheses())
        if keyword not in _OPENERS:
            return None
        from hookkit.shell.compounds import parse_compound

        return parse_compound(self, keyword)

    def words(self) -> list[list[Part]]:
        words = []
        while self.skip_blanks() and (word := self.word()):
            words.append(word)
        return words

    def take_empty_parentheses(self) -> bool:
        start = self.at
        if self.skip_blanks() and self.take("(") and self.skip_blanks() and self.take(")"):
            return True
        self.at = start
        return False

    def _simple(self) -> Node:
        node, start = Simple(), self.at
        while (character := self.skip_blanks()) not in "\n;|)":
            if character in "<>&0123456789" and self._redirect(node):
                continue
            if character == "(" and len(node.words) == 1 and self.take_empty_parentheses():
                from hookkit.shell.compounds import function_body

                return function_body(self, "".join([part.text for part in node.words[0]]))
            if character in "&(":
                self.understood &= character == "&"
                break
            word = self.word()
            names_descriptor = (
                len(word) == 2
                and word[0].text[:1] == "{"
                and self.text.startswith(("}>", "}<"), self.at - 1)
            )
            if word and not names_descriptor and not self._assignment(word, node):
                node.words.append(word)
        node.text, node.start = self.text[start : self.at].rstrip(), start
        return node

    def _assignment(self, word: list[Part], node: Simple) -> bool:
        name, equals, value = word[0].text.partition("=")
        if not equals or word[0].quoted or not name.partition("[")[0].rstrip("+").isidentifier():
            return False
        if not value and len(word) == 1 and self.take("("):
            values = []
            while self.skip_lines() and (words := self.words()):
                values += words
            self.understood &= self.take(")")
            node.assignments.append((name + "[@]", values))
            return True
        if not node.words:
            node.assignments.append((name, [[Part("text", value, False), *word[1:]]]))
        return not node.words

    def _redirect(self, node: Simple) -> bool:
        text, end = self.text, self.at
        while text[end : end + 1].isdigit():
            end += 1
        if not text.startswith(_REDIRECTS, end) or text.startswith(("<(", ">("), end):
            return False
        operator = next(op for op in _REDIRECTS if text.startswith(op, end))
        self.at = end + len(operator)
        self.skip_blanks()
        start = self.at
        redirect = Redirect(operator, self.word())
        self.understood &= bool(redirect.target)
        if operator in ("<<", "<<-"):
            written = text[start : self.at]
            delimiter = written.replace("'", "").replace('"', "").replace("\\", "")
            redirect.target = [Part("text", delimiter, delimiter != written)]
            self._heredocs.append(redirect)
        node.redirects.append(redirect)
        return True
