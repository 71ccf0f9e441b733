"""Holds a turn whose final message claims more than the turn shows."""

from __future__ import annotations

from hookkit.event import Event
from hookkit.reply import Reply, deny

# Every claim holds one of these, so that most messages need no reading.
CUES = (
    *("pass", "green", "succe", "buil", "compil", "clean", "fail", "ok", "✅", "✓", "✔"),
    *("run", "up", "live", "listen", "serv", "background", "healthy", "online", "progress"),
    *("ll ", "going to", "watch", "monitor", "poll", "eye"),
)


def handle(event: Event) -> Reply | None:
    message = event.text("last_assistant_message")
    lowered = message.lower()
    if event.payload.get("stop_hook_active") or not any(cue in lowered for cue in CUES):
        return None
    from claim_check.claims import find_claims

    claims = find_claims(message)
    if not claims:
        return None
    from claim_check.evidence import missing_evidence

    gaps = missing_evidence(event, claims)
    if not gaps:
        return None
    from hookkit.redaction import excerpt

    lines = [f'- "{excerpt(claims[kind].sentence, 160)}" {gap}' for kind, gap in gaps.items()]
    return deny(
        "\n".join(
            [
                "claim-check: your final message says more than this turn shows.",
                *lines,
                "Or correct the message to say what you have not verified.",
            ]
        ),
        f"claim-check.{next(iter(gaps))}",
    )
