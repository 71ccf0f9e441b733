"""The catalogue of hooks, and which of them a repo has on."""

from typing import Any

from scaffold.catalogue import Catalogue
from scaffold.repo import Repo
from scaffold.sync.answers import check_answers
from scaffold.terminal import print_table, say

Row = dict[str, Any]


def list_hooks(repo: Repo | None) -> list[Row]:
    catalogue = Catalogue()
    hooks = dict(catalogue.hooks)
    timeouts = {}
    if repo:
        check_answers(repo)
        timeouts = repo.answers.get("timeouts", {})
        hooks |= {hook: _from_a_fork(repo, hook) for hook in repo.hooks if hook not in hooks}
    rows = [
        {
            "id": hook,
            "on": bool(repo and hook in repo.hooks),
            "profile": catalogue.lowest_profile_with(hook),
            "summary": entry["summary"],
            "handlers": [
                {**handler, "timeout": timeouts.get(hook, handler.get("timeout"))}
                for handler in entry["handlers"]
            ],
        }
        for hook, entry in hooks.items()
    ]
    order = [*catalogue.profiles, None]
    return sorted(rows, key=lambda row: (order.index(row["profile"]), row["id"]))


def _from_a_fork(repo: Repo, hook: str) -> Row:
    from scaffold.repo import SETTINGS
    from scaffold.settings_file import read_settings
    from scaffold.sync.handlers import our_entries

    handlers = [
        {"event": event, "timeout": handler.get("timeout"), "onFailure": handler.get("onFailure")}
        for entry in our_entries(read_settings(repo.root / SETTINGS).data)
        for event, _, handler in [entry]
        if entry.hook == hook
    ]
    return {"summary": "From this repo's template.", "handlers": handlers}


def print_hooks(rows: list[Row], is_set_up: bool) -> None:
    def each(row: Row, key: str, separator: str) -> str:
        return separator.join(dict.fromkeys(str(handler[key]) for handler in row["handlers"]))

    print_table(
        ("Hook", "On", "From", "Events", "Timeout", "Failure", "What it does"),
        (
            (
                row["id"],
                "yes" if row["on"] else "-",
                row["profile"] or "opt-in",
                each(row, "event", "\n"),
                each(row, "timeout", "/") + " s",
                each(row, "onFailure", "\n"),
                row["summary"],
            )
            for row in rows
        ),
    )
    if not is_set_up:
        say("\nNo hook is on here yet. Run: claude-hooks init")
