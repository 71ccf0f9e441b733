"""The answers of a new set-up: what is detected, then the flags, then the questions."""

from pathlib import Path

from scaffold.questions.choices import Choices
from scaffold.questions.detection import detect
from scaffold.template.catalogue import Catalogue
from scaffold.template.render import Answers

USUAL_PROFILE = "standard"


def first_answers(root: Path, choices: Choices, catalogue: Catalogue, *, ask: bool) -> Answers:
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
