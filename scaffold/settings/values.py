"""Whether a value fits a field of the contract, and what a wrong one plainly stands for."""

import re
from collections.abc import Callable
from typing import Any

from scaffold.settings.contract import FieldSpec, contract, near_miss

_KINDS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "text": ("a string", lambda value: isinstance(value, str)),
    "flag": ("true or false", lambda value: isinstance(value, bool)),
    "table": ("an object", lambda value: isinstance(value, dict)),
    "list": ("an array", lambda value: isinstance(value, list)),
    "number": ("a number", lambda value: type(value) in (int, float)),
    "seconds": ("a number above 0", lambda value: type(value) in (int, float) and value > 0),
    "texts": (
        "an array of strings",
        lambda value: isinstance(value, list) and all(isinstance(item, str) for item in value),
    ),
}


def wrong_value(spec: FieldSpec, value: Any) -> str | None:
    """What the value should be, when it is not that."""
    if spec.values:
        return None if value in spec.values else " or ".join(f'"{v}"' for v in spec.values)
    description, fits = _KINDS[spec.kind]
    return None if fits(value) else description


def plain_meaning(spec: FieldSpec, value: Any) -> Any:
    """None when it takes a person to say."""
    if not isinstance(value, str):
        return None
    if spec.values:
        mistakes = contract().value_mistakes.items()
        return near_miss(value, spec.values, {w: m for w, m in mistakes if m in spec.values})
    if spec.kind == "flag":
        return {"true": True, "false": False}.get(value.lower())
    if spec.kind in ("seconds", "number") and (found := re.fullmatch(r"([1-9]\d{0,8})s?", value)):
        return int(found[1])
    return None
