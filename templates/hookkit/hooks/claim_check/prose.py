"""Reduces a Markdown message to the sentences that its writer states, and their words.

Plain string methods throughout: importing `re` and compiling patterns would double the run.
"""

from __future__ import annotations

from hookkit.hooks.claim_check import vocabulary as known
from hookkit.system.hints import Iterator

DASH = "—"
_PLAIN = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "“": '"', "”": '"', "*": "", "\u2013": DASH}
    | {"→": " : ", "\ufe0f": "", "|": " : "}
    | dict.fromkeys("✅✓✔", " ✓ ")
    | dict.fromkeys("❌✗✘", " fail ")
)
_BREAKS = str.maketrans({",": " , ", DASH: " , ", ";": " ; ", "(": " ( ", ")": " ) "})
_INSIDE_CODE = str.maketrans(dict.fromkeys(" ,;()\"'", "\xa0"))
_REWORDINGS = (
    *(("n't", " not"), ("cannot", "can not"), ("'ll", " will"), ("'d ", " would ")),
    *(("'m ", " am "), ("'re ", " are "), ("'ve ", " have "), ("let's", "let us"), ("'s ", " is ")),
    *((": ", " : "), (" - ", " , "), (" -- ", " , "), ("->", " : "), ("up and running", "running")),
    *(("even though", "even"), ("as soon as", "once"), ("looks like", "seems"), ("as before", "")),
    *(("as you asked", ""), ("as expected", "")),
    *((f"{lead} failing", "") for lead in ("previously", "that was", "that were")),
)


def statements(message: str) -> Iterator[tuple[str, list[str]]]:
    """Each sentence that is no quotation, question or item of a plan, and its words."""
    for line in _own_lines(message):
        for sentence in _sentences(_without_quotes(line)):
            if sentence.rstrip(")_ ").endswith("?"):  # a statement may lead up to the question
                sentence = sentence.replace(";", DASH).rpartition(DASH)[0].strip()
                if not known.QUESTION_OPENERS.isdisjoint(_words(sentence)[:1]):
                    continue
            yield sentence, _words(sentence)


def _own_lines(message: str) -> Iterator[str]:
    fence, in_plan = "", False
    for raw in message.translate(_PLAIN).splitlines():
        line = raw.strip()
        if fence or line.startswith(("```", "~~~")):
            fence = "" if fence and line.startswith(fence) else fence or line[:3]
            continue
        if not line or line.startswith((">", "- [ ]", "[ ]", "$ ")):
            continue
        marker = line.split()[0]
        is_marked = marker in ("-", "+", "•", ":") or (marker[:-1].isdigit() and marker[-1] in ".)")
        is_item = is_marked or raw[0].isspace()  # a `*` bullet has left its space behind
        if line.endswith(":") or line.startswith("#") or (not is_item and line.count(" ") < 3):
            lead_in = _words(list(_sentences(line))[-1])
            in_plan = (is_item and in_plan) or not known.PLAN_LEAD_INS.isdisjoint(lead_in)
        elif not is_item:
            in_plan = False
        if not (in_plan and is_item):
            yield line.removeprefix(marker) if is_marked else line


def _without_quotes(line: str) -> str:
    """Code that names a check stays, as one word, since it can be a claim's subject."""
    parts = line.split("`")
    for at in range(1, len(parts) - 1, 2):
        parts[at] = "`" + parts[at].translate(_INSIDE_CODE) + "`"
    line = "".join(parts)
    for opening, closing in (('"', '"'), ("~~", "~~"), (" '", "'")):
        first, *pieces = f" {line}".split(opening)
        if opening == closing:
            line = " … ".join([first, *pieces[1::2]])
        else:
            line = " … ".join([first, *(piece.split(closing, 1)[-1] for piece in pieces)])
    return line


def _sentences(line: str) -> Iterator[str]:
    for mark in ".!?":
        line = line.replace(f"{mark} ", f"{mark}\n")
    for short in ("e.g.", "i.e."):
        line = line.replace(f"{short}\n", f"{short} ")
    return (sentence.strip() for sentence in line.split("\n"))


def _words(sentence: str) -> list[str]:
    text = sentence.lower().translate(_BREAKS) + " "
    for short, long in _REWORDINGS:
        text = text.replace(short, long)
    words = [word.strip(".!_#") for word in text.split(" ")]
    return [_name_of_code(word) if "`" in word else word for word in words if word]


def _name_of_code(code: str) -> str:
    parts = set("".join([char if char.isalpha() else " " for char in code]).split())
    if not parts.isdisjoint(known.TESTS):
        return "tests"
    return "build" if not parts.isdisjoint(known.BUILDS) else "`code`"
