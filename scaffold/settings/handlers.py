"""Our handlers in a settings file: finding them, and their form in a package."""

from pathlib import PurePosixPath

from hookkit.agents.claude.registration import LAUNCHER, Registration, registrations
from scaffold.settings.file import Json, SettingsFile
from scaffold.template.partials import macros


def our_entries(settings: Json) -> list[Registration]:
    """The handlers of managed hooks."""
    return [entry for entry in registrations(settings) if entry.is_managed]


def own_entries(settings: Json) -> list[Registration]:
    """The handlers of hooks from `new`."""
    return [entry for entry in registrations(settings) if entry.is_custom]


def has_doubled_keys(file: SettingsFile) -> bool:
    """As when two branches each add an event, or `permissions`, at another place in the file."""
    doubled = (keys[0] for keys, _, _ in file.json.repeated)
    return not file.faults and not {"hooks", "permissions"}.isdisjoint(doubled)


def for_every_folder(entry: Registration, scope: str, place: str) -> Registration:
    """Starts the hook that is installed in `place`, wherever the session is."""
    ids, on_failure = ",".join(entry.hooks), entry.handler.get("onFailure", entry.mode)
    command = str(macros("command").hook_command(ids, on_failure, scope=scope, place=place))
    return Registration(entry.event, entry.matcher, {**entry.handler, "command": command})


def for_package(entry: Registration, package: str) -> Registration:
    """Starts the root's hook, and does nothing where the root or that hook is not there."""
    way_up = "../" * len(PurePosixPath(package).parts)
    ids, on_failure = ",".join(entry.hooks), entry.handler.get("onFailure", entry.mode)
    command = str(macros("command").hook_command(ids, on_failure, entry.is_custom, way_up))
    # 0.1.0's, which `status` must find unchanged.
    if entry.is_managed and entry.command.startswith("set -- "):
        script = f"${{3%launch.sh}}{ids.replace('-', '_')}/hook.py"
        mode, needed = ("optional", "$3") if on_failure == "block" else ("continue", script)
        command = (
            f'set -- {ids} {mode} "$CLAUDE_PROJECT_DIR/{way_up}{LAUNCHER}"; '
            f'[ -f "{needed}" ] || exit 0;{entry.command.partition(";")[2]}'
        )
    return Registration(entry.event, entry.matcher, {**entry.handler, "command": command})
