"""What in a repo keeps a correct set-up from guarding anyone."""

from collections.abc import Iterator

from scaffold.git import ask_git
from scaffold.install.settings import live_places, settings_name
from scaffold.policy.state import policy_problems
from scaffold.repo import Repo
from scaffold.settings.file import SettingsFile
from scaffold.settings.validity import invalid_values


def why_hooks_may_not_run(repo: Repo) -> Iterator[str]:
    yield from why_no_hook_loads(repo)
    yield from policy_problems(repo)
    if way_up := ask_git("rev-parse", "--show-cdup", cwd=repo.root):
        yield (
            f"Sessions that start at the top of this git repo, {(repo.root / way_up).resolve()}, "
            "do not load these hooks. Only those that start here do."
        )


def why_no_hook_loads(repo: Repo) -> Iterator[str]:
    """One mistake of the user's can make Claude Code drop a file, with our handlers in it."""
    for name in map(settings_name, live_places(repo.root, repo.packages)):
        file = SettingsFile.load(repo.root / name)
        if file.data.get("disableAllHooks") is True:
            yield f"{name} sets disableAllHooks, so no hook runs. Take that out."
        for value in invalid_values(file):
            if value.drops_the_file:
                yield (
                    f"{name}:{file.line_of(*value.keys)}: {value.problem} So Claude Code drops the "
                    "whole file, and no hook runs. Run: claude-hooks doctor"
                )
