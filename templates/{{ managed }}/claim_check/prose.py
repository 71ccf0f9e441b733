"""Reduces a Markdown message to the words that it asserts, clause by clause.

Plain string methods throughout: importing `re` and compiling patterns would double the run.
"""

from __future__ import annotations

from claim_check import vocabulary as known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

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


def clauses(words: list[str]) -> Iterator[list[str]]:
    """The asserted parts of a sentence, each cut short at the first doubt or denial."""
    doubted = False
    for joiner, clause in _share_verbs(_split(words)):
        if joiner in known.FRESH_STARTS:
            doubted = False
        if clause[0] in known.IMPERATIVES and known.NOT_AFTER_IMPERATIVES.isdisjoint(clause[1:2]):
            doubted = True
        if doubted:
            continue
        end = next((at for at in range(len(clause)) if _casts_doubt(clause, at)), None)
        doubted = end is not None
        if doubted and clause[end or 0] in known.CONDITIONS:
            continue  # "the tests pass if ..." asserts nothing
        if known.PAST_OR_HEDGED.isdisjoint(clause[:end]):
            yield clause[:end]


def _casts_doubt(clause: list[str], at: int) -> bool:
    word = clause[at]
    if word in known.NEGATIONS:  # "I have not confirmed that A and B" reaches past the "and"
        return not known.KNOWING.isdisjoint(clause[at + 1 : at + 6])
    if word == "to":
        return not known.AIMS.isdisjoint(clause[at + 1 : at + 2])
    return word in known.CONDITIONS or word in known.DOUBTS


def _share_verbs(parts: Iterator[tuple[str, list[str]]]) -> Iterator[tuple[str, list[str]]]:
    """Reads "tests and lint pass" as "tests pass and lint pass"."""
    subjects: list[list[str]] = []
    for joiner, clause in parts:
        if known.BARE_SUBJECTS.issuperset(clause):
            subjects.append(clause)
            continue
        verb = next((at for at, word in enumerate(clause[:4]) if word in known.VERBS), None)
        if verb is not None and joiner in ("and", ","):
            yield from ((joiner, subject + clause[verb:]) for subject in subjects)
        subjects = []
        yield joiner, clause


def _split(words: list[str]) -> Iterator[tuple[str, list[str]]]:
    """An aside in brackets comes after the clause that it interrupts."""
    main: list[str] = []
    asides: list[str] = []
    depth = 0
    for word in words:
        depth += word == "("
        (asides if depth else main).append("," if word in "()" and depth else word)
        depth -= word == ")" and depth > 0
    joiner, clause = "", []
    for word in [*main, *asides, ","]:
        if word not in known.JOINERS:
            clause.append(word)
            continue
        if clause:
            yield joiner, clause
        joiner, clause = word, []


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
