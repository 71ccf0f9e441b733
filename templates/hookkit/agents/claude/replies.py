"""The output and exit code that make Claude Code act on the hooks' replies."""

from __future__ import annotations

from hookkit.core.call import BEFORE_TOOL, PERMISSION_PROMPT, PROMPT, Call
from hookkit.core.reply import MAX_CONTEXT_CHARS, Answer, Verdict
from hookkit.system.fastjson import Json


def encode(call: Call, verdict: Verdict) -> Answer:
    answer, event = Answer(), call.event or BEFORE_TOOL
    specific: Json = {}
    if verdict.decision == "approve":
        specific = {"decision": {"behavior": "allow"}}
    elif verdict.decision == "pass":
        pass
    elif event == PERMISSION_PROMPT:
        specific = {"decision": {"behavior": "deny", "message": verdict.reason}}
    elif event in (BEFORE_TOOL, "PreSkillShellCommand") or verdict.is_failure:
        specific = {
            "permissionDecision": verdict.decision,
            "permissionDecisionReason": verdict.reason,
        }
        if verdict.decision == "deny":  # exit 2 holds even when stray output spoils the JSON
            answer.complaint, answer.exit_code = verdict.reason, 2
    else:  # never exit 2: on Stop, the client ignores it for some stderr texts
        answer.output = {"decision": "block", "reason": verdict.reason}
        if event == PROMPT:  # or the client repeats the prompt, which may hold a secret
            specific = {"suppressOriginalPrompt": True}
    if specific := specific | _changes(call, verdict):
        answer.output["hookSpecificOutput"] = {"hookEventName": event, **specific}
    notices = call.notices
    if verdict.errors and (answer.output or notices or verdict.fails_closed):
        notices = [*notices, *verdict.errors]  # exit 1 would void the rest, or refuse the call
    elif verdict.errors:
        answer.complaint, answer.exit_code = "\n".join(verdict.errors), 1
    if notices:
        answer.output["systemMessage"] = "\n".join(notices)
    return answer


def _changes(call: Call, verdict: Verdict) -> Json:
    """What the hooks add to the model's view, or change in the call or its result."""
    fields: Json = {}
    if verdict.context:
        fields["additionalContext"] = _fit_context(verdict.context)
    if verdict.new_command is not None:
        fields["updatedInput"] = {**call.tool.arguments, "command": verdict.new_command}
    elif verdict.new_input is not None:
        fields["updatedInput"] = verdict.new_input
    if verdict.new_texts:
        from hookkit.core.result_texts import with_texts

        fields["updatedToolOutput"] = with_texts(call.payload["tool_response"], verdict.new_texts)
    return fields


def _fit_context(text: str) -> str:
    """Cut to the client's cap, which counts UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * MAX_CONTEXT_CHARS:
        return text
    return units[: 2 * (MAX_CONTEXT_CHARS - 10)].decode("utf-16-le", "ignore") + "\n[cut]"
