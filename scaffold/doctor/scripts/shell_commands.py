"""What the commands that hooks mostly use print and read."""

import re
from typing import Any

from scaffold.doctor.scripts.model import HOLE
from scaffold.doctor.scripts.values import UNKNOWN, Serialised, as_text, json_object, spaced

BUILTINS = frozenset(
    ": . [ alias bg break builtin caller cd command continue declare disown echo enable eval exec "
    "exit export false fg getopts hash jobs kill let local mapfile popd printf pushd pwd read "
    "readarray readonly return set shift shopt source test time times trap true type typeset "
    "ulimit umask unalias unset wait".split()
)
BASH_BUILTINS = ("source", "shopt", "mapfile", "readarray", "pushd", "let")
# They report on stdout when all goes well.
_TALKATIVE = re.compile(
    r"(?:npm|pnpm|yarn|bun) (?:run|test|install)\b|(?:pytest|make|date|pwd|ls|mypy)(?: |$)"
    r"|(?:go|cargo) test|ruff check|git (?:status|log|diff)\b|(?:npx )?prettier .*--write"
)
_JQ_BINDINGS = ("--arg", "--argjson", "--rawfile", "--slurpfile")  # each takes a name and a value
_JQ_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*")|(\w+)(?=\s*:)|(true|false|null|\d+)|([$.][\w.]*)')


def printed_by(name: str, values: list[Any], stdin: Any) -> Any:
    """None for a command that prints nothing, as far as is known."""
    texts = [as_text(value) for value in values]
    if name == "echo":
        return spaced([value for value in values if value not in ("-e", "-n", "-E", "-ne", "-en")])
    if name == "printf" and texts and texts[0] != "-v":
        if texts[0] in ("%s", "%s\\n") and len(values) == 2:
            return values[1]
        rest = iter(texts[1:])
        return re.sub(r"%[sdbq]", lambda _: next(rest, ""), texts[0].replace("\\n", "\n"))
    if name == "cat":
        return UNKNOWN if _operands(texts) else stdin
    if name == "tee" and stdin != UNKNOWN:
        return stdin
    if name == "jq":
        return _jq_output(jq_filter(texts), stdin)
    is_quiet = _has(r"-\w*q\w*|--quiet|--silent|-s", texts)
    if not is_quiet and (name in ("grep", "egrep") or _TALKATIVE.match(" ".join([name, *texts]))):
        return f"the output of {name}"
    return None


def exit_code(arguments: list[Any]) -> Any:
    text = "".join(map(as_text, arguments))
    return int(text) if re.fullmatch(r"\d{1,3}", text) else UNKNOWN


def _operands(texts: list[str]) -> list[str]:
    return [text for text in texts if not text.startswith("-") and text != "/dev/stdin"]


def reads_all_of_stdin(name: str, texts: list[str]) -> bool:
    if name == "jq":
        return not _has(r"-\w*n\w*|--null-input|--version", texts) and not _jq_operands(texts)[1:]
    if name == "grep":
        return not _has(r"-\w*[rR]\w*", texts) and not _operands(texts)[1:]
    return name == "cat" and not _operands(texts)


def _has(option: str, texts: list[str]) -> bool:
    return any(re.fullmatch(option, text) for text in texts)


def jq_filter(texts: list[str]) -> str:
    return next(iter(_jq_operands(texts)), ".")


def jq_fields(program: str) -> list[str]:
    """The paths that a filter takes straight from its input."""
    first_stage = re.sub(r'"(?:[^"\\]|\\.)*"', "", program).partition("|")[0]
    paths = re.findall(r"(?<![\w\])?$])\.([A-Za-z_][\w.?]*)", first_stage)
    return [path.replace("?", "").rstrip(".") for path in paths]


def _jq_operands(texts: list[str]) -> list[str]:
    operands, rest = [], iter(texts)
    for text in rest:
        if not text.startswith("-"):
            operands.append(text)
        for _ in range(2 if text in _JQ_BINDINGS else 1 if text == "--indent" else 0):
            next(rest, None)
    return operands


def _jq_output(program: str, stdin: Any) -> Any:
    if program.strip() == "." and json_object(as_text(stdin)):
        return stdin
    if not program.lstrip().startswith("{"):
        return UNKNOWN

    def to_json(token: re.Match[str]) -> str:
        if token[1]:
            return re.sub(r"\\\(.*\)", HOLE, token[1])
        return f'"{token[2]}"' if token[2] else token[3] or HOLE

    simplified = re.sub(r'\((?:"(?:[^"\\]|\\.)*"|[^()"])*\)(?=\s*[,}])', "$x", program)
    return Serialised(json_object(_JQ_TOKEN.sub(to_json, simplified)))
