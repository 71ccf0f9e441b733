"""Telling the user what a command did, or would do."""

import shlex
from collections import defaultdict
from pathlib import Path

from hookkit.core.call import ANSWERS_FILES, MANAGED
from scaffold.install.manifest import MANIFEST
from scaffold.install.plan import Change, Plan
from scaffold.repo import SETTINGS, Repo
from scaffold.template.catalogue import Catalogue
from scaffold.template.revision import BUNDLE
from scaffold.template.source import is_network
from scaffold.terminal import print_diff, say, say_wrapped

_MOST_NAMES = 8


def some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest} more" if rest > 0 else "")


def short_path(path: Path | str) -> str:
    """From the working folder, where it is under that."""
    path, here = Path(path), Path.cwd()
    return str(path.relative_to(here) if here in path.parents else path)


def backup_notes(plan: Plan) -> list[str]:
    return [f"{name} had local edits. They are in {copy}" for name, copy in plan.backups.items()]


def print_changes(changes: list[Change]) -> None:
    """A managed folder that comes or goes whole takes one line."""
    groups = defaultdict(list)
    for change in changes:
        groups[change.kind, _listed_as(change)].append(change.name)
    for (kind, place), names in groups.items():
        what = f"{place} ({len(names)} files)" if len(names) > 1 else names[0]
        say(f"  {kind:9}{what}")


def _listed_as(change: Change) -> str:
    folder, slash, _ = change.name.removeprefix(f"{MANAGED}/").partition("/")
    whole = change.kind != "changed" and change.name.startswith(MANAGED) and slash
    return f"{MANAGED}/{folder}/" if whole else change.name


def print_preview(plan: Plan) -> None:
    print_changes(plan.changes)
    for change in plan.changes:
        if _diff_is_of_use(change):
            say()
            print_diff(change.name, _as_text(change.before), _as_text(change.after))
    say("\nThis was a dry run: nothing was changed.")


def _as_text(data: bytes | None) -> str:
    return (data or b"").decode("utf-8-sig", "replace")


def _diff_is_of_use(change: Change) -> bool:
    readable = change.kind == "changed" and change.name not in (BUNDLE, MANIFEST)
    return readable or change.name == SETTINGS


def print_set_up(repo: Repo, plan: Plan, catalogue: Catalogue) -> None:
    profile, packages = catalogue.profiles[repo.profile], repo.packages
    say(f"Set up the {repo.profile} profile in {repo.root}", "bold green")
    guarded = ", ".join(profile["packs"]) if "guard" in repo.hooks else "nothing: the guard is off"
    rows = {
        "Guarded": guarded,
        "Hooks": ", ".join(repo.hooks) or "none",
        "Stacks": ", ".join(repo.stacks) or "none",
        "Packages": some(packages),
        "Source": _describe_source(repo),
    }
    for label, text in rows.items():
        if text:
            say_wrapped(f"  {label:10}{text}", 12)
    places = {_place_to_commit(change.name) for change in plan.changes}
    if len(places) > _MOST_NAMES:
        places = {"*.claude/*", *(place for place in places if not place.endswith(".claude/"))}
    say("\nCommit it, and teammates get the hooks with nothing to install:")
    say(f"  git add {shlex.join(sorted(places))}", "cyan")
    say("Check it, and later pull new rules:")
    say("  claude-hooks test", "cyan")
    say(f"  claude-hooks update{_stock_alternative(repo)}", "cyan")


def _describe_source(repo: Repo) -> str:
    source = repo.answers["_src_path"]
    if source == BUNDLE:
        return "a bundle in the repo: new rules come with a newer claude-hooks"
    return source if is_network(source) else f"{source} (on this machine only)"


def _place_to_commit(name: str) -> str:
    before, folder, _ = name.partition(".claude/")
    return before + folder


def _stock_alternative(repo: Repo) -> str:
    has_history = repo.answers["_src_path"] != BUNDLE and "_commit" in repo.answers
    if not has_history or "\t" in repo.answers["settings_indent"]:  # copier cannot read tabs
        return ""
    option = "" if repo.answers_file == ANSWERS_FILES[0] else f" -a {repo.answers_file}"
    return f"    # or: copier update{option}"
