"""What `doctor --user` adds: the handlers and the policy of the install for every folder."""

from hookkit.policy import POLICY_FILE
from scaffold.doctor.findings import Findings, Place, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project
from scaffold.errors import UserError
from scaffold.install.everywhere import Scope
from scaffold.policy.state import policy_problems
from scaffold.repo import repo_at

FIX = "Run: claude-hooks update --user"


def check(project: Project, _: list[Hook]) -> Findings:
    scope = Scope.chosen(user=True)
    if not project.is_users or any(file.faults for file in project.files):
        return
    try:
        if not (repo := repo_at(scope.root)):
            return
        problems = [
            f"{kind.replace('_', ' ').capitalize()}: {', '.join(names)}."
            for kind, names in scope.drift().items()
        ]
    except UserError as error:
        repo, problems = None, [str(error)]
    for problem in problems:
        effect = "It does not run the hooks as they were installed."
        yield finding("broken-install", Place(scope.settings), problem, effect=effect, fix=FIX)
    for problem in policy_problems(repo) if repo else ():
        yield finding("stale-lock", Place(scope.root / POLICY_FILE), problem, fix=FIX)
