"""The hooks that claude-hooks installed, and the team's own hooks on its runtime."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from hookkit.core.call import MANAGED
from scaffold import HOOK_SOURCES
from scaffold.doctor.checks.starting import file_faults
from scaffold.doctor.findings import Finding, Place, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project
from scaffold.doctor.scripts import PYTHON, SHELL
from scaffold.doctor.source import conflict_line
from scaffold.template.revision import file_hash

_RUNTIME = ("launch.sh", "quickstart.py", "hookkit/protocol.py")
_LAUNCHER = re.compile(r'"\$CLAUDE_PROJECT_DIR/([^"]*launch\.sh)"')
_TOO_OLD = re.compile(r"python(?:2|3\.[0-8]\b)")


def check(project: Project, hooks: list[Hook]) -> Iterator[Finding]:
    ours = sorted((hook for hook in hooks if hook.registration.hook), key=lambda h: not h.is_guard)
    examined: set[Path] = set()
    for hook in ours:
        named = _LAUNCHER.search(hook.handler.command)
        managed = Path(
            os.path.normpath(project.root / (named[1] if named else f"{MANAGED}/x"))
        ).parent
        yield from _files(project, hook, managed, examined)
        yield from _platform(project, hook)
    if ours:
        yield from _python(project, ours[0])


def _files(project: Project, hook: Hook, managed: Path, examined: set[Path]) -> Iterator[Finding]:
    name, is_own = hook.registration.hook, hook.registration.is_own
    folder = managed.parent / name if is_own else managed / name.replace("-", "_")
    for entry in (*(managed / name for name in _RUNTIME), folder / "hook.py"):
        if entry in examined:
            continue
        examined.add(entry)
        if not entry.is_file():
            problem, effect = f"{project.name_of(entry)} is missing.", hook.effect_of_failing()
            fix = (
                "Restore it with git, or remove the handler."
                if is_own and entry.parent == folder
                else None
            )
            yield finding(
                "broken-install", hook.handler.place("command"), problem, effect=effect, fix=fix
            )
            return
        for path in [entry] if entry.suffix == ".sh" else sorted(entry.parent.rglob("*.py")):
            if not (path.name.startswith("test_") or _is_pristine(project, path, managed)):
                yield from _source(project, hook, path)


def _is_pristine(project: Project, path: Path, managed: Path) -> bool:
    """Whether it is as this release ships it, or as an earlier one rendered it."""
    if not path.is_file() or b"\r" in (data := path.read_bytes()):
        return False
    if project.rendered_hashes.get(project.name_of(path)) == file_hash(data):
        return True
    packaged = HOOK_SOURCES / os.path.relpath(path, managed)
    return packaged.is_file() and packaged.read_bytes() == data


def _source(project: Project, hook: Hook, path: Path) -> Iterator[Finding]:
    file = project.script_file(str(path))
    yield from file_faults(hook, file, is_direct=False)
    script = project.script(SHELL if path.suffix == ".sh" else PYTHON, file.text, path)
    if script.syntax_error and not conflict_line(file.text):
        line, message = script.syntax_error
        problem = f"It is not valid {script.language}: {message}."
        yield finding("script-syntax", Place(path, line), problem, effect=hook.effect_of_failing())


def _platform(project: Project, hook: Hook) -> Iterator[Finding]:
    name = hook.registration.hook
    entry = {} if hook.registration.is_own else project.catalogue.hooks.get(name, {})
    if sys.platform not in (platforms := entry.get("platforms", [sys.platform])):
        problem = f"{name} works only on {' and '.join(platforms)}, and this is {sys.platform}."
        yield finding("unsupported-platform", hook.handler.place(), problem)


def _python(project: Project, hook: Hook) -> Iterator[Finding]:
    """Looks where launch.sh does. It starts no interpreter, so it goes by their real names."""
    chosen = project.env.get("CLAUDE_HOOKS_PYTHON") or os.environ.get("CLAUDE_HOOKS_PYTHON")
    remembered = project.script_file(".claude/logs/python").text.strip()
    candidates = [chosen] if chosen else [remembered, "python3", "python", "py"]
    found = (project.which(name) for name in candidates if name)
    if not any(path and not _TOO_OLD.match(Path(path).resolve().name) for path in found):
        where = f"at CLAUDE_HOOKS_PYTHON ({chosen})" if chosen else "on PATH"
        problem = f"There is no Python 3.9 or newer {where}."
        fix = "Install one, or set CLAUDE_HOOKS_PYTHON to its path."
        effect = hook.effect_of_failing()
        yield finding(
            "missing-program", hook.handler.place("command"), problem, effect=effect, fix=fix
        )
