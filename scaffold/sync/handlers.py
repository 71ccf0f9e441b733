"""Our handlers in a settings file: finding them, and their form in a package."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from scaffold.settings_file import Json

LAUNCHER = ".claude/hooks/managed/launch.sh"


class Entry(NamedTuple):
    event: str
    matcher: str | None
    handler: Json

    @property
    def hook(self) -> str:
        return str(self.handler["command"].split()[2])

    @property
    def is_ours(self) -> bool:
        """As templates/partials/merge.jinja has it. A hook from `new` has a word after the path."""
        start = self.handler["command"].partition(";")[0]
        return bool(start.startswith("set -- ") and start.endswith(f'/{LAUNCHER}"'))


def command_entries(settings: Json) -> Iterator[Entry]:
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in _objects(groups):
            for handler in _objects(group.get("hooks")):
                if isinstance(handler.get("command"), str):
                    yield Entry(event, group.get("matcher"), handler)


def our_entries(settings: Json) -> list[Entry]:
    return [entry for entry in command_entries(settings) if entry.is_ours]


def for_package(entry: Entry, package: str) -> Entry:
    """Starts the root's hook, and does nothing where the root or that hook is not there."""
    way_up = "../" * len(PurePosixPath(package).parts)
    if entry.handler["onFailure"] == "block":
        mode, needed = "optional", "$3"
    else:
        mode, needed = "continue", f"${{3%launch.sh}}{entry.hook.replace('-', '_')}/hook.py"
    command = (
        f'set -- {entry.hook} {mode} "$CLAUDE_PROJECT_DIR/{way_up}{LAUNCHER}"; '
        f'[ -f "{needed}" ] || exit 0;{entry.handler["command"].partition(";")[2]}'
    )
    return entry._replace(handler={**entry.handler, "command": command})


def _objects(items: Any) -> list[Json]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
