"""Our handlers in a settings file: finding them, and their form in a package."""

from pathlib import PurePosixPath

from hookkit.agents.claude.registration import LAUNCHER as LAUNCHER
from hookkit.agents.claude.registration import Registration, registrations
from scaffold.settings.file import Json


def our_entries(settings: Json) -> list[Registration]:
    """The handlers of managed hooks."""
    return [entry for entry in registrations(settings) if entry.is_managed]


def for_package(entry: Registration, package: str) -> Registration:
    """Starts the root's hook, and does nothing where the root or that hook is not there."""
    way_up = "../" * len(PurePosixPath(package).parts)
    if entry.handler["onFailure"] == "block":
        mode, needed = "optional", "$3"
    else:
        mode, needed = "continue", f"${{3%launch.sh}}{entry.hooks[0].replace('-', '_')}.py"
    ids = ",".join(entry.hooks)
    command = (
        f'set -- {ids} {mode} "$CLAUDE_PROJECT_DIR/{way_up}{LAUNCHER}"; '
        f'[ -f "{needed}" ] || exit 0;{entry.handler["command"].partition(";")[2]}'
    )
    return Registration(entry.event, entry.matcher, {**entry.handler, "command": command})
