"""The hooks that claude-hooks installed, and the custom hooks on its runtime."""

import os
import re
import sys
from pathlib import Path

from hookkit.agents.claude.registration import LAUNCHER
from hookkit.loader import cache_folder
from scaffold.doctor.checks.runtime import python_faults
from scaffold.doctor.checks.starting import file_faults, syntax_faults
from scaffold.doctor.findings import Findings, Place, finding
from scaffold.doctor.hooks import Body, Hook
from scaffold.doctor.project import Project
from scaffold.doctor.scripts import SHELL
from scaffold.files import conflict_line
from scaffold.template.revision import file_hash

_TOO_OLD = re.compile(r"python(?:2|3\.[0-8]\b)")


def check(project: Project, hooks: list[Hook]) -> Findings:
    ours = [hook for hook in hooks if hook.is_ours]
    ours.sort(key=lambda hook: not hook.is_guard)
    examined: set[Path] = set()
    for hook in ours:
        yield from _files(project, hook, examined)
        yield from _platform(project, hook)
    if ours:
        yield from _python(project, ours[0])


def _files(project: Project, hook: Hook, examined: set[Path]) -> Findings:
    entry = hook.handler.registration
    way_up = "../" * entry.root.split("/").count("..")
    launcher = Path(os.path.normpath(project.root / way_up / LAUNCHER))
    managed, modules = launcher.parent, [name.replace("-", "_") for name in entry.hooks]
    bundle = managed / "hookkit.txt"
    if (managed / "hookkit/protocol.py").is_file() and not bundle.exists():  # as 0.1.0 installs it
        runtime = [launcher, managed / "quickstart.py", managed / "hookkit/protocol.py"]
        scripts = [managed / module / "hook.py" for module in modules]
    else:
        runtime = [launcher, managed / "hookkit.py", bundle]
        scripts = [managed / f"{module}.py" for module in modules]
    if entry.is_custom:
        scripts = [managed.parent / entry.hooks[0] / "hook.py"]
    for path in (*runtime, *scripts):
        if not path.is_file():
            is_custom = entry.is_custom and path in scripts
            fix = "Restore it with git, or remove the handler." if is_custom else None
            place, problem = hook.handler.place("command"), f"{project.name_of(path)} is missing."
            if path not in examined:
                yield hook.failure("broken-install", place, problem, fix)
            examined.add(path)
            if path in runtime:
                return
        elif path not in examined:
            beside = [] if path.parent == managed else sorted(path.parent.rglob("*.py"))
            for source in beside or [path]:
                examined.add(source)
                if not source.name.startswith("test_") and not _is_as_rendered(project, source):
                    yield from _source(project, hook, source, bundle)


def _is_as_rendered(project: Project, path: Path) -> bool:
    if not path.is_file() or b"\r" in (data := path.read_bytes()):
        return False
    return project.rendered_hashes.get(project.name_of(path)) == file_hash(data)


def _source(project: Project, hook: Hook, path: Path, bundle: Path) -> Findings:
    file = project.script_file(str(path))
    if path.suffix != ".txt":
        yield from file_faults(hook, file, is_direct=False)
    if path.suffix == ".sh" and not conflict_line(file.text):
        yield from syntax_faults(hook, Body(project.script(SHELL, file.text, path), Place(path)))
    elif path == bundle or not conflict_line(file.text):
        yield from python_faults(project, hook, file, bundle)


def _platform(project: Project, hook: Hook) -> Findings:
    for name in hook.handler.registration.hooks if hook.handler.registration.is_managed else ():
        platforms = project.catalogue.hooks.get(name, {}).get("platforms", [sys.platform])
        if sys.platform not in platforms:
            problem = f"{name} works only on {' and '.join(platforms)}, and this is {sys.platform}."
            yield finding("unsupported-platform", hook.handler.place(), problem)


def _python(project: Project, hook: Hook) -> Findings:
    """Looks where launch.sh does. It starts no interpreter, so it goes by their real names."""
    chosen = project.env.get("CLAUDE_HOOKS_PYTHON") or os.environ.get("CLAUDE_HOOKS_PYTHON")
    remembered = project.script_file(f"{cache_folder()}/python").text.strip()
    candidates = [chosen] if chosen else [remembered, "python3", "python", "py"]
    found = (project.which(name) for name in candidates if name)
    if not any(path and not _TOO_OLD.match(Path(path).resolve().name) for path in found):
        where = f"at CLAUDE_HOOKS_PYTHON ({chosen})" if chosen else "on PATH"
        problem = f"There is no Python 3.9 or newer {where}."
        fix = "Install one, or set CLAUDE_HOOKS_PYTHON to its path."
        yield hook.failure("missing-program", hook.handler.place("command"), problem, fix)
