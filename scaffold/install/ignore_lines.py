"""The lines that make git see a set-up that it ignores, and nothing else that it ignored."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath

from hookkit.core.setup import MANAGED
from scaffold.git import GitError, ask_git, git

_OURS_ALONE = (".claude/hooks", MANAGED)  # folders with nothing private to keep ignored


def ignore_lines(root: Path, names: list[str]) -> dict[str, list[str]]:
    """By the .gitignore file to whose end they go. Empty when git ignores none of the files."""
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
    lines: dict[str, dict[str, None]] = defaultdict(dict)
    for name, source in _ignored(root, sorted({*names, *folders})).items():
        # A deeper file overrules the root's, which overrules all others.
        home = source.removesuffix(".gitignore")
        home = home if home != source and name.startswith(home) else ""
        path = "/" + re.sub(r"[\\*?[]| $", r"\\\g<0>", name.removeprefix(home))
        if name in folders:
            added = [f"!{path}/"] if name in _OURS_ALONE else [f"!{path}/", f"{path}/*"]
        else:
            added = [f"!{path.rpartition('/')[0]}/*" if name.startswith(MANAGED) else f"!{path}"]
        lines[f"{home}.gitignore"] |= dict.fromkeys(added)
    return {file: list(added) for file, added in lines.items()}


def _ignored(root: Path, names: list[str]) -> dict[str, str]:
    """With the file whose rule ignores each."""
    fields: list[str] = []
    with suppress(GitError):
        query = ("check-ignore", "--no-index", "--verbose", "-z", "--stdin")
        answer = git(*query, cwd=root, stdin=os.fsencode("\0".join(names)))
        fields = os.fsdecode(answer).split("\0")[:-1]
    prefix = ask_git("rev-parse", "--show-prefix", cwd=root) if fields else ""
    rows = zip(fields[::4], fields[2::4], fields[3::4], strict=True)
    return {name: file.removeprefix(prefix) for file, rule, name in rows if rule[0] != "!"}
