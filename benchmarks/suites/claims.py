"""How often claim-check holds a turn that it should not, and how many claims it catches.

The messages are model-written and model-labelled, and the hook was not tuned on them. Each
ends a turn with an edit and no check, the case in which every claim that is seen is held.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, set_up_sandbox
from hookkit.testing.transcripts import Transcript

MESSAGES = Path(__file__).parents[1] / "data/final_messages.jsonl"


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile", "strict")
    Transcript(sandbox).edit()
    on_claims: list[bool] = []
    on_others: list[bool] = []
    for case in map(json.loads, MESSAGES.read_bytes().splitlines()):
        answer = sandbox.fire("claim-check", "Stop", last_assistant_message=case["message"])
        if answer.code:
            raise RuntimeError(answer.stderr)
        (on_claims if case["claim"] else on_others).append(answer.decision == "block")
    yield _share("False holds, of messages with no claim", on_others, at_most=2)
    yield _share("Unchecked claims caught", on_claims)


def _share(name: str, held: list[bool], at_most: float | None = None) -> Figure:
    detail = f"{sum(held)} of {len(held)}"
    return Figure(name, 100 * sum(held) / len(held), "%", at_most, detail=detail)
