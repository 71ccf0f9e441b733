"""How the guard read a call, and why it decided as it did."""

import shlex
from pathlib import Path
from typing import Any

from hookkit.agents.claude.tools import input_for
from hookkit.hooks.guard.judge import MalformedCallError, steps_of
from hookkit.hooks.guard.rule import Objection
from hookkit.shell.command import shown
from hookkit.shell.syntax import LimitError
from scaffold.policy.judge import Judge
from scaffold.terminal import say

MOST_COMMANDS_SHOWN = 100
_STYLES = {"deny": "bold red", "ask": "bold yellow", "pass": "bold green"}
_ALLOW_LIFTS = ("secrets.", "files.delete-outside", "files.delete-uncommitted", "guardrails.change")


def explanation_of(judge: Judge, tool: str, text: str, cwd: Path) -> dict[str, Any]:
    tool_input = input_for(tool, text)
    finding = judge.verdict(tool, tool_input, cwd)
    try:
        steps = list(steps_of(judge.call(tool, tool_input, cwd)))
    except (LimitError, MalformedCallError):
        steps = []
    commands = [
        {
            "argv": [shown(word) for word in (command.name, *command.args) if word],
            "cwd": shown(command.state.folder),
            "via": list(command.wrappers),
            "effects": [
                {"action": effect.action, "path": shown(effect.path), "recursive": effect.recursive}
                for effect in effects
                if effect.action != "show-variables"
            ],
        }
        for command, effects in steps
    ]
    verdict = _described(finding) if finding else {"verdict": "pass", "rule": None}
    return {"profile": judge.profile, "commands": commands, **verdict}


def _described(finding: Objection) -> dict[str, Any]:
    rule = finding.rule
    overrides = [f'Set "{rule.id}" = "off" (or "ask", "deny") under [rules] in .claude/hooks.toml.']
    if rule.id.startswith("guard."):
        overrides = []
    elif rule.id.startswith(_ALLOW_LIFTS) and finding.path:
        overrides.insert(0, f"claude-hooks allow {shlex.quote(shown(finding.path))}")
    return {
        "verdict": finding.verdict,
        "rule": rule.id,
        "subject": shown(finding.subject),
        "path": shown(finding.path) or None,
        "reason": f"{rule.harm} {rule.advice}".strip(),
        "instead": rule.instead or None,
        "overrides": overrides,
    }


def show(explanation: dict[str, Any], cwd: Path) -> None:
    say("Read as:", "bold")
    commands = explanation["commands"]
    for command in commands[:MOST_COMMANDS_SHOWN]:
        notes = [f"via {', '.join(command['via'])}"] if command["via"] else []
        notes += [f"in {command['cwd']}"] if Path(command["cwd"]) != cwd else []
        suffix = f"  ({'; '.join(notes)})" if notes else ""
        say(f"  {shlex.join(command['argv'])[:300]}{suffix}")
        for effect in command["effects"]:
            reach = ", and all below it" if effect["recursive"] else ""
            say(f"    {effect['action']} {effect['path']}{reach}", "cyan")
    if len(commands) > MOST_COMMANDS_SHOWN:
        say(f"  and {len(commands) - MOST_COMMANDS_SHOWN} more")
    verdict = explanation["verdict"]
    by_rule = f", by rule {explanation['rule']}" if explanation["rule"] else ""
    say(f"Verdict under {explanation['profile']}: {verdict}{by_rule}", _STYLES[verdict])
    if explanation["rule"]:
        say(f"  {explanation['reason']}")
    if explanation.get("instead"):
        say(f"  For example: {explanation['instead']}")
    if explanation.get("overrides"):
        say("To override it:", "bold")
        say("\n".join(f"  {way}" for way in explanation["overrides"]))
