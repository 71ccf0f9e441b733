"""What in a repo keeps a correct set-up from guarding anyone."""

from collections.abc import Iterator

from hookkit.policy import POLICY_FILE, lock_is_stale
from hookkit.system.state import read_json
from scaffold.git import ask_git
from scaffold.install.settings import deny_rules_in, live_places, settings_name
from scaffold.repo import Repo
from scaffold.settings.file import Json
from scaffold.settings.handlers import LAUNCHER, our_entries
from scaffold.summaries.changes import some


def why_hooks_may_not_run(repo: Repo) -> Iterator[str]:
    names = [settings_name(place) for place in live_places(repo.root, repo.packages)]
    yield from why_no_hook_loads(repo)
    if lock_is_stale(str(repo.root)):
        yield f"{POLICY_FILE} is not compiled yet. Run: claude-hooks sync"
    if way_up := ask_git("rev-parse", "--show-cdup", cwd=repo.root):
        yield (
            f"Sessions that start at the top of this git repo, {(repo.root / way_up).resolve()}, "
            "do not load these hooks. Only those that start here do."
        )
    query = ("check-ignore", "--no-index", "--", LAUNCHER, repo.answers_file, *names)
    if ignored := ask_git(*query, cwd=repo.root).splitlines():
        yield (
            f"git ignores {some(ignored)}, so teammates will not get the hooks, and a stock "
            "`copier update` can delete them. Ignore only .claude/settings.local.json; "
            f"`git check-ignore -v {ignored[0]}` shows the rule."
        )


def why_no_hook_loads(repo: Repo) -> Iterator[str]:
    """One mistake of the user's can make Claude Code drop a file, with our handlers in it."""
    for name in map(settings_name, live_places(repo.root, repo.packages)):
        settings = read_json(str(repo.root / name))
        if settings.get("disableAllHooks") is True:
            yield f"{name} sets disableAllHooks, so no hook runs. Take that out."
        if not _is_all_ours(settings):
            yield from _fatal_mistakes(repo, name)


def _is_all_ours(settings: Json) -> bool:
    events: Json = {}
    for event, matcher, handler in our_entries(settings):
        group = {"matcher": matcher} if matcher else {}
        events.setdefault(event, []).append({**group, "hooks": [handler]})
    return settings == {"permissions": {"deny": deny_rules_in(settings)}, "hooks": events}


def _fatal_mistakes(repo: Repo, name: str) -> Iterator[str]:
    from scaffold.doctor.checks import structure, top_level
    from scaffold.doctor.findings import kinds
    from scaffold.doctor.settings import PROJECT, load

    file = load(repo.root / name, PROJECT)
    for found in (*top_level.check(file), *structure.check(file)):
        if found.effect == kinds()["settings-syntax"]["effect"]:
            yield (
                f"{name}:{found.place.line}: {found.problem} So Claude Code drops the whole file, "
                "and no hook runs. Run: claude-hooks doctor"
            )
