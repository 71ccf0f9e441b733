"""JSON through the standard library's C accelerator alone.

`import json` loads `re` and `enum`, which takes nearly as long as starting Python.
"""

from __future__ import annotations

from _json import encode_basestring_ascii, make_scanner

from hookkit.system.hints import Any

Json = dict[str, Any]


class _ScannerOptions:
    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_float = parse_constant = float
    parse_int = int


_scan = make_scanner(_ScannerOptions())  # type: ignore[arg-type]


def loads(data: bytes) -> Any:
    """Parse UTF-8 JSON, or raise ValueError."""
    text = data.decode("utf-8", "replace").strip("\ufeff \t\r\n")
    try:
        value, end = _scan(text, 0)
        if end == len(text):
            return value
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except (StopIteration, SystemError):  # how the bare scanner reports bad input
        pass
    import json

    return json.loads(text)  # raises, with the line and column


def dumps(value: object) -> str:
    """One line of ASCII JSON."""
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    if isinstance(value, dict):
        return "{" + ",".join([f"{dumps(str(k))}:{dumps(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join([dumps(item) for item in value]) + "]"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)) and value - value == 0:  # JSON has no NaN or infinity
        return repr(value)
    return "null"


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_at(fields: Json, *keys: str) -> str:
    """The first of these fields that holds text, or ""."""
    for key in keys:
        if isinstance(value := fields.get(key), str):
            return value
    return ""
