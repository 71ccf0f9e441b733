"""For adapters: the texts in a tool's result, whatever its shape, and the result with new ones."""

from __future__ import annotations

from hookkit.system.hints import Any, Mapping


def texts_in(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict):
        value = () if _is_media(value) else list(value.values())
    return [text for item in value for text in texts_in(item)] if isinstance(value, list) else []


def with_texts(value: Any, new_texts: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return new_texts.get(value, value)
    if isinstance(value, dict):
        return {key: with_texts(item, new_texts) for key, item in value.items()}
    return [with_texts(item, new_texts) for item in value] if isinstance(value, list) else value


def _is_media(fields: dict[str, object]) -> bool:
    """Megabytes of base64, which would hold a token's prefix by chance."""
    is_encoded = "data" in fields and fields.get("type") in ("image", "audio", "base64")
    return is_encoded or ("base64" in fields and "originalSize" in fields)
