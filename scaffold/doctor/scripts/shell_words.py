"""The values of shell words."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tree_sitter import Node

from scaffold.doctor.scripts.model import HOLE, Word
from scaffold.doctor.scripts.tracer import Tracer
from scaffold.doctor.scripts.trees import line_of, text_of
from scaffold.doctor.scripts.values import UNKNOWN, as_text, for_each_choice

PROJECT_DIR = "CLAUDE_PROJECT_DIR"
_EXPANSION = re.compile(r"\$\{?(\w+|[@*])(?:(:?[-=?])(.*))?\}?", re.DOTALL)
_SCRIPT_FOLDER = re.compile(
    r"""\$\(\s*(?:cd (?:-\S* )*"?\$\()?dirname (?:-- )?"""
    r""""?\$\{?(?:0|BASH_SOURCE(?:\[0])?)\}?"?\s*\)"""
    r"""(?:"? *&& pwd(?: -P)?\s*\))?"""
)
_BASH_EXPANSION = re.compile(r"\$\{\w+(?:/|,,|\^\^|:\d|\[)")
_HEREDOC_EXPANSION = re.compile(r"\\([$`\\])|\$\{?(\w+)\}?|\$\(.*\)|\$\{.*\}|`.*`")


class Words:
    def __init__(self, tracer: Tracer, root: Path, substitute: Callable[[Node], Any]) -> None:
        self.tracer, self.script = tracer, tracer.script
        self.substitute = substitute  # walks the commands of `$(...)`
        self.given = {PROJECT_DIR: str(root), "HOME": os.path.expanduser("~")}

    def word(self, node: Node, value: Any) -> Word:
        parts = node.named_children if node.type == "concatenation" else [node]
        splits = any(p.type.endswith("expansion") and PROJECT_DIR in text_of(p) for p in parts)
        return Word(as_text(value), text_of(node), node.start_byte, splits)

    def value(self, node: Node) -> Any:
        kind, text = node.type, text_of(node)
        if kind in ("word", "number"):
            home = self.given["HOME"] if text.startswith("~/") else None
            return re.sub(r"\\(.)", r"\1", f"{home}{text[1:]}" if home else text)
        if kind == "raw_string":
            return text[1:-1]
        if kind == "string":
            return self._string(node)
        if kind == "concatenation":
            return "".join(as_text(self.value(part)) for part in node.children)
        if kind in ("simple_expansion", "expansion"):
            return self._expansion(node, text.strip())
        if kind == "command_substitution":
            return self._substitution(node, text.strip())
        if kind in ("array", "process_substitution"):
            self.script.bashisms.setdefault("an array" if kind == "array" else "<(", line_of(node))
        for part in node.named_children if kind != "process_substitution" else ():
            self.value(part)
        return UNKNOWN

    def _string(self, node: Node) -> Any:
        source, parts = node.text or b"", []
        position = 1
        for part in node.named_children:
            if part.type != "string_content":
                # tree-sitter counts the blanks before an expansion as a part of it.
                blanks = len(part.text or b"") - len((part.text or b"").lstrip())
                parts += [source[position : part.start_byte + blanks - node.start_byte]]
                parts += [self.value(part)]
                position = part.end_byte - node.start_byte
        values = [
            re.sub(r'\\([$`"\\])', r"\1", part.decode()) if isinstance(part, bytes) else part
            for part in [*parts, source[position:-1]]
            if part != b""
        ]
        if len(values) == 1:
            return values[0]
        return for_each_choice(values, lambda chosen: "".join(map(as_text, chosen)))

    def _expansion(self, node: Node, text: str) -> Any:
        if _BASH_EXPANSION.match(text):
            self.script.bashisms.setdefault(text[:30], line_of(node))
        for part in node.named_children[1:]:
            self.value(part)
        found = _EXPANSION.fullmatch(text)
        if not found:
            for name in node.named_children[:1]:
                self.variable(text_of(name), line_of(node))
            return UNKNOWN
        value = self.variable(found[1], line_of(node), is_optional=bool(found[2]))
        return UNKNOWN if found[2] and found[1] not in self.given else value

    def variable(self, name: str, line: int, *, is_optional: bool = False) -> Any:
        name = "1" if name in "@*" else name
        if self.tracer.names.get(name):
            return self.tracer.look_up(name)
        if name == "1" and not is_optional:
            self.script.argument_line = self.script.argument_line or line
        self.script.variables.setdefault(name, line)
        return self.given.get(name, UNKNOWN)

    def _substitution(self, node: Node, text: str) -> Any:
        if self.script.path and _SCRIPT_FOLDER.fullmatch(text):
            return str(self.script.path.parent)
        if re.fullmatch(r"\$\(git rev-parse --show-toplevel[^()]*\)", text):
            return self.given[PROJECT_DIR]
        return self.substitute(node)

    def here_document(self, node: Node) -> str:
        parts = {part.type: text_of(part) for part in node.children}
        body = parts.get("heredoc_body", "")
        if re.search(r"""['"\\]""", parts.get("heredoc_start", "")):
            return body

        def expand(found: re.Match[str]) -> str:
            value = self.variable(found[2], line_of(node)) if found[2] else HOLE
            return found[1] or as_text(value)

        return _HEREDOC_EXPANSION.sub(expand, body)
