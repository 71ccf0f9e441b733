"""The nodes of compound commands, which most command lines do without."""

from __future__ import annotations

from hookkit.shell.syntax import Node, Part, Simple


class Redirected(Node):
    """A compound command with redirects, which `carrier` holds."""

    def __init__(self, body: Node, carrier: Simple) -> None:
        self.body = body
        self.carrier = carrier


class Branches(Node):
    """`if`, `while` and `case`: the body of the first condition that holds. None may hold."""

    repeats = False

    def __init__(self, branches: list[tuple[Node, Node]], otherwise: Node | None) -> None:
        self.branches = branches
        self.otherwise = otherwise


class Match(Node):
    """The condition of one branch of `case`."""

    def __init__(self, subject: list[Part], patterns: list[list[Part]]) -> None:
        self.subject = subject
        self.patterns = patterns


class While(Branches):
    repeats = True


class Loop(Node):
    def __init__(self, variable: str, values: list[list[Part]], body: Node) -> None:
        self.variable = variable
        self.values = values
        self.body = body


class Function(Node):
    def __init__(self, name: str, body: Node) -> None:
        self.name = name
        self.body = body
