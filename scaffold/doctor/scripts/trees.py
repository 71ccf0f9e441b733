"""Syntax trees from tree-sitter, for the languages that Python cannot parse by itself."""

from functools import cache

from tree_sitter import Language, Node, Parser


@cache
def _parser(language: str) -> Parser:
    if language == "shell":
        from tree_sitter_bash import language as grammar
    elif language == "typescript":
        from tree_sitter_typescript import language_typescript as grammar
    else:
        from tree_sitter_javascript import language as grammar
    return Parser(Language(grammar()))


def parse(language: str, source: str) -> Node:
    data = source.replace("\0", " ").encode("utf-8", "replace")  # a NUL would end the input
    return _parser(language).parse(data).root_node


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def first_error(root: Node) -> tuple[int, str] | None:
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    if node.is_missing:
        return line_of(node), f"`{node.type}` is missing"
    if node.has_error:
        return line_of(node), f"cannot read `{''.join(text_of(node).splitlines()[:1])[:40]}`"
    return None
