"""What an agent tells of the conversation when a turn starts or ends."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Subagent:
    def __init__(self, identity: str, role: str, *, may_write: bool) -> None:
        self.id = identity
        self.role = role  # "" for the client's own, such as the one that compacts
        self.may_write = may_write
        self.transcript = ""


class WakeUp:
    def __init__(self, in_seconds: float, purpose: str) -> None:
        self.in_seconds = in_seconds
        self.purpose = purpose


class Turn:
    prompt = ""  # only when a person sent it, and not the client
    is_from_person = False
    final_message = ""
    was_held = False  # a hook has already refused to let it end
    has_running_tasks = False
    running_subagents: Sequence[Subagent] = ()
    wake_ups: Sequence[WakeUp] = ()
