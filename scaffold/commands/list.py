from pathlib import Path

from scaffold.commands import SET_UP, DirArgument, JsonFlag

PANEL = SET_UP


def command(folder: DirArgument = Path(), as_json: JsonFlag = False) -> None:
    """List every hook, with its events, timeout and failure mode, and whether it is on here."""
    from scaffold.repo import find_repo
    from scaffold.summaries.catalogue import list_hooks, print_hooks
    from scaffold.terminal import print_json

    repo = find_repo(folder)
    if as_json:
        print_json(list_hooks(repo))
    else:
        print_hooks(list_hooks(repo), is_set_up=repo is not None)
