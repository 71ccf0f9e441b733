"""Holds a turn whose final message claims more than the session shows."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny
from hookkit.hooks.claim_check.claims import find_claims


def handle(call: Call) -> Reply | None:
    claims = {} if call.turn.was_held else find_claims(call.turn.final_message)
    if not claims:
        return None
    from hookkit.hooks.claim_check.evidence import missing_evidence

    gaps = missing_evidence(call, claims)
    if not gaps:
        return None
    from hookkit.secrets.redaction import excerpt

    lines = [
        "claim-check: your final message makes a claim that nothing in this session backs up.",
        *(f'- "{excerpt(claims[kind].sentence, 160)}" {gap}' for kind, gap in gaps.items()),
        "If you cannot, correct the message to say what you have not verified.",
    ]
    return deny("\n".join(lines), f"claim-check.{next(iter(gaps))}")
