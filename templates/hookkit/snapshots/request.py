"""The options of the undo command."""

from __future__ import annotations

from hookkit.system.hints import Sequence

HELP = {
    "id": "A call, from a notice or from --list. Default: the latest that lost work.",
    "path": "Only this file or folder. May be repeated.",
    "list": "Show the calls that changed files.",
    "dry-run": "Show what would be done, and change nothing.",
    "yes": "Do not ask.",
    "json": "Print JSON for scripts.",
    "forget": "Delete all that is saved for this project.",
    "dir": "A folder in the project, which need not exist any more.",
}


class Request:
    id = ""
    paths: Sequence[str] = ()
    lists = dry_run = yes = as_json = forgets = False
    folder = "."

    def __init__(self, **options: object) -> None:
        vars(self).update(options)
