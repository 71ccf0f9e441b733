"""What in a repo keeps a correct set-up from guarding anyone."""

from collections.abc import Iterator

from hookkit.policy import POLICY_FILE, lock_is_stale
from scaffold.repo import Repo
from scaffold.settings_file import read_settings
from scaffold.sync.git import ask_git
from scaffold.sync.handlers import LAUNCHER
from scaffold.sync.report import some
from scaffold.sync.settings import live_places, settings_name


def why_hooks_may_not_run(repo: Repo) -> Iterator[str]:
    names = [settings_name(place) for place in live_places(repo.root, repo.packages)]
    for name in names:
        if read_settings(repo.root / name).data.get("disableAllHooks"):
            yield f"{name} sets disableAllHooks, so no hook runs. Take that out."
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
