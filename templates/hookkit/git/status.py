"""How the files of a checkout differ from its commit."""

from __future__ import annotations

from hookkit.git.runner import Git

_QUESTION = (
    *("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"),
    *("--untracked-files=all", "--ignore-submodules=none"),
)


class FileStatus:
    """`letters` are git's two: for the index and for the work tree, with a dot for no change."""

    def __init__(self, letters: str, *, is_repository: bool = False) -> None:
        self.untracked = letters == "??"
        self.ignored = letters == "!!"
        self.conflicted = "U" in letters or letters in ("AA", "DD")
        self.staged = letters[0] not in ".?!" and not self.conflicted
        self.modified = letters[1] not in ".?!"  # it differs from the index
        self.added = letters[0] == "A"
        self.deleted = "D" in letters
        # A submodule, worktree or clone is one entry, and has a separate status.
        self.is_repository = is_repository


class Status:
    def __init__(self) -> None:
        self.head = ""  # none before the first commit
        # By path from the checkout's top. The name of a folder that is ignored whole ends in `/`.
        self.files: dict[str, FileStatus] = {}


def read_status(git: Git, *pathspecs: str, ignored: bool = False) -> Status | None:
    """None outside a repository. Raises GitError."""
    listing = git.ask(*_QUESTION, f"--ignored={'matching' if ignored else 'no'}", "--", *pathspecs)
    if listing is None:
        return None
    status = Status()
    kinds: dict[tuple[str, bool], FileStatus] = {}  # shared, as there may be very many files
    for entry in listing.split("\0"):
        mark = entry[:1]
        if mark in ("1", "u"):
            _, letters, submodule, *_, name = entry.split(" ", 8 if mark == "1" else 10)
            kind = letters, submodule[0] == "S"
        elif mark == "?":
            name, kind = entry[2:].rstrip("/"), ("??", entry[-1] == "/")
        elif mark == "!":
            name, kind = entry[2:], ("!!", False)
        else:
            if entry.startswith("# branch.oid "):
                status.head = entry.split()[-1].replace("(initial)", "")
            continue
        if kind not in kinds:
            kinds[kind] = FileStatus(kind[0], is_repository=kind[1])
        status.files[name] = kinds[kind]
    return status
