"""The names and values in a secret file, whichever of the usual formats it has."""

from __future__ import annotations

from hookkit.secrets.values import is_plainly_telling, looks_random
from hookkit.system import fastjson
from hookkit.system.hints import Iterator

Entry = tuple[str, str]  # a value that stands alone has the name ""
_LEADS = ("export ", "declare -x ", "set ", "$env:", "- ")
_ESCAPES = (("\\\\", "\\"), ("\\n", "\n"), ('\\"', '"'), ("\\$", "$"))
_MOST_LINES_QUOTED = 200


def entries_of(file_name: str, text: str) -> Iterator[Entry]:
    if file_name.endswith("netrc"):
        words = text.split()
        yield from (
            (name, value.strip('"'))
            for name, value in zip(words, words[1:])
            if name in ("password", "login")
        )
    elif file_name.endswith(("pgpass", "pgpass.conf")):
        rows = [line.split(":", 4) for line in text.split("\n")]
        yield from (("password", row[4].replace("\\:", ":")) for row in rows if len(row) == 5)
    elif text.lstrip().startswith("<"):
        yield from (
            (tag, value.strip())
            for tag, _, value in (part.partition(">") for part in text.split("<"))
        )
    else:
        yield from _in_json(text) or _in_lines(text.split("\n"))


def secrets_inside(name: str, value: str) -> Iterator[str]:
    """Of a value that is a URL, a connection string or JSON."""
    separator = ";" if ";" in value else "&" if "://" in value else " "
    query = value.partition("?")[2] if separator == "&" else value
    fields = _in_json(value) or [part.partition("=")[::2] for part in query.split(separator)]
    for key, item in fields:
        if len(key) < 40 and (
            is_plainly_telling(key) or (key in ("sig", "key") and looks_random(item))
        ):
            yield item
    for url in [value] if "@tcp(" in value and "://" not in value else value.split("://")[1:]:
        login, _, place = url.partition(" ")[0].rpartition("@")
        user, has_password, password = login.partition(":")
        if (
            has_password
            and "/" not in user
            and not (password.partition("/")[0].isdigit() and "/" in password)
        ):
            yield password
            if "%" in password:
                yield percent_decoded(password)
        elif "/" not in user and looks_random(user, 16):
            yield user
        if "hook" in name.lower() and looks_random(last := place.rpartition("/")[2], 16):
            yield last


def percent_decoded(text: str) -> str:
    """`urllib.parse` would load `re` for every call."""
    first, *rest = text.split("%")
    try:
        return (
            first.encode() + b"".join(bytes.fromhex(p[:2]) + p[2:].encode() for p in rest)
        ).decode()
    except ValueError:
        return text


def _in_json(text: str) -> list[Entry]:
    try:
        waiting = (
            [("", fastjson.loads(text.encode(errors="replace")))]
            if text.lstrip()[:1] == "{"
            else []
        )
    except ValueError:  # comments, perhaps
        return []
    for name, value in waiting:
        if isinstance(value, dict):
            waiting += [(name if key == "value" else key, item) for key, item in value.items()]
        elif isinstance(value, list):
            waiting += [(name, item) for item in value]
    return [(name, value) for name, value in waiting if isinstance(value, str)]


def _in_lines(lines: list[str]) -> Iterator[Entry]:
    """Env, INI, TOML and YAML. An entry that is commented out may still be a live secret."""
    name, is_public = "", False
    for number, raw in enumerate(lines):
        line = raw.strip().lstrip("#; ")
        if line.startswith("-----"):
            is_public = "BEGIN" in line and "PRIVATE" not in line
            continue
        for lead in _LEADS:
            line = line.removeprefix(lead)
        left, sign, right = line.partition("=")
        if ": " in left or left.endswith(":"):
            left, sign, right = f"{line} ".partition(": ")
        if is_public or not line or line[0] == "[":
            continue
        right = right.strip()
        is_padding = (
            sign == "=" and not right.strip("=") and len(line) % 4 == 0 and not left.isupper()
        )
        if "://" in left or not sign or is_padding:
            if " " not in line:
                yield name, line.strip("\"'")
            continue
        name = left.strip("\"' \t").rpartition(":")[2]
        if right[:1] in ('"', "'", "`"):
            yield name, _quoted(right, lines[number + 1 : number + _MOST_LINES_QUOTED])
        else:
            yield name, right.partition(" #")[0].partition("\t#")[0].strip()
        if right[:1] not in ("|", ">"):  # or the lines below are its value, in YAML
            name = ""


def _quoted(text: str, later_lines: list[str]) -> str:
    quote, body = text[0], text[1:]
    if body.count(quote) == body.count("\\" + quote) and not body.endswith(quote):
        body = "\n".join([body, *later_lines])
    escapes = _ESCAPES if quote == '"' else (("'\\''", "'"),)
    for number, (escape, _) in enumerate(escapes):
        body = body.replace(escape, chr(number))
    value = body.partition(quote)[0]
    for number, (_, character) in enumerate(escapes):
        value = value.replace(chr(number), character)
    return value
