"""Hides the secrets in a tool's result, and refuses to write their markers back."""

from __future__ import annotations

from hookkit.core.call import BEFORE_TOOL, Call
from hookkit.core.reply import Reply


def handle(call: Call) -> Reply | None:
    if call.event == BEFORE_TOOL:
        if "[hidden: " not in str(call.tool.arguments):
            return None
        from hookkit.hooks.secret_mask.write_back import judge_write

        return judge_write(call)
    if not any(call.result.texts):
        return None
    try:
        from hookkit.hooks.secret_mask.results import judge_result

        return judge_result(call)
    except BaseException:
        call.tell_user("secret-mask failed, so Claude was shown this result with nothing hidden.")
        raise
