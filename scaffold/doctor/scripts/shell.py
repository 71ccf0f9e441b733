"""Reads a shell hook, or a command in settings."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tree_sitter import Node

from scaffold.doctor.scripts import shell_commands as commands
from scaffold.doctor.scripts.model import HOLE, OTHERWISE, STDERR, STDOUT, WHEN, Run, Script, Word
from scaffold.doctor.scripts.shell_words import Words
from scaffold.doctor.scripts.tracer import Tracer
from scaffold.doctor.scripts.trees import line_of, parse, parts_of, shell_error, text_of
from scaffold.doctor.scripts.values import RAW_PAYLOAD, UNKNOWN, as_text, for_each_choice

_STOPS_ON_ERROR = re.compile(r"\bset -\w*e|errexit")
_DEVICES = {"1": STDOUT, "/dev/stdout": STDOUT, "2": STDERR, "/dev/stderr": STDERR}
_PASS_REDIRECTS_ON = ("list", "pipeline", "command", "negated_command")
INHERITED = object()  # the script's own stdin


class Context(NamedTuple):
    """How the command that is being read is connected."""

    stdin: Any = INHERITED
    stdout: str | None = STDOUT
    stderr: str | None = STDERR
    captured: list[Any] | None = None  # takes stdout, in a pipe or in `$(...)`
    is_last: bool = False  # nothing runs after it
    is_tested: bool = False
    # tree-sitter hangs these on a whole list or pipeline. They belong to its last command.
    redirects: tuple[Node, ...] = ()


class ShellReader(Tracer):
    """`visit` hands a node to the method that is named after its type."""

    comments = re.compile(r"(?:^|\s)#(?:[ !].*)?$|^#.*", re.MULTILINE)

    def __init__(self, script: Script, root: Path) -> None:
        super().__init__(script)
        self.words = Words(self, root, self._substitute)
        self.functions: dict[str, Node] = {}
        self.cwd: str | None = None
        self.context = Context()
        self.return_ends_the_script = False

    def read(self) -> None:
        script = self.script
        self.passes_failures_on = bool(_STOPS_ON_ERROR.search(script.code) or "$?" in script.code)
        root = parse("shell", script.source)
        script.syntax_error = shell_error(script.source, root)
        if root.has_error or script.syntax_error:
            script.delegates = True
        else:
            self.visit(root, Context(is_last=True))

    def visit(self, node: Node, context: Context) -> None:
        if context.redirects and node.type not in _PASS_REDIRECTS_ON:
            context = self._redirected(context)
        outer, self.context = self.context, context
        if method := getattr(self, f"_{node.type}", None):
            method(node, context)
        else:
            self._sequence(parts_of(node), context)
        self.context = outer

    def _sequence(self, nodes: list[Node], context: Context) -> None:
        for node in nodes:
            if (after := node.next_sibling) and after.type == "&":
                with self.arm(WHEN, "&"):
                    self.visit(node, Context(None, None, None))
            elif text_of(node.next_named_sibling) in ("exit", "exit $?"):
                self.visit(node, context._replace(is_last=True))
            else:
                self.visit(node, context if node == nodes[-1] else context._replace(is_last=False))
            if node.type == "redirected_statement" and re.match(r"exec \d?>", text_of(node)):
                redirects = tuple(node.children_by_field_name("redirect"))
                context = self._redirected(context._replace(redirects=redirects))

    def _test(self, node: Node, context: Context) -> None:
        self.visit(node, context._replace(is_last=False, is_tested=True, redirects=()))

    def _if_statement(self, node: Node, context: Context) -> None:
        self.choose(self._clauses(node, context), partial(self._sequence, context=context))

    def _clauses(self, node: Node, context: Context) -> Iterator[tuple[str, str, list[Node]]]:
        """Walks the tests of each clause just before that clause is taken."""
        clauses = [node, *(part for part in node.children if part.type.endswith("_clause"))]
        for clause in clauses:
            then = next((part.start_byte for part in clause.children if part.type == "then"), 0)
            parts = [part for part in parts_of(clause) if part not in clauses]
            tests = [part for part in parts if part.start_byte < then]
            for test in tests:
                self._test(test, context)
            condition = " ".join(map(text_of, tests or node.children_by_field_name("condition")))
            if len(parts) == len(tests):
                self.script.syntax_error = (line_of(clause), "a branch has no command in it")
            yield WHEN if tests else OTHERWISE, condition, parts[len(tests) :]

    def _case_statement(self, node: Node, context: Context) -> None:
        ways, (subject, *items) = [], parts_of(node)
        self.words.value(subject)
        for item in items:
            patterns = item.children_by_field_name("value")
            condition = "|".join(map(text_of, patterns))
            kind = OTHERWISE if condition == "*" else WHEN
            body = [part for part in parts_of(item) if part not in patterns]
            ways.append((kind, f"case {text_of(subject)} in {condition}", body))
        self.choose(ways, partial(self._sequence, context=context))

    def _for_statement(self, node: Node, context: Context) -> None:
        *head, body = parts_of(node)
        self.assign(text_of(node.child_by_field_name("variable")), UNKNOWN)
        for part in head:
            self._test(part, context)
        with self.arm(WHEN, " ".join(map(text_of, head))):
            self.visit(body, context._replace(is_last=False))

    _while_statement = _for_statement

    def _list(self, node: Node, context: Context) -> None:
        left, right = parts_of(node)
        is_and = any(part.type == "&&" for part in node.children)
        is_dropped = not is_and and re.fullmatch(r"true|:|exit 0|echo .*", text_of(right))
        # After `a && b`, a failure of `a` is the list's exit code.
        is_last = context.is_last and is_and
        self.visit(left, context._replace(is_last=is_last, is_tested=not is_dropped, redirects=()))
        if is_and and re.match(r"cd \S+$", text_of(left)):
            self.visit(right, context)
            return
        with self.arm(WHEN, text_of(left) if is_and else f"! {text_of(left)}"):
            self.visit(right, context)

    def _pipeline(self, node: Node, context: Context) -> None:
        *first, last = parts_of(node)
        stdin, is_tested = context.stdin, context.is_tested or "pipefail" in self.script.code
        for part in first:
            captured: list[Any] = []
            self.visit(part, Context(stdin, None, context.stderr, captured, is_tested=is_tested))
            stdin = captured[0] if len(captured) == 1 else UNKNOWN
        # tree-sitter can make the `&& ...` that follows a pipeline a part of its last command.
        is_subshell = last.type in ("while_statement", "for_statement", "compound_statement")
        with self.catching(exits=self._catcher(last, context, "pipeline") if is_subshell else None):
            self.visit(last, context._replace(stdin=stdin))

    def _subshell(self, node: Node, context: Context) -> None:
        for part in parts_of(node):
            with self.catching(exits=self._catcher(part, context, "subshell")):
                self.visit(part, context)

    def _catcher(self, node: Node, context: Context, name: str) -> str | None:
        """An exit ends only its subshell, unless something passes the status on."""
        is_passed_on = context.is_last or context.is_tested or self.passes_failures_on
        return None if is_passed_on else f"the {name} on line {line_of(node)}"

    def _substitute(self, node: Node) -> Any:
        captured: list[Any] = []
        inner = Context(self.context.stdin, None, self.context.stderr, captured, is_tested=True)
        cwd = self.cwd
        with self.catching(exits=self._catcher(node, self.context, "`$(...)`")):
            self._sequence(parts_of(node), inner)
        self.cwd = cwd
        return captured[0] if len(captured) == 1 else UNKNOWN

    def _function_definition(self, node: Node, _: Context) -> None:
        if node.children[0].type == "function":
            self.script.bashisms.setdefault("function", line_of(node))
        self.functions[text_of(node.child_by_field_name("name"))] = node

    def _variable_assignment(self, node: Node, _: Context) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        known = self.words.value(value) if value else ""
        self.assign(text_of(name), UNKNOWN if node.children[1].type == "+=" else known)

    def _test_command(self, node: Node, _: Context) -> None:
        text = text_of(node)
        if text.startswith("[[") or " == " in text:
            self.script.bashisms.setdefault("[[" if text[1] == "[" else "==", line_of(node))
        self.words.value(node)
        self._note_looked_for(text)

    def _note_looked_for(self, text: str) -> None:
        self.script.looked_for.update(re.findall(r"[\w.+-]+(?![\w.+/-])", text))

    def _string(self, node: Node, _: Context) -> None:
        self.words.value(node)

    _simple_expansion = _expansion = _command_substitution = _concatenation = _string

    def _redirected_statement(self, node: Node, context: Context) -> None:
        body = node.child_by_field_name("body")
        redirects = tuple(part for part in parts_of(node) if part != body)
        # After `<<EOF`, tree-sitter puts the rest of the line inside the redirect.
        rest = [part for redirect in redirects for part in parts_of(redirect)]
        redirects += tuple(part for part in rest if part.type == "file_redirect")
        if any(part.type == "pipeline" for part in rest):
            context = context._replace(stdout=None, captured=None, is_tested=True)
        if body:
            self.visit(body, context._replace(redirects=redirects + context.redirects))

    def _redirected(self, context: Context) -> Context:
        for node in context.redirects:
            parts = [part for part in parts_of(node) if part.type != "file_descriptor"]
            operator = next((part.type for part in node.children if not part.is_named), "")
            if operator in ("<<<", "&>"):
                self.script.bashisms.setdefault(operator, line_of(node))
            if node.type == "heredoc_redirect":
                context = context._replace(stdin=self.words.here_document(node))
            elif parts:
                target = self.words.value(parts[0])
                descriptor = text_of(node.child_by_field_name("descriptor"))
                context = _with_redirect(context, descriptor, operator, target)
        return context._replace(redirects=())

    def _command(self, node: Node, context: Context) -> None:
        nodes = [part for part in parts_of(node) if part.type != "variable_assignment"]
        own = [part for part in nodes if part.type.endswith("redirect")]
        redirects, nodes = (*own, *context.redirects), [part for part in nodes if part not in own]
        nodes += [late for r in redirects for late in r.children_by_field_name("destination")[1:]]
        if not nodes:
            return
        nodes[0] = nodes[0].named_children[0] if nodes[0].type == "command_name" else nodes[0]
        values = [self.words.value(part) for part in nodes]
        context = self._redirected(context._replace(redirects=redirects))
        name, line = as_text(values[0]), line_of(node)
        if name in self.functions:
            self._call_defined(name, values[1:], context)
            return
        if name == "exit" or (name == "return" and self.return_ends_the_script):
            self.exit(line, for_each_choice(values[1:2], commands.exit_code))
            return
        self._input_and_output(line, name, values[1:], context)
        words = [self.words.word(part, value) for part, value in zip(nodes, values, strict=True)]
        if name in commands.BUILTINS or name in ("sleep", "which"):
            self._builtin(line, words, context)
        else:
            self._run(line, words, context)

    def _call_defined(self, name: str, values: list[Any], context: Context) -> None:
        _, body, *redirects = parts_of(self.functions[name])
        given = {str(number): value for number, value in enumerate(values, 1)}
        inner = context._replace(redirects=tuple(redirects))
        before = self.return_ends_the_script
        self.return_ends_the_script = context.is_last and not context.is_tested
        self.call(name, dict.fromkeys("123", UNKNOWN) | given, lambda: self.visit(body, inner))
        self.return_ends_the_script = before

    def _input_and_output(self, line: int, name: str, values: list[Any], context: Context) -> None:
        texts, stdin = [as_text(value) for value in values], context.stdin
        if commands.reads_all_of_stdin(name, texts):
            if stdin is INHERITED:
                stdin = self.read_stdin(line)
            if name == "jq" and as_text(stdin) == RAW_PAYLOAD:
                for path in commands.jq_fields(commands.jq_filter(texts)):
                    self.script.fields.setdefault(path, line)
        stdin = UNKNOWN if stdin is INHERITED else stdin
        printed = for_each_choice(values, lambda chosen: commands.printed_by(name, chosen, stdin))
        if context.captured is not None:
            is_known = name in ("echo", "printf", "cat", "jq")
            context.captured.append(printed if is_known else UNKNOWN)
        elif printed is not None:
            self.print(line, context.stdout, printed)

    def _builtin(self, line: int, words: list[Word], context: Context) -> None:
        name, *texts = [word.value for word in words]
        first = texts[0] if texts else HOLE
        if name in commands.BASH_BUILTINS or (name == "set" and "pipefail" in texts):
            self.script.bashisms.setdefault(name if name != "set" else "pipefail", line)
        if name == "return":
            self.give_back(line, UNKNOWN)
        elif name == "trap" and "EXIT" in texts and re.fullmatch(r"(?:[^&|]*; *)?exit 0", first):
            self.catches_exits = f"the trap on line {line}"
        elif name == "cd":
            self.cwd = first if os.path.isabs(first) else HOLE
            self.script.folders += words[1:]
        elif name == "sleep" and re.fullmatch(r"\d{1,9}(?:\.\d+)?", first):
            self.sleep(line, float(first))
        elif name == "read":
            for variable in texts:
                self.assign(variable, UNKNOWN)
        elif name in ("test", "type", "hash", "which") or first in ("-v", "-V"):
            self._note_looked_for(" ".join(texts))
        elif name in ("exec", "command", "time") and texts:
            self._run(line, words[1:], context._replace(is_last=context.is_last or name == "exec"))
        elif name in (".", "source", "eval"):
            self.script.delegates = True
            self._run(line, words, context)

    def _run(self, line: int, words: list[Word], context: Context) -> None:
        is_tested = context.is_tested or (self.passes_failures_on and not context.is_last)
        stdin = RAW_PAYLOAD if context.stdin is INHERITED else as_text(context.stdin)
        streams = (context.stdout, context.stderr)
        self.record(Run, line, words, self.cwd, *streams, context.is_last, is_tested, stdin)


def _with_redirect(context: Context, descriptor: str, operator: str, target: Any) -> Context:
    if operator.startswith("<"):
        stdin = target if operator == "<<<" else UNKNOWN
        return context if target == "/dev/stdin" else context._replace(stdin=stdin)
    current = {STDOUT: context.stdout, STDERR: context.stderr}
    stream = current.get(_DEVICES.get(as_text(target), ""))
    if descriptor == "2" or operator.startswith("&"):
        context = context._replace(stderr=stream)
    if descriptor in ("", "1"):
        context = context._replace(stdout=stream, captured=None)
    return context
