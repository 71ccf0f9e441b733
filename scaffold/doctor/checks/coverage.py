"""What switches hooks off, replaces them, or gets past them."""

import re
import sys

from hookkit.agents.claude.registration import permission_rules
from scaffold.doctor.findings import WARNING, Findings, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project
from scaffold.doctor.settings import LOCAL, PROJECT, Handler
from scaffold.settings.matchers import matched_tools, parts_of


def check(project: Project, hooks: list[Hook]) -> Findings:
    yield from _switches(project, hooks)
    yield from _copies(hooks)
    for hook in hooks:
        if hook.handler.event.name == "PreToolUse" and hook.refuses and not hook.is_ours:
            yield from _gaps(project, hook)


def _switches(project: Project, hooks: list[Hook]) -> Findings:
    setters = [file for file in project.files if isinstance(file.data.get("disableAllHooks"), bool)]
    if setters and setters[-1].data["disableAllHooks"]:
        place, severity = setters[-1].place("disableAllHooks"), None if hooks else WARNING
        yield finding("hooks-disabled", place, '"disableAllHooks" is true.', severity=severity)
    registered = {name for hook in hooks for name in hook.handler.registration.hooks}
    for file in project.files:
        skipped = re.findall(r"[\w-]+", str(file.table("env").get("CLAUDE_HOOKS_SKIP", "")))
        if names := ", ".join(sorted(registered.intersection(skipped))):
            yield finding(
                "hooks-disabled",
                file.place("env", "CLAUDE_HOOKS_SKIP"),
                f"CLAUDE_HOOKS_SKIP switches off {names}.",
                severity=WARNING,
                effect="It starts these hooks, and they end at once.",
                fix="Remove the variable when you no longer need it.",
            )


def _copies(hooks: list[Hook]) -> Findings:
    """Of handlers with the same command, args and `if`, the one that is loaded last is run."""
    earlier: dict[tuple[str, ...], list[Hook]] = {}
    for hook in hooks:
        copy = hook.handler
        key = (copy.event.name, copy.command, str(copy.args), copy.text("if"))
        same = earlier.setdefault(key, [])
        for original in same[-20:] if copy.command else ():
            if _overlap(original.handler, copy):
                yield from _copy(original, copy)
        same.append(hook)


def _overlap(one: Handler, other: Handler) -> bool:
    if one.matcher == other.matcher or {one.matcher, other.matcher} & {"", "*"}:
        return True
    is_about_a_tool = one.event.is_about_a_tool
    return is_about_a_tool and bool(matched_tools(one.matcher) & matched_tools(other.matcher))


def _copy(original: Hook, copy: Handler) -> Findings:
    first = original.handler
    where = f"{first.file.path.name}:{first.place().line}"
    weakness = None
    if copy.is_async and not first.is_async and (original.is_guard or original.refuses):
        weakness = "is async, so it cannot block"
    elif first.fails_closed and not copy.fails_closed:
        weakness = 'lacks "onFailure": "block"'
    elif original.is_guard and copy.timeout and copy.timeout < min(1, first.timeout or 1):
        weakness = f"has only {copy.timeout} s"
    if weakness:
        problem = f"This copy of the guard at {where} {weakness}."
        yield finding("guard-disarmed", copy.place(), problem)
    elif first.file is copy.file or (first.file.scope, copy.file.scope) == (PROJECT, LOCAL):
        yield finding("duplicate-handler", copy.place(), f"This repeats the handler at {where}.")


def _gaps(project: Project, hook: Hook) -> Findings:
    handler = hook.handler
    names, place = set(parts_of(handler.matcher)), handler.file.place(*handler.keys[:-2], "matcher")
    if "Bash" in names and "PowerShell" not in names and sys.platform == "win32":
        problem, fix = "Bash does not match PowerShell calls.", "Use Bash|PowerShell|Monitor."
        yield finding("guard-gap", place, problem, severity=WARNING, fix=fix)
    if len(writers := names & {"Edit", "Write"}) == 1 and not handler.text("if"):
        problem = f"{writers.pop()} is guarded, but files change through both Edit and Write."
        yield finding("guard-gap", place, problem, fix="Use Edit|Write|NotebookEdit.")
    if handler.text("if").startswith("Bash(git "):
        problem = '"if" misses /usr/bin/git, bash -c "git ..." and scripts that run git.'
        fix = "Decide in the script instead."
        yield finding("guard-gap", handler.place("if"), problem, fix=fix)
    denied = str([permission_rules(file.data, "deny") for file in project.files])
    if "Read" in names and ".env" in hook.code and ".env" not in denied:
        problem = "No hook sees `@.env` in a prompt, and a Read hook does not see Grep or Bash."
        fix = 'Add "Read(.env)" to permissions.deny.'
        yield finding("guard-gap", place, problem, fix=fix)
