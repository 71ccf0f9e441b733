"""Finding the packages that have moved, by the settings that went with them."""

from difflib import SequenceMatcher

from scaffold.files import is_inside
from scaffold.git import ask_git
from scaffold.repo import SETTINGS, Repo, project_root


def moved_packages(repo: Repo) -> dict[str, str]:
    """The former folder, by the new one."""
    root = repo.root
    gone = [name for name in repo.packages if not (root / name / SETTINGS).exists()]
    if not gone:
        return {}
    query = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", f"*/{SETTINGS}")
    folders = {n.removesuffix(f"/{SETTINGS}") for n in ask_git(*query, cwd=root).split("\0") if n}
    strays = [
        folder
        for folder in sorted(folders - {*repo.packages})
        if is_inside(folder)
        and (root / folder / SETTINGS).is_file()
        and b"/../.claude/hooks/managed/launch.sh" in (root / folder / SETTINGS).read_bytes()
        and project_root(root / folder) == root
    ]
    # One that a sparse checkout leaves out has not moved.
    flagged = ask_git("ls-files", "-t", "-z", "--", f"*/{SETTINGS}", cwd=root).split("\0")
    gone = [name for name in gone if f"S {name}/{SETTINGS}" not in flagged]
    pairs = [(new, old) for new in strays for old in gone]
    moves: dict[str, str] = {}
    for new, old in sorted(pairs, key=lambda pair: -SequenceMatcher(None, *pair).ratio()):
        if new not in moves and old not in moves.values():
            moves[new] = old
    return moves
