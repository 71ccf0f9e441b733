"""Parses POSIX shell and the common parts of bash.

It never rejects its input: what it cannot place it steps over, clearing `understood`, so
that the commands around a syntax error are still judged.
"""

from __future__ import annotations

from hookkit.shell import syntax
from hookkit.shell.scanner import WORD_ENDS, Scanner
from hookkit.shell.syntax import Node, Part, Redirect, Simple

_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "<>", ">|", "&>", "<", ">")
_CASE_ENDS = (";;&", ";;", ";&")
_OUT_OF_PLACE = frozenset(("then", "do", "else", "elif", "fi", "done", "esac", "}"))
_LARGE_HEREDOC = 100_000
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


def _inert(word: list[Part]) -> list[Part]:
    """For a second look at a word, in which its substitutions do not run again."""
    return [Part("arithmetic", "", True) if part.body else part for part in word]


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
        while self._skip_lines() and not self._at_closer(closers):
            start = self.at
            step = self._chain()
            if self.take("&"):
                step = syntax.Subshell(step, background=True)
            elif self.at == start:
                self.understood = False
                self.at += 1
            elif not self.text.startswith(_CASE_ENDS, self.at):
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
        if "esac" in closers and self.text.startswith(_CASE_ENDS, self.at):
            return True
        return bool(closers) and self._keyword() in closers

    def _skip_blanks(self) -> str:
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

    def _skip_lines(self) -> str:
        while (character := self._skip_blanks()) == "\n":
            self.at += 1
            while self._heredocs:
                self._read_heredoc(self._heredocs.pop(0))
        return character

    def _keyword(self) -> str:
        """The next word, if it is plain."""
        end = self.special.find(1, self.at + 1 if self.text.startswith("}", self.at) else self.at)
        return self.text[self.at : end] if self.text[end : end + 1] in WORD_ENDS else ""

    def _take_keyword(self, keyword: str) -> bool:
        return self._keyword() == keyword and self.take(keyword)

    def _block(self, closer: str) -> Node:
        body = self.script(closer)
        self.understood &= self._take_keyword(closer)
        return body

    def _chain(self) -> Node:
        links = [("&&", self._pipeline())]
        while (operator := self.text[self.at : self.at + 2]) in ("&&", "||"):
            self.at += 2
            self._skip_lines()
            links.append((operator, self._pipeline()))
        return syntax.Chain(links) if len(links) > 1 else links[0][1]

    def _pipeline(self) -> Node:
        negated = self.take("! ")
        stages = [self._command()]
        while self._skip_blanks() == "|" and not self.text.startswith("||", self.at):
            self.at += 2 if self.text.startswith("|&", self.at) else 1
            self._skip_lines()
            stages.append(self._command())
        return syntax.Pipeline(stages, negated) if negated or len(stages) > 1 else stages[0]

    def _command(self) -> Node:
        self._commands += 1
        syntax.check_commands(self._commands)
        self._skip_blanks()
        start, keyword = self.at, self._keyword()
        while keyword in _OUT_OF_PLACE or keyword in ("time", "coproc", "!"):
            self.understood &= keyword not in _OUT_OF_PLACE
            self.at += len(keyword)
            if self._skip_blanks() == "-" and keyword == "time":  # an option of the `time` program
                self.at = start
                return self._simple()
            start, keyword = self.at, self._keyword()
        body = self._compound(keyword)
        if body is None:
            return self._simple()
        carrier = Simple()
        while self._skip_blanks() and self._redirect(carrier):
            carrier.text, carrier.start = self.text[start : self.at], start
        return syntax.Redirected(body, carrier) if carrier.redirects else body

    def _compound(self, keyword: str) -> Node | None:
        if self.text.startswith("((", self.at) and (arithmetic := self.arithmetic()):
            return syntax.command(":", [[arithmetic]])
        if self.take("("):
            return syntax.Subshell(self.script_in_parentheses())
        read = _COMPOUNDS.get(keyword)
        if read is None:
            return None
        self.at += len(keyword)
        self._skip_blanks()
        return read(self)

    def _group(self) -> Node:
        return self._block("}")

    def _if(self) -> Node:
        branches: list[tuple[Node, Node]] = []
        while not branches or self._take_keyword("elif"):
            branches.append((self._block("then"), self.script("elif", "else", "fi")))
        otherwise = self.script("fi") if self._take_keyword("else") else None
        self.understood &= self._take_keyword("fi")
        return syntax.Branches(branches, otherwise)

    def _while(self) -> Node:
        return syntax.While([(self._block("do"), self._block("done"))], None)

    def _until(self) -> Node:
        condition = syntax.Pipeline([self._block("do")], negated=True)
        return syntax.While([(condition, self._block("done"))], None)

    def _for(self) -> Node:
        variable, values = "", [[Part("variable", "@", True)]]
        if self.text.startswith("((", self.at) and (arithmetic := self.arithmetic()):
            values = [[arithmetic]]
        else:
            variable = "".join([part.text for part in self.word()])
            if self._skip_lines() and self._take_keyword("in"):
                values = self._words()
        self._skip_blanks()
        self.take(";")
        self._skip_lines()
        body = self._block("done") if self._take_keyword("do") else self.script("done")
        return syntax.Loop(variable, values, body)

    def _words(self) -> list[list[Part]]:
        words = []
        while self._skip_blanks() and (word := self.word()):
            words.append(word)
        return words

    def _case(self) -> Node:
        words = [self.word()]
        self._skip_lines()
        self.understood &= self._take_keyword("in")
        branches: list[tuple[Node, Node]] = []
        falls = False  # through to later branches, whatever their patterns
        while self._skip_lines() and self._keyword() != "esac":
            start = self.at
            self.take("(")
            patterns = self._words()
            while self.take("|"):
                patterns += self._words()
            words += patterns
            if not self.take(")"):
                self.at = start
                break
            branches.append(
                (syntax.Match(_inert(words[0]), [*map(_inert, patterns)]), self.script("esac"))
            )
            falls |= next((end for end in _CASE_ENDS if self.take(end)), ";;") != ";;"
        self.understood &= self._take_keyword("esac")
        if falls:
            branches = [(syntax.command(":", []), body) for _, body in branches]
        return syntax.Sequence([syntax.command(":", words), syntax.Branches(branches, None)])

    def _test(self) -> Node:
        """`[[ ... ]]`, in which operators are words."""
        node, start = syntax.command("[[", []), self.at
        while (character := self._skip_lines()) not in ("", ";") and not self._take_keyword("]]"):
            if not (word := self.word()):
                word = syntax.literal(character)
                self.at += 1
            node.words.append(word)
        node.text = "[[ " + self.text[start : self.at]
        return node

    def _function(self) -> Node:
        return self._function_body("".join([part.text for part in self.word()]))

    def _function_body(self, name: str) -> Node:
        self._take_empty_parentheses()
        self._skip_lines()
        self.depth += 1
        syntax.check_nesting(self.depth)
        body = self._command()
        self.depth -= 1
        return syntax.Function(name, body)

    def _take_empty_parentheses(self) -> bool:
        start = self.at
        if self._skip_blanks() and self.take("(") and self._skip_blanks() and self.take(")"):
            return True
        self.at = start
        return False

    def _simple(self) -> Node:
        node, start = Simple(), self.at
        while (character := self._skip_blanks()) not in "\n;|)":
            if character in "<>&0123456789" and self._redirect(node):
                continue
            if character == "(" and len(node.words) == 1 and self._take_empty_parentheses():
                return self._function_body("".join([part.text for part in node.words[0]]))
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
            while self._skip_lines() and (words := self._words()):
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
        self._skip_blanks()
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

    def _read_heredoc(self, redirect: Redirect) -> None:
        delimiter, start = redirect.target[0], self.at
        indent = "\t" if redirect.operator == "<<-" else ""
        end, self.at = self._heredoc_end(delimiter.text, indent)
        body = self.text[start:end]
        plain = len(body) if delimiter.quoted else 0
        if not plain and len(body) > _LARGE_HEREDOC:
            # Variables alone run nothing, so a large body is expanded from its first command on.
            starts = [found for mark in ("$(", "`") if (found := body.find(mark)) >= 0]
            plain = body.rfind("\n", 0, min(starts)) + 1 if starts else len(body)
        rest = self.parts_of(body[plain:]) if body[plain:] else []
        redirect.target = syntax.literal(body[:plain]) + rest

    def _heredoc_end(self, delimiter: str, indent: str) -> tuple[int, int]:
        """Where the body ends, and where the commands go on."""
        text, position = self.text, self.at
        while position < len(text) and (found := text.find(delimiter, position)) >= 0:
            line_start = text.rfind("\n", 0, found) + 1
            after = found + len(delimiter)
            line_end = text.find("\n", after)
            position = line_end + 1 if line_end >= 0 else len(text)
            if not text[line_start:found].strip(indent):
                if not text[after:position].strip("\r\n"):
                    return line_start, position
                if self._open_parentheses and text[after] == ")":
                    return line_start, after
        # With no end, a shell takes all the rest as the body. An indented end was meant as one.
        self.understood = False
        for ending in (f"{delimiter}\n", f"{delimiter} \n"):
            if delimiter and (found := text.find(ending, self.at)) >= 0:
                return found, found + len(ending)
        return len(text), len(text)


_COMPOUNDS = {
    "{": Parser._group,
    "if": Parser._if,
    "while": Parser._while,
    "until": Parser._until,
    "for": Parser._for,
    "select": Parser._for,
    "case": Parser._case,
    "[[": Parser._test,
    "function": Parser._function,
}
