"""Running `update`, `enable` or `disable`, and telling the user what came of it."""

import re
import shlex
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hookkit.core.setup import MANAGED
from scaffold.git import ask_git
from scaffold.install.fleet import for_each
from scaffold.install.plan import BACKUPS, Plan
from scaffold.install.update import Outcome, Request, update
from scaffold.policy.changes import show_change
from scaffold.summaries import changes as report
from scaffold.terminal import print_error, print_json, print_table, say, some

_SHOWN_ANSWERS = {
    "_version": "version",
    "_commit": "revision",
    "_src_path": "source",
    "profile": "profile",
    "stacks": "stacks",
    "_hooks": "hooks",
    "agents": "agents",
    "packages": "packages",
    "timeouts": "timeouts",
}


def run_updates(folders: Sequence[Path], request: Request, *, as_json: bool = False) -> int:
    """The exit code."""
    outcomes = for_each(folders, partial(update, request=request), Outcome.failure, "Updating")
    return print_outcomes(outcomes, as_json=as_json)


def print_outcomes(outcomes: list[Outcome], *, as_json: bool) -> int:
    """The exit code."""
    if as_json:
        print_json([outcome.as_json() for outcome in outcomes])
    elif len(outcomes) == 1:
        _print_details(outcomes[0])
    else:
        _print_fleet(outcomes)
    return int(any(outcome.error for outcome in outcomes))


def _print_details(outcome: Outcome) -> None:
    plan = outcome.plan
    if outcome.result == "current" and not outcome.error:
        say(f"{plan.root} is up to date, at version {outcome.after.get('_version')}.")
    elif plan.changes or outcome.policy.files:
        say(f"{'Would update' if outcome.result == 'planned' else 'Updated'} {plan.root}", "bold")
        for label, text in _answer_changes(outcome).items():
            say(f"  {label:9}{text}")
        for name in plan.merged:
            say(f"  {'merged':9}{name} keeps its local edits")
        if outcome.result == "planned":
            report.print_preview(plan)
        else:
            report.print_changes(plan.changes)
        for name in sorted({*outcome.policy.files} - {change.name for change in plan.changes}):
            say(f"  {'changed':9}{name}")
        show_change(outcome.policy)
    _print_trouble(outcome, "")


def _print_trouble(outcome: Outcome, prefix: str) -> None:
    report.print_warnings(outcome.plan, prefix)
    if outcome.error:
        print_error(prefix + outcome.error)
    if outcome.result != "planned" and (names := _to_add(outcome.plan)):
        root = outcome.plan.root
        place = "" if root == Path.cwd() else f" -C {shlex.quote(str(root))}"
        say(f"{prefix}{'Once that is done' if outcome.error else 'To finish'}, run:")
        say(f"  git{place} add {shlex.join(names)}", "cyan")


def _to_add(plan: Plan) -> list[str]:
    """A file that is gone, and that git never had, would make the command fail."""
    names = {MANAGED if name.startswith(MANAGED) else name for name in plan.to_add}
    return sorted(
        name
        for name in names
        if not name.startswith(BACKUPS)
        and ((plan.root / name).exists() or ask_git("ls-files", "--", name, cwd=plan.root))
    )


def _print_fleet(outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.result == "planned":
            _print_details(outcome)
        else:
            _print_trouble(outcome, f"{report.short_path(outcome.plan.root)}: ")
    groups = defaultdict(list)
    for outcome in outcomes:
        if outcome.result != "planned" and (outcome.policy.lines or outcome.policy.commands):
            groups[(*outcome.policy.lines, *outcome.policy.commands)].append(outcome)
    for group in groups.values():
        say(f"In {some([report.short_path(one.plan.root) for one in group])}:", "bold")
        show_change(group[0].policy)
    rows = [
        (
            report.short_path(outcome.plan.root),
            outcome.result,
            _answer_changes(outcome).get("version", outcome.after.get("_version", "")),
            len({*outcome.policy.files, *(change.name for change in outcome.plan.changes)}),
            len(outcome.plan.merged),
        )
        for outcome in outcomes
    ]
    print_table(("Repo", "Result", "Version", "Files changed", "Edits merged"), rows)


def _answer_changes(outcome: Outcome) -> dict[str, str]:
    changes = {}
    for key, label in _SHOWN_ANSWERS.items():
        before, after = outcome.before.get(key), outcome.after.get(key)
        if before == after or not (before or after):
            continue
        if before and _shortened(before) == _shortened(after):
            continue
        if isinstance(after, list | dict):
            old, new = _items(before or []), _items(after)
            signed = [f"+{x}" for x in new if x not in old] + [f"-{x}" for x in old if x not in new]
            changes[label] = " ".join(signed)
        else:
            changes[label] = f"{_shortened(before or '?')} -> {_shortened(after)}"
    return changes


def _shortened(value: object) -> str:
    """A whole commit hash, to the length that git shows."""
    return re.sub(r"^([0-9a-f]{7})[0-9a-f]{33}$", r"\1", str(value))


def _items(value: list[str] | dict[str, float]) -> list[str]:
    return value if isinstance(value, list) else [f"{key}={item}" for key, item in value.items()]
