"""Whether a command line means just what it spells.

The shell reader makes good guesses about variables and substitutions. A proof takes none.
"""

from __future__ import annotations

from hookkit.shell import syntax
from hookkit.shell.parser import parse

MAX_CHARACTERS = 10_000
HARMLESS_VARIABLES = ("LC_ALL", "LANG", "NO_COLOR")


def is_plain(text: str) -> bool:
    """Only literal words, joined by pipes, `&&`, `||` and `;`."""
    if len(text) > MAX_CHARACTERS or "$'\\" in text:
        return False
    if not text.replace("\n", "").replace("\t", "").isprintable():
        return False
    try:
        tree, understood = parse(text)
    except syntax.LimitError:
        return False
    return understood and _is_plain(tree)


def _is_plain(node: syntax.Node) -> bool:
    if isinstance(node, syntax.Sequence):
        return all(map(_is_plain, node.steps))
    if isinstance(node, syntax.Chain):
        return all(_is_plain(step) for _, step in node.links)
    if isinstance(node, syntax.Pipeline):
        return all(map(_is_plain, node.stages))
    if isinstance(node, syntax.Subshell):
        return not node.background and _is_plain(node.body)
    if not isinstance(node, syntax.Simple):
        return False
    values = [value for _, values in node.assignments for value in values]
    return (
        all(name in HARMLESS_VARIABLES for name, _ in node.assignments)
        and all(redirect.operator in ("<", ">", ">>", ">&", "&>") for redirect in node.redirects)
        and all(map(_is_literal, [*node.words, *values, *(r.target for r in node.redirects)]))
    )


def _is_literal(word: list[syntax.Part]) -> bool:
    # zsh gives a meaning to `=name` and to brackets after a pattern.
    if word and not word[0].quoted and word[0].text.startswith("=") and word[0].text.strip("="):
        return False
    return all(
        part.kind == "text" and (part.quoted or set(part.text).isdisjoint("$`()[")) for part in word
    )
