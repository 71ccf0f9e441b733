"""Our handlers in the settings of Codex and Gemini CLI."""

from contextlib import suppress

from scaffold.doctor.findings import Findings, Place, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project
from scaffold.errors import UserError
from scaffold.install.agents import agent_faults
from scaffold.install.installation import Installation
from scaffold.repo import repo_at

_PROBLEMS = {
    "missing_handlers": "There is no handler for {}.",
    "tampered_handlers": "The handler for {} was changed.",
    "errors": "{}",
}


def check(project: Project, hooks: list[Hook]) -> Findings:
    with suppress(UserError):  # another check reports answers that cannot be read
        repo = repo_at(project.root)
        if not (repo and repo.agents and (pristine := Installation(repo).pristine)):
            return
        for file, kind, fault in agent_faults(repo, pristine):
            problem, effect = _PROBLEMS[kind].format(fault), "That agent may run unguarded."
            yield finding("broken-install", Place(project.root / file), problem, effect=effect)
