"""Which parts of a matcher can fire for an event, and why the others cannot."""

import re
import warnings
from dataclasses import dataclass
from functools import cache

from hookkit.agents.claude.matcher import listed_names, matches
from scaffold.settings.contract import EventSpec, contract, near_miss

_PERMISSION_RULE = re.compile(r"\s*(\w+)[(:].*", re.DOTALL)
_PYTHON_ONLY_SYNTAX = re.compile(r"\(\?[a-zA-Z]+\)|\(\?P|[*+?]\+")
_REGEX_PIECE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|.", re.DOTALL)


@dataclass(frozen=True)
class Flaw:
    """A part of a matcher that matches nothing known."""

    kind: str  # misspelt, rule, regex, impossible, retired, or unknown (a newer client may have it)
    part: str
    why: str
    replacement: str | None = None  # set where only one thing can have been meant


def why_never_fires(event: str, matcher: str | None) -> str | None:
    """None when the matcher can fire, or may on a newer client."""
    flaws = find_flaws(event, matcher or "")
    dead = {flaw.part for flaw in flaws if flaw.kind != "unknown"}
    if dead and (matcher in dead or dead >= set(parts_of(matcher or ""))):
        return " ".join(flaw.why for flaw in flaws)
    return None


@cache
def find_flaws(event: str, matcher: str) -> tuple[Flaw, ...]:
    spec = contract().events.get(event)
    if not spec or not spec.subject or matcher in ("", "*") or event == "FileChanged":
        return ()
    is_list = listed_names(matcher) is not None
    if not is_list and (error := _regex_error(matcher)):
        why = f"`{matcher}` is read as a regular expression, and is not a valid one ({error})."
        return (_rule_flaw(spec, matcher) or Flaw("regex", matcher, why),)
    if not spec.values:
        return ()
    judge = _name_flaw if is_list else _pattern_flaw
    return tuple(flaw for part in parts_of(matcher) if (flaw := judge(spec, part)))


def parts_of(matcher: str) -> list[str]:
    """The names of a list, or the outermost alternatives of a regular expression."""
    if (names := listed_names(matcher)) is not None:
        return [name for name in names if name] or [matcher]
    parts, depth = [""], 0
    for piece in _REGEX_PIECE.findall(matcher):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


@cache
def matched_tools(matcher: str) -> frozenset[str]:
    """The built-in tools that a matcher fires for."""
    names = {name: name for name in contract().tools} | contract().renamed_tools
    with warnings.catch_warnings(action="ignore"):
        return frozenset(names[name] for name in names if matches(_in_python(matcher), name))


def _in_python(pattern: str) -> str:
    return re.sub(r"\(\?<(?=\w)", "(?P<", pattern)


def _regex_error(pattern: str) -> str | None:
    if found := _PYTHON_ONLY_SYNTAX.search(re.sub(r"\\.", "x", pattern)):
        return f"JavaScript has no `{found[0]}`"
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(_in_python(pattern))
    except (re.error, RecursionError, OverflowError) as error:
        # JavaScript takes unknown escapes and look-behinds of any width.
        return None if re.search("bad escape|look-behind", str(error)) else str(error)
    return None


def _known_values(spec: EventSpec) -> list[str]:
    return [*spec.values, *(contract().renamed_tools if spec.is_about_a_tool else ())]


def _meant(spec: EventSpec, name: str) -> str | None:
    if spec.is_about_a_tool:
        mistakes = contract().tool_mistakes | contract().retired_tools
        return near_miss(name, _known_values(spec), mistakes)
    longer = [value for value in spec.values if value.startswith(name)]  # `start` for `startup`
    return near_miss(name, spec.values) or (longer[0] if len(longer) == 1 else None)


def _name_flaw(spec: EventSpec, name: str) -> Flaw | None:
    is_mcp_tool = spec.is_about_a_tool and re.fullmatch(r"mcp__\S+__\S+", name)
    if is_mcp_tool or name in _known_values(spec):
        return None
    if spec.is_about_a_tool and name in contract().retired_tools:
        return Flaw("retired", name, f"There is no `{name}` tool any more.", _meant(spec, name))
    if spec.is_about_a_tool and re.fullmatch(r"mcp_\S*", name):
        why = f"`{name}` is compared exactly, and MCP tools are named mcp__SERVER__TOOL."
        return Flaw("misspelt", name, why, f"{name.rstrip('_')}__.*" if "__" in name else None)
    if meant := _meant(spec, name):
        why = f"`{name}` matches nothing: names are compared exactly, and this one is `{meant}`."
        return Flaw("misspelt", name, why, meant)
    if " " in name:
        words = [word for word in name.split() if word.lower() != "or"]
        is_list = bool(words) and all(word in _known_values(spec) for word in words)
        why = f"`{name}` is read as one name. Only `|` and `,` separate names."
        return Flaw("misspelt", name, why, "|".join(words) if is_list else None)
    if name.lower() in ("all", "any", "always"):
        return Flaw("misspelt", name, f"`{name}` is read as a name. `*` matches everything.")
    return _foreign_flaw(spec, name, name in contract().tools)


def _pattern_flaw(spec: EventSpec, pattern: str) -> Flaw | None:
    def hits(flags: str, names: list[str]) -> list[str]:
        with warnings.catch_warnings(action="ignore"):
            return [name for name in names if matches(f"(?{flags}:{_in_python(pattern)})", name)]

    if hits("", _known_values(spec)):
        return None
    if flaw := _rule_flaw(spec, pattern):
        return flaw
    if spec.is_about_a_tool and re.search("mcp|__", pattern) and not re.search("[ ,]", pattern):
        return None
    if re.fullmatch(r"\^?\w+\$?", pattern.strip()):
        name = pattern.strip().strip("^$")
        why = f"In a regular expression, the spaces in `{pattern}` have to match too."
        flaw = _name_flaw(spec, name) or Flaw("misspelt", name, why, name)
        fixed = flaw.replacement and pattern.strip().replace(name, flaw.replacement)
        return Flaw(flaw.kind, pattern, flaw.why, fixed)
    if miscased := hits("i", spec.values):
        why = f"`{pattern}` does not match `{miscased[0]}`: matchers are case-sensitive."
        return Flaw("misspelt", pattern, why)
    if meant := _meant(spec, pattern):
        return Flaw("misspelt", pattern, f"`{pattern}` does not match `{meant}`.", meant)
    is_not_a_name = re.search(r"""[ ,/"'=&;]|\\\.|^\.\w""", pattern) is not None
    return _foreign_flaw(spec, pattern, is_not_a_name or bool(hits("", contract().tools)))


def _rule_flaw(spec: EventSpec, part: str) -> Flaw | None:
    rule = _PERMISSION_RULE.fullmatch(part)
    if not spec.is_about_a_tool or not rule or not _meant(spec, rule[1]):
        return None
    why = f"`{part}` is a permission rule, but a matcher sees only the tool's name."
    return Flaw("rule", part, why, _meant(spec, rule[1]))


def _foreign_flaw(spec: EventSpec, part: str, is_impossible: bool) -> Flaw:
    subject = "the tool's name" if spec.is_about_a_tool else f"`{spec.subject}`"
    values = "" if spec.is_about_a_tool else f" ({', '.join(spec.values)})"
    if is_impossible:
        why = f"`{part}` never matches: on {spec.name} a matcher sees only {subject}{values}."
        return Flaw("impossible", part, why)
    why = f"`{part}` matches no {spec.subject} that Claude Code {contract().client} has{values}."
    return Flaw("unknown", part, why)
