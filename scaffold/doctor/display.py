"""A diagnosis for people, and for scripts."""

import difflib
from typing import Any

from hookkit.secrets.redaction import redact
from scaffold.doctor.diagnosis import Diagnosis
from scaffold.doctor.findings import ERROR, NOTE, SEVERITIES, WARNING, DoctorFinding
from scaffold.doctor.project import Project
from scaffold.doctor.repair import Repairs
from scaffold.files import read_text
from scaffold.terminal import count, print_diff, say

FORMAT_VERSION = 1
_STYLES = {ERROR: "bold red", WARNING: "bold yellow", NOTE: "bold cyan"}


def show(diagnosis: Diagnosis, repairs: Repairs) -> None:
    project = diagnosis.project
    _show_repairs(project, repairs)
    groups: dict[tuple[str, str, str, str], list[DoctorFinding]] = {}
    for found in diagnosis.findings:
        groups.setdefault((found.severity, found.id, found.effect, found.fix), []).append(found)
    for (severity, kind, effect, fix), findings in groups.items():
        say(f"{severity}: {kind}", _STYLES[severity])
        lines = [f"{project.name_of(f.place.file)}:{f.place.line}: {_problem(f)}" for f in findings]
        lines += [f"Claude Code: {effect}", f"Fix: {fix}"]
        say("".join(f"  {line}\n" for line in lines))
    counts = ", ".join(count(diagnosis.count(severity), severity) for severity in SEVERITIES)
    files = count(len(project.files), "settings file")
    read = f"{count(diagnosis.handlers, 'handler')} in {files}"
    if not diagnosis.findings:
        say(f"No problems in {read}.", "green")
        return
    say(f"{counts} in {read}.")
    if repairable := sum(1 for found in diagnosis.findings if found.repair):
        say(f"To repair {repairable} of them, run: claude-hooks doctor --fix")


def _show_repairs(project: Project, repairs: Repairs) -> None:
    for path, before in repairs.originals.items():
        after = read_text(path)
        print_diff(project.name_of(path), before, after)
        if "\r\n" in before and "\r\n" not in after:
            say(f"{project.name_of(path)}: line endings changed from CRLF to LF")
    for path in repairs.made_executable:
        say(f"{project.name_of(path)}: made executable")
    if repairs.fixed:
        kinds = ", ".join(dict.fromkeys(found.id for found in repairs.fixed))
        say(f"Made {count(len(repairs.fixed), 'repair')}: {kinds}\n", "green")


def as_json(diagnosis: Diagnosis, repairs: Repairs) -> dict[str, Any]:
    project = diagnosis.project
    diffs: list[str] = []
    for path, before in repairs.originals.items():
        old, new = (text.splitlines(keepends=True) for text in (before, read_text(path)))
        name = project.name_of(path)
        diffs += difflib.unified_diff(old, new, f"a/{name}", f"b/{name}")
    return {
        "version": FORMAT_VERSION,
        "root": str(project.root),
        "files": [project.name_of(file.path) for file in project.files],
        "handlers": diagnosis.handlers,
        **{f"{severity}s": diagnosis.count(severity) for severity in SEVERITIES},
        "findings": [_described(project, found) for found in diagnosis.findings],
        "fixed": [_described(project, found) for found in repairs.fixed],
        "diff": "".join(diffs),
    }


def _described(project: Project, found: DoctorFinding) -> dict[str, Any]:
    return {
        "id": found.id,
        "severity": found.severity,
        "file": project.name_of(found.place.file),
        "line": found.place.line,
        "problem": _problem(found),
        "effect": found.effect,
        "fix": found.fix,
        "fixable": found.repair is not None,
    }


def _problem(found: DoctorFinding) -> str:
    """It can quote a command, and it is often printed to a CI log."""
    problem = found.problem[:500].replace("\n", " ")
    return redact(problem) if "`" in problem or '"' in problem else problem
