"""Saves uncommitted work before a call, and says afterwards if any was lost.

To bring it back: python3 snapshot.py undo --help
"""

from __future__ import annotations

import sys

from hookkit.core.call import BEFORE_TOOL, Call
from hookkit.core.reply import Reply
from hookkit.hooks.snapshot.events import after_call, before_call


def handle(call: Call) -> Reply | None:
    return before_call(call) if call.event == BEFORE_TOOL else after_call(call)


if __name__ == "__main__" and sys.argv[1:]:
    from hookkit.snapshots.command import main

    main(sys.argv[1:], f"{__file__}/../../../..")
