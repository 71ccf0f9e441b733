"""Scans POSIX shell words: quotes, variables and substitutions."""

from __future__ import annotations

from hookkit.shell.syntax import Node, Part, check_nesting, substitution

WORD_ENDS = " \t\r\n;&|<>()"
CASE_ENDS = (";;&", ";;", ";&")
_NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
_OPERATORS = (":-", ":=", ":?", ":+", "##", "%%", "//", "-", "=", "?", "+", "#", "%", "/")


def _marker(characters: str) -> bytes:
    table = bytearray(256)
    for character in characters:
        table[ord(character)] = 1
    return bytes(table)


_SPECIAL = _marker(WORD_ENDS + "\\'\"$`}")
_SPECIAL_IN_QUOTES = _marker('\\"$`')


class Scanner:
    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self.understood = True
        self.unclosed_quote: int | None = None
        # A byte for each character, 1 where it is special: `find` then skips plain text at C speed.
        data = text.encode("ascii", "replace")
        self.special = data.translate(_SPECIAL) + b"\1"
        self._special_in_quotes = data.translate(_SPECIAL_IN_QUOTES) + b"\1"

    def script_in_parentheses(self) -> Node:
        raise NotImplementedError

    def script_of(self, text: str) -> Node:
        raise NotImplementedError

    def take(self, token: str) -> bool:
        found = self.text.startswith(token, self.at)
        if found:
            self.at += len(token)
        return found

    def word(self, ends: str = WORD_ENDS, *, quoted: bool = False) -> list[Part]:
        parts: list[Part] = []
        text = self.text
        while True:
            stop = self.special.find(1, self.at)
            if stop > self.at:
                parts.append(Part("text", text[self.at : stop], quoted))
                self.at = stop
            character = text[self.at : self.at + 1]
            if character in ("<", ">") and text[self.at + 1 : self.at + 2] == "(":
                self.at += 2
                parts.append(
                    substitution(self.script_in_parentheses(), kind="process", text=character)
                )
            elif character == "(" and parts and parts[-1].text[-1:] in ("!", "@", "*", "+", "?"):
                self._extended_glob(parts)
            elif character in ends:  # also true at the end of the text
                return parts
            else:
                self._special_part(character, parts, quoted)

    def _special_part(self, character: str, parts: list[Part], quoted: bool) -> None:
        self.at += 1
        if character == "\\":
            escaped = self.text[self.at : self.at + 1]
            if not self.take("\r\n") and not self.take("\n"):
                parts.append(Part("text", escaped, True))
                self.at += len(escaped)
        elif character == "'" and not quoted:
            parts.append(Part("text", self._until_quote("'", escapes=False), True))
        elif character == '"':
            parts += self.quoted_text('"')
        elif character == "`":
            parts.append(self._backquotes(quoted))
        elif character == "$":
            parts += self._dollar(quoted)
        else:
            parts.append(Part("text", character, quoted))

    def quoted_text(self, closer: str) -> list[Part]:
        """The inside of double quotes or, with no closer, an unquoted here-document."""
        parts: list[Part] = []
        text, start, run = self.text, self.at, []
        while True:
            stop = self._special_in_quotes.find(1, self.at)
            run.append(text[self.at : stop])
            character, following = text[stop : stop + 1], text[stop + 1 : stop + 2]
            self.at = stop + len(character)
            if character == "\\" and following and following in "$`\\\n" + closer:
                run.append(following.strip("\n"))
                self.at += 1
            elif character in ("$", "`", closer, ""):
                if plain := "".join(run):
                    parts.append(Part("text", plain, True))
                run = []
                if character in (closer, ""):
                    break
                parts += self._dollar(True) if character == "$" else [self._backquotes(True)]
            else:
                run.append(character)
        if character != closer:
            self._note_unclosed(start)
        return parts or [Part("text", "", True)]

    def _until_quote(self, quote: str, *, escapes: bool) -> str:
        text, start = self.text, self.at
        end = text.find(quote, start)
        while escapes and end > 0 and self._is_escaped(end, start):
            end = text.find(quote, end + 1)
        if end < 0:
            self._note_unclosed(start)
            end = len(text)
        self.at = min(end + 1, len(text))
        return text[start:end]

    def _is_escaped(self, position: int, start: int) -> bool:
        first = position
        while first > start and self.text[first - 1] == "\\":
            first -= 1
        return (position - first) % 2 == 1

    def _note_unclosed(self, start: int) -> None:
        self.understood = False
        self.unclosed_quote = min(start, self.unclosed_quote or start)

    def _backquotes(self, quoted: bool) -> Part:
        inner = self._until_quote("`", escapes=True)
        pieces = [piece.replace("\\`", "`").replace("\\$", "$") for piece in inner.split("\\\\")]
        return substitution(self.script_of("\\".join(pieces)), quoted=quoted)

    def _dollar(self, quoted: bool) -> list[Part]:
        if self.text.startswith("((", self.at) and (arithmetic := self.arithmetic()):
            return [arithmetic]
        if self.take("("):
            return [substitution(self.script_in_parentheses(), quoted=quoted)]
        if self.text.startswith("[", self.at) and self.text[self.at + 1 : self.at + 2].isdigit():
            self._until_quote("]", escapes=False)  # the old form of arithmetic
            return [Part("arithmetic", "", True)]
        if self.take("{"):
            return [self._braced_variable(quoted)]
        if not quoted and self.take("'"):
            return [Part("text", decode_escapes(self._until_quote("'", escapes=True)), True)]
        if not quoted and self.take('"'):
            return self.quoted_text('"')
        name = self._name(braced=False)
        return [Part("variable", name, quoted) if name else Part("text", "$", True)]

    def _name(self, *, braced: bool) -> str:
        text, start = self.text, self.at
        first = text[start : start + 1]
        if first and (first in "@*#?$!-" or (first.isdigit() and not braced)):
            self.at += 1
        else:
            while text[self.at : self.at + 1] in _NAME_CHARACTERS:
                self.at += 1
        return text[start : self.at]

    def _braced_variable(self, quoted: bool) -> Part:
        self.depth += 1
        check_nesting(self.depth)
        part = Part("variable", self._name(braced=True), quoted)
        if self.take("["):  # which element is meant is not worked out, so all of them count
            part.text += "[@]"
            part.argument = self.parts_of(self._until_quote("]", escapes=False))
        if not self.take("}"):
            part.operator = next((op for op in _OPERATORS if self.take(op)), "other")
            start = self.at
            part.argument = [*part.argument, *self.word("}", quoted=quoted)]
            if not self.take("}"):
                self._note_unclosed(start)
        self.depth -= 1
        return part

    def arithmetic(self) -> Part | None:
        """At `((`. None when these turn out to be two subshells."""
        end = self._closing_parenthesis(self.at + 2)
        if self.text[end : end + 2] != "))":
            return None
        part = Part("arithmetic", "", True)
        part.argument = self.parts_of(self.text[self.at + 2 : end])
        self.at = end + 2
        return part

    def parts_of(self, text: str) -> list[Part]:
        """Text in which only variables and substitutions count."""
        check_nesting(self.depth + 1)
        inner = type(self)(text, self.depth + 1)
        parts = inner.quoted_text("")
        self.understood &= inner.understood
        return parts

    def _closing_parenthesis(self, position: int) -> int:
        unclosed = 1
        while (end := self.text.find(")", position)) >= 0:
            unclosed += self.text.count("(", position, end) - 1
            check_nesting(unclosed)
            if not unclosed:
                return end
            position = end + 1
        return len(self.text)

    def _extended_glob(self, parts: list[Part]) -> None:
        """`!(a|b)` and its kin match nearly anything, so they count as `*`."""
        parts[-1].text = parts[-1].text[:-1] + "*"
        end = self._closing_parenthesis(self.at + 1)
        if end == len(self.text):
            self._note_unclosed(self.at + 1)
        self.at = min(end + 1, len(self.text))


def decode_escapes(text: str) -> str:
    """Backslash escapes, as `$'...'` and printf read them."""
    try:
        return text.encode("latin-1", "backslashreplace").decode("unicode_escape")
    except UnicodeDecodeError:
        return text
