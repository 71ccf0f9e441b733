"""Reads a JavaScript or TypeScript hook."""

import re
from functools import reduce
from typing import Any

from tree_sitter import Node

from scaffold.doctor.scripts.model import HOLE, ON_ERROR, OTHERWISE, STDERR, STDOUT, WHEN
from scaffold.doctor.scripts.tracer import Tracer
from scaffold.doctor.scripts.trees import first_error, line_of, parse, parts_of, text_of
from scaffold.doctor.scripts.values import RAW_PAYLOAD, UNKNOWN, Serialised, joined

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_WRAPPERS = (
    *("parenthesized_expression", "await_expression", "template_substitution"),
    *("as_expression", "non_null_expression", "satisfies_expression"),
)
_STDOUT_CALLS = ("console.log", "console.info", "console.debug", "process.stdout.write")
_STDERR_CALLS = ("console.error", "console.warn", "process.stderr.write")
_LITERALS = {"true": True, "false": False, "null": None, "undefined": None}
_ESCAPES = {"\\n": "\n", "\\t": "\t", "\\\n": ""}
_READS_STDIN = re.compile(r"\(\s*(?:0\b|['\"]/dev/stdin|process\.stdin\.fd)")
_LOCAL_MODULE = re.compile(r"""(?:require\(|from |import\()\s*(?:['"][.@]|path\.|`)""")


class NodeReader(Tracer):
    """`visit` gives a node's value, through the method that is named after its type."""

    comments = re.compile(r"^\s*(?://.*|/\*(?s:.*?)\*/)|\s//\s.*", re.MULTILINE)

    def read(self) -> None:
        script = self.script
        script.delegates = bool(_LOCAL_MODULE.search(script.code))
        self.functions: dict[str, Node] = {}
        root = parse(script.language, script.source)
        script.syntax_error = first_error(root)
        if not script.syntax_error:
            self.visit(root)

    def visit(self, node: Node | None) -> Any:
        if node is None:
            return None
        if method := getattr(self, f"_{node.type}", None):
            return method(node)
        if node.type in _FUNCTIONS:
            self.functions.setdefault(text_of(node.child_by_field_name("name")), node)
            return UNKNOWN
        parts = parts_of(node)
        hoisted_first = sorted(parts, key=lambda part: part.type != "function_declaration")
        values = [self.visit(part) for part in hoisted_first]
        return values[0] if node.type in _WRAPPERS else _LITERALS.get(node.type, UNKNOWN)

    def _field(self, node: Node, name: str) -> Any:
        return self.visit(node.child_by_field_name(name))

    def _if_statement(self, node: Node) -> Any:
        self._field(node, "condition")
        condition = text_of(node.child_by_field_name("condition"))
        if re.search(r"require\.main|import\.meta", condition):
            return self._field(node, "consequence")
        then, otherwise = map(node.child_by_field_name, ("consequence", "alternative"))
        return self.either(condition, then, otherwise, self.visit)

    _ternary_expression = _if_statement

    def _switch_body(self, node: Node) -> None:
        cases = [(text_of(case.child_by_field_name("value")), case) for case in parts_of(node)]
        ways = [(WHEN if value else OTHERWISE, value, case) for value, case in cases]
        self.choose(ways, self.visit)

    def _for_in_statement(self, node: Node) -> None:
        source = node.child_by_field_name("right")
        self.visit(source)
        is_stdin = text_of(source) == "process.stdin"
        self._bind(node.child_by_field_name("left"), RAW_PAYLOAD if is_stdin else UNKNOWN)
        with self.arm(WHEN, text_of(source)):
            self._field(node, "body")

    def _try_statement(self, node: Node) -> None:
        handler = node.child_by_field_name("handler")
        with self.catching(errors=handler is not None):
            self._field(node, "body")
        with self.arm(ON_ERROR):
            self.visit(handler)
        self._field(node, "finalizer")

    def _return_statement(self, node: Node) -> None:
        self.give_back(line_of(node), self.visit(next(iter(parts_of(node)), None)))

    def _throw_statement(self, node: Node) -> None:
        arguments = parts_of(parts_of(node)[0].child_by_field_name("arguments"))
        if arguments and ".catch(" not in self.script.code:
            self.crash(line_of(node), self.visit(arguments[0]))

    def _variable_declarator(self, node: Node) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if value and value.type in _FUNCTIONS:
            self.functions[text_of(name)] = value
        elif value and text_of(value) == "process.env":
            for variable in parts_of(name):
                self.script.variables.setdefault(text_of(variable), line_of(variable))
        else:
            self._bind(name, self.visit(value))

    def _assignment_expression(self, node: Node) -> None:
        target, value = node.child_by_field_name("left"), self._field(node, "right")
        if text_of(target) == "process.exitCode":
            self.exit(line_of(node), value)
        else:
            self._bind(target, value)

    def _augmented_assignment_expression(self, node: Node) -> None:
        is_payload = self._field(node, "right") == RAW_PAYLOAD
        self._bind(node.child_by_field_name("left"), RAW_PAYLOAD if is_payload else UNKNOWN)

    def _bind(self, target: Node | None, value: Any) -> None:
        if target is None:
            return
        if target.type == "object_pattern":
            for part in parts_of(target):
                key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
                inner = self.member(value, text_of(key), line_of(part))
                self._bind(part.child_by_field_name("value") or key, inner)
        elif owner := target.child_by_field_name("object"):
            name = text_of(target.child_by_field_name("property"))
            self.set_member(self.visit(owner), name or HOLE, value)
        else:
            self.assign(text_of(target), value)

    def _identifier(self, node: Node) -> Any:
        return self.look_up(text_of(node))

    def _number(self, node: Node) -> Any:
        digits = text_of(node).replace("_", "")
        return int(digits) if digits.isdecimal() and len(digits) < 12 else UNKNOWN

    def _unary_expression(self, node: Node) -> Any:
        value = self._field(node, "argument")
        return -value if node.children[0].type == "-" and isinstance(value, int) else UNKNOWN

    def _string(self, node: Node) -> Any:
        return reduce(joined, map(self.visit, node.named_children), "")

    _template_string = _string

    def _string_fragment(self, node: Node) -> str:
        return text_of(node)

    def _escape_sequence(self, node: Node) -> str:
        return _ESCAPES.get(text_of(node), text_of(node)[1:])

    def _binary_expression(self, node: Node) -> Any:
        operator, left = text_of(node.child_by_field_name("operator")), self._field(node, "left")
        if operator == "+":
            return joined(left, self._field(node, "right"))
        with self.arm(WHEN, text_of(node.child_by_field_name("left"))):
            right = self._field(node, "right")
        kept = right if operator == "&&" else left if operator in ("||", "??") else None
        return self.defaulted(kept)

    def _object(self, node: Node) -> dict[str, Any]:
        members = {}
        for part in parts_of(node):
            if key := part.child_by_field_name("key"):
                name = HOLE if key.type.startswith("computed") else text_of(key).strip("\"'")
                members[name] = self._field(part, "value")
            elif part.type == "shorthand_property_identifier":
                members[text_of(part)] = self._identifier(part)
            else:
                members[HOLE] = self.visit(part)
        return members

    def _member_expression(self, node: Node) -> Any:
        owner = node.child_by_field_name("object")
        key = text_of(node.child_by_field_name("property")) or self._field(node, "index")
        self.note_input(text_of(owner), key, line_of(node))
        return self.member(self.visit(owner), key, line_of(node))

    _subscript_expression = _member_expression

    def _call_expression(self, node: Node) -> Any:
        callee, line = node.child_by_field_name("function"), line_of(node)
        name = text_of(callee)
        arguments = parts_of(node.child_by_field_name("arguments"))
        while callee and callee.type == "parenthesized_expression":
            callee = parts_of(callee)[0]
        owner = self._field(callee, "object") if callee else None
        values = [self.visit(argument) for argument in arguments]
        if function := self._function_at(callee):
            return self._call_defined(function, values)
        self._call_back(name, owner, arguments, values)
        if name == "setTimeout" and re.match(r"r\b|res", text_of(arguments[0] if values else None)):
            self.sleep(line, values[-1] / 1000 if isinstance(values[-1], int) else 0)
        return self._call_library(node, name, owner, values)

    def _call_back(self, name: str, owner: Any, arguments: list[Node], values: list[Any]) -> None:
        is_data = "stdin" in name and values[:1] == ["data"]
        given = [RAW_PAYLOAD] if is_data else [owner] if name.endswith(".then") else []
        is_error = name.endswith(".catch") or values[:1] in (["error"], ["uncaughtException"])
        is_certain = "stdin" in name or name.endswith((".then", ".on"))
        for callback in filter(None, map(self._function_at, arguments)):
            if is_certain and not is_error:
                self._call_defined(callback, given)
            else:
                with self.arm(ON_ERROR if is_error or name == "setTimeout" else WHEN, name[-80:]):
                    self._call_defined(callback, [])

    def _new_expression(self, node: Node) -> Any:
        for argument in parts_of(node.child_by_field_name("arguments")):
            self.visit(argument)
            if callback := self._function_at(argument):
                self._call_defined(callback, [])
        return UNKNOWN

    def _call_library(self, node: Node, name: str, owner: Any, values: list[Any]) -> Any:
        first, line = values[0] if values else None, line_of(node)
        if name in ("process.exit", "Deno.exit", "exit"):
            self.exit(line, first)
        elif name in _STDOUT_CALLS + _STDERR_CALLS:
            self.print(line, STDOUT if name in _STDOUT_CALLS else STDERR, *values)
        elif name == "JSON.stringify":
            return Serialised(first)
        elif name == "JSON.parse":
            return self.parsed(first, name)
        elif name == "Object.assign":
            self.set_member(first, HOLE, UNKNOWN)
        elif name.endswith((".trim", ".toString")):
            return owner
        elif name.endswith("readFileSync") and _READS_STDIN.match(text_of(node), len(name)):
            return self.read_stdin(line)
        return UNKNOWN

    def _function_at(self, node: Node | None) -> Node | None:
        if node is None or node.type in _FUNCTIONS:
            return node
        return self.functions.get(text_of(node).removeprefix("this."))

    def _call_defined(self, function: Node, values: list[Any]) -> Any:
        single, body = map(function.child_by_field_name, ("parameter", "body"))
        parameters = [single] if single else parts_of(function.child_by_field_name("parameters"))
        names = [re.split(r"[\s:=?]", text_of(parameter))[0] for parameter in parameters]
        arguments = dict.fromkeys(names, UNKNOWN) | dict(zip(names, values, strict=False))

        def visit_body() -> None:
            value = self.visit(body)
            if body and body.type != "statement_block":
                self.give_back(line_of(body), value)

        return self.call(str(function.start_byte), arguments, visit_body)
