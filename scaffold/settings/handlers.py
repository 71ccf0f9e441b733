"""Our handlers in a settings file: finding them, and their form in a package."""

from pathlib import PurePosixPath
from typing import NamedTuple

from hookkit.agents.claude.registration import LAUNCHER as LAUNCHER
from hookkit.agents.claude.registration import Registration, registrations
from scaffold.settings.file import Json


class Entry(NamedTuple):
    event: str
    matcher: str | None
    handler: Json

    @property
    def hook(self) -> str:
        return Registration(*self).hook


def our_entries(settings: Json) -> list[Entry]:
    """As templates/partials/merge.jinja has it. A team's own hook has a word after the path."""
    return [
        Entry(found.event, found.matcher, found.handler)
        for found in registrations(settings)
        if found.is_managed
    ]


def for_package(entry: Entry, package: str) -> Entry:
    """Starts the root's hook, and does nothing where the root or that hook is not there."""
    way_up = "../" * len(PurePosixPath(package).parts)
    if entry.handler["onFailure"] == "block":
        mode, needed = "optional", "$3"
    else:
        mode, needed = "continue", f"${{3%launch.sh}}{entry.hook.replace('-', '_')}.py"
    command = (
        f'set -- {entry.hook} {mode} "$CLAUDE_PROJECT_DIR/{way_up}{LAUNCHER}"; '
        f'[ -f "{needed}" ] || exit 0;{entry.handler["command"].partition(";")[2]}'
    )
    return entry._replace(handler={**entry.handler, "command": command})
