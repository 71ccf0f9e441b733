"""What is done about a result that holds secrets."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, add_context, replace_texts
from hookkit.hooks.secret_mask.finder import secrets_in
from hookkit.hooks.secret_mask.known import Found

BETWEEN_TEXTS = "\n<>\n"  # which no secret spans
MOST_NAMED = 10
NAMES_STORE = "hidden-names"


def marker(name: str) -> str:
    return f"[hidden: {name}]"


def judge_result(call: Call) -> Reply | None:
    texts = list(dict.fromkeys(call.result.texts))
    if not (found := secrets_in(BETWEEN_TEXTS.join(texts), call)):
        return None
    names = list(dict.fromkeys(secret.name for secret in found))
    listed = ", ".join(names[:MOST_NAMED]) + (" and more" if len(names) > MOST_NAMED else "")
    if call.result.is_replaceable:
        with call.store(NAMES_STORE) as hidden:
            hidden.update(dict.fromkeys(names, True))
        advice = (
            f"secret-mask hid {listed} in this result. The real values are unchanged. Refer to "
            "them by variable, and do not try to reveal them. No file holds the [hidden: ...] "
            "markers: to change one, edit only the text around them, and never write them back."
        )
        reply = replace_texts(_masked(texts, found), advice, "secret-mask.hidden")
    else:
        call.tell_user(
            f"secret-mask: Claude was shown {listed}. This kind of result, such as that of a "
            "failed command, cannot be changed by a hook. Rotate what was shown."
        )
        advice = f"secret-mask: this output shows a secret ({listed}). Do not repeat or use it."
        reply = add_context(advice, "secret-mask.shown")
    reply.details = {"secrets": names[:MOST_NAMED], "tool": call.tool.name, "call": call.id}
    return reply


def _masked(texts: list[str], found: list[Found]) -> dict[str, str]:
    """`found` is in order, and counts from the start of the joined texts."""
    new_texts, offset, waiting = {}, 0, found[::-1]
    for text in texts:
        pieces, position = [], 0
        while waiting and waiting[-1].start < offset + len(text):
            secret = waiting.pop()
            start, end = max(secret.start - offset, position), secret.end - offset
            # As many lines as before, so that line numbers stay true.
            pieces += [
                text[position:start],
                marker(secret.name),
                "\n" * text.count("\n", start, end),
            ]
            position = end
        if pieces:
            new_texts[text] = "".join(pieces) + text[position:]
        offset += len(text) + len(BETWEEN_TEXTS)
    return new_texts
