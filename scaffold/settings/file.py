"""Reading a Claude Code settings file, and writing it back with all else as it was."""

import codecs
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scaffold.errors import UserError
from scaffold.files import read_if_present, write_atomically
from scaffold.settings import layout as json_layout

Json = dict[str, Any]

MAX_BYTES = 16 * 1024 * 1024
_STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]|\\.)*"|(NaN|-?Infinity)')


class SettingsError(UserError):
    """Claude Code drops such a file whole, with every hook in it."""


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    raw: bytes | None  # None when there is no such file
    data: Json

    @property
    def text(self) -> str:
        return (self.raw or b"").decode("utf-8-sig")

    def encode(self, data: Json) -> bytes:
        """The file's bytes with new content, and the same BOM, line endings and layout."""
        bom = codecs.BOM_UTF8 if (self.raw or b"").startswith(codecs.BOM_UTF8) else b""
        # A lone surrogate cannot be UTF-8, and this spells it as JSON does.
        return bom + json_layout.rewrite(self.text, data).encode("utf-8", "backslashreplace")

    def write(self, data: Json) -> None:
        write_atomically(self.path, self.encode(data))


def read_settings(path: Path) -> SettingsFile:
    """A missing or blank file reads as an empty object."""
    raw = read_if_present(path)
    if len(raw or b"") > MAX_BYTES:
        raise SettingsError(f"{path} is over the limit of {MAX_BYTES >> 20} MB. Shorten it.")
    try:
        data = parse_json((raw or b"").decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except RecursionError:
        raise SettingsError(f"{path} is nested too deeply. Flatten it.") from None
    except json.JSONDecodeError as error:
        raise SettingsError(
            f"{path} is not valid JSON: line {error.lineno}, column {error.colno}: "
            f"{_describe(error)}. Claude Code ignores the whole file until that is fixed."
        ) from None
    if not isinstance(data, dict):
        raise SettingsError(f"{path} must hold a JSON object, such as {{}}.")
    return SettingsFile(path, raw, data)


def parse_json(text: str) -> Any:
    def refuse_constant(name: str) -> None:
        found = next(found for found in _STRING_OR_CONSTANT.finditer(text) if found[1])
        raise json.JSONDecodeError(f"{name} is not a JSON value", text, found.start())

    return json.loads(text, parse_constant=refuse_constant) if text.strip() else {}


def _describe(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*")):
        return "JSON has no comments"
    if rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "a merge conflict is unresolved"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "a comma comes before the closing bracket"
    return error.msg.removesuffix(" at")
