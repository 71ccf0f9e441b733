"""Events and keys under "hooks" that the client passes over."""

from functools import partial

from scaffold.doctor.findings import ERROR, NOTE, DoctorFinding, Findings, finding
from scaffold.doctor.settings import Entry, Group, Handler, ScopedSettings
from scaffold.settings.contract import contract, near_miss

# Other tools have these, so they look as though they would do something.
_IMAGINED_KEYS = (
    *("enabled", "disabled", "blocking", "cwd", "env", "background", "run_in_background"),
    *("continueOnError", "failClosed", "file_paths", "paths", "conditions"),
)


def check(file: ScopedSettings) -> Findings:
    for name in file.table("hooks"):
        meant = contract().event_meant_by(name)
        if meant and meant != name:
            yield _misspelt_event(file, name, meant)
        elif not meant and name != "hooks":
            problem = f"Claude Code {contract().client} has no event `{name}`."
            yield finding("unknown-event", file.place("hooks", name), problem)
    for group in file.groups:
        yield from _group(group)
        for handler in group.handlers:
            yield from _handler(handler)


def _misspelt_event(file: ScopedSettings, name: str, meant: str) -> DoctorFinding:
    hooks, keys, text = file.table("hooks"), ("hooks", name), file.json
    repair = None
    first_to_mean_it = next(key for key in hooks if contract().event_meant_by(key) == meant)
    if meant not in hooks and name == first_to_mean_it:
        repair = file.repair(text.rename(keys, meant))
    elif isinstance(hooks.get(meant), list) and isinstance(hooks[name], list) and hooks[name]:
        groups = text.source(text.span(keys))[1:-1].strip()
        repair = file.repair(text.remove(keys), text.append(("hooks", meant), groups))
    repair = repair if near_miss(name, [meant]) else None  # another word is only a guess
    problem, fix = f"There is no event `{name}`.", f"Use `{meant}`."
    return finding("misspelt-event", file.place(*keys), problem, fix=fix, repair=repair)


def _group(group: Group) -> Findings:
    yield from _stray_keys(group, ["matcher", "hooks"])
    for name in ("timeout", "onFailure", "if", "async"):
        if name in group.fields:
            problem, fix = f'"{name}" is on the group.', "Move it to each handler."
            yield finding("ignored-key", group.place(name), problem, fix=fix)
    for handler in group.handlers:
        if "matcher" in handler.fields:
            yield _matcher_on_handler(group, handler)


def _matcher_on_handler(group: Group, handler: Handler) -> DoctorFinding:
    repair = None
    if "matcher" not in group.fields and len(group.handlers) == 1:
        moved = group.edit("matcher", handler.fields["matcher"])
        repair = group.file.repair(moved, *handler.removing("matcher").edits)
    problem, fix = '"matcher" is on the handler.', 'Move it to the group, beside "hooks".'
    return finding("ignored-key", handler.place("matcher"), problem, fix=fix, repair=repair)


def _handler(handler: Handler) -> Findings:
    fields = handler.fields
    yield from _stray_keys(handler, list(contract().handler_fields))
    if handler.args is not None and "shell" in fields:
        problem = '"shell" does nothing beside "args".'
        yield finding("ignored-key", handler.place("shell"), problem)
    if fields.get("once") is True:
        effect = "It ignores the key, and runs the hook every time."
        problem = '"once" works only in a skill.'
        yield finding("ignored-key", handler.place("once"), problem, effect=effect)


def _stray_keys(entry: Entry, known: list[str]) -> Findings:
    mistakes = {wrong: right for wrong, right in contract().key_mistakes.items() if right in known}
    for name in [name for name in entry.fields if name not in known]:
        ignored = partial(finding, "ignored-key", entry.place(name), f'There is no "{name}" key.')
        meant = near_miss(name, known, mistakes)
        if meant and meant not in entry.fields:
            edit = entry.file.json.rename((*entry.keys, name), meant)
            repair = entry.file.repair(edit) if near_miss(name, [meant]) else None
            severity = ERROR if meant in ("onFailure", "matcher") else None
            yield ignored(severity=severity, fix=f'Use "{meant}".', repair=repair)
        elif name in _IMAGINED_KEYS:
            is_harmless = (name, entry.fields[name]) == ("enabled", True)
            yield ignored(severity=NOTE if is_harmless else None)
