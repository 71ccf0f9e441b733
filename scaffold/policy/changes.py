"""What a change of policy does, in words."""

import json
from dataclasses import dataclass, field

from hookkit.policy.compiler import flattened
from hookkit.policy.layers import Stack
from hookkit.policy.tables import JOBS
from scaffold.terminal import say

# Settings that name a program to run, or that a team's own hook might take for one.
_RUNNABLE = ("context.commands", "notify.command", "custom.")


@dataclass
class PolicyChange:
    files: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    revision: str = ""

    def describe(self, before: Stack, after: Stack, packs: list[str]) -> None:
        for rule in sorted({*after.schema.verdicts, *before.own_rules, *after.own_rules}):
            old, new = (_verdict(stack, rule, packs) for stack in (before, after))
            if old != new:
                self.lines.append(f"{rule}: {old} -> {new}")
            elif before.own_rules.get(rule) != after.own_rules.get(rule):
                self.lines.append(f"{rule}: redefined")
        olds, news = _settings(before), _settings(after)
        for name in sorted(olds.keys() | news.keys()):
            if olds.get(name) != news.get(name):
                is_command = name.startswith((*_RUNNABLE, "[[tools]]"))
                line = f"{name}: {olds.get(name, 'not set')} -> {news.get(name, 'not set')}"
                (self.commands if is_command else self.lines).append(line)


def _verdict(stack: Stack, rule: str, packs: list[str]) -> str:
    is_on = rule.partition(".")[0] in (*packs, "paths") or rule in stack.own_rules
    return stack.verdict_of(rule) if is_on or rule in stack.merged.get("rules", {}) else "off"


def _settings(stack: Stack) -> dict[str, str]:
    tables = {name: stack.merged.get(name) for name in stack.schema.tables if name != "rules"}
    found = dict(flattened({name: t for name, t in tables.items() if isinstance(t, dict)}))
    found |= {"locked": sorted(stack.locks)} if stack.locks else {}
    for entry in stack.merged.get("tools", ()):
        scope = " ".join([entry.get("package", "."), *entry.get("files", ())])
        found |= {f"[[tools]] {k} in {scope}": entry[k] for k in (*JOBS, "exclude") if k in entry}
    return {name: json.dumps(value, ensure_ascii=False) for name, value in found.items()}


def show_change(change: PolicyChange) -> None:
    for line in change.lines:
        say(f"  {line}")
    if change.commands:
        say("ATTENTION: this changes commands that hooks run on everyone's machine:", "bold red")
        say("\n".join(f"  {line}" for line in change.commands), "bold")
