"""Setting a repo up for the first time."""

import sys
from dataclasses import replace
from pathlib import Path

from hookkit.core.call import ANSWERS_FILES
from scaffold.errors import UserError
from scaffold.install.baseline import Baseline
from scaffold.install.file_merge import OnConflict
from scaffold.install.journal import carry_out, exclusive, was_interrupted
from scaffold.install.manifest import read_manifest
from scaffold.install.obstacles import why_hooks_may_not_run
from scaffold.install.planner import plan_sync
from scaffold.questions.choices import Choices
from scaffold.questions.detection import detect
from scaffold.repo import SETTINGS, Repo, find_repo
from scaffold.settings.file import read_settings
from scaffold.summaries import changes as report
from scaffold.template.catalogue import Catalogue
from scaffold.template.packaged import traced_template
from scaffold.template.render import Answers
from scaffold.template.source import Source
from scaffold.terminal import print_warning, say

USUAL_PROFILE = "standard"


def init(
    root: Path, choices: Choices, source: str | None, ref: str | None, *, ask: bool, dry_run: bool
) -> None:
    if was_interrupted(root):
        with exclusive(root, dry_run=dry_run) as resumed:
            if resumed and find_repo(root):
                say(f"Completed an interrupted run: claude-hooks is set up in {root}.")
                return
    if _is_set_up(root):
        return
    _check_place(root)
    if ask and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "There is no terminal to ask questions in. Pass --defaults, and any of --profile, "
            "--stack, --with and --without."
        )
    if ref and not source:
        raise UserError("--ref names a revision of --template. Pass that too.")
    read_settings(root / SETTINGS)  # fails before the questions, not after them
    given = Source(source, Path.cwd()) if source else None
    template = given.fetch(ref) if given else traced_template()
    catalogue = Catalogue(template.files)
    answers = _answers(root, choices, catalogue, ask=ask)
    with exclusive(root):
        if _is_set_up(root):
            return
        blank = Repo(root, _free_answers_file(root), {})
        left_over = Baseline({}, read_manifest(root).files)  # by an uninstall that kept the runtime
        plan, answers = plan_sync(blank, template, answers, left_over, OnConflict.STOP)
        if in_the_way := plan.conflicts:
            raise UserError(
                f"These files are in the way: {report.some(in_the_way)}. Move them, or restore the "
                "answers file of the earlier set-up with git. Nothing was changed."
            )
        if dry_run:
            report.print_preview(plan)
            return
        carry_out(plan)
    repo = replace(blank, answers=answers)
    report.print_set_up(repo, plan, catalogue)
    for warning in [*(given.warnings() if given else []), *why_hooks_may_not_run(repo)]:
        print_warning(warning)


def _is_set_up(root: Path) -> bool:
    if repo := find_repo(root):
        say(f"claude-hooks is already set up in {repo.root}, so nothing was changed.")
        say("To pull new rules or change the profile, run: claude-hooks update")
    return repo is not None


def _check_place(root: Path) -> None:
    if root == Path.home().resolve():
        raise UserError(
            "In your home folder, .claude/settings.json applies to every project, and these hooks "
            "belong to one. Run claude-hooks init in a repo."
        )


def _free_answers_file(root: Path) -> str:
    for name in ANSWERS_FILES:
        if not (root / name).exists():
            return name
    raise UserError(f"Other templates use both {' and '.join(ANSWERS_FILES)}. Rename the second.")


def _answers(root: Path, choices: Choices, catalogue: Catalogue, *, ask: bool) -> Answers:
    detected = detect(root, catalogue)
    defaults: Answers = {"profile": USUAL_PROFILE, "stacks": detected.stacks}
    if not choices.packages:
        defaults["packages"] = detected.packages
    answers = choices.apply(defaults, catalogue, root)  # so a bad flag fails before the questions
    if ask:
        from scaffold.questions import questionnaire

        choices = questionnaire.ask(choices, catalogue, detected, USUAL_PROFILE)
        answers = choices.apply(defaults, catalogue, root)
    return answers
