"""Checking and writing the answers file."""

import re
from itertools import takewhile

import yaml

from scaffold.errors import UserError
from scaffold.files import is_inside
from scaffold.repo import Repo
from scaffold.template.render import Answers

_LISTS = "stacks agents extra_hooks disabled_hooks packages _hooks _deny_rules _found_empty".split()


def check_answers(repo: Repo) -> None:
    """People do edit the file by hand."""
    answers = repo.answers
    problems = [
        f"`{key}` must be a list of names"
        for key in _LISTS
        if not isinstance(names := answers.get(key, []), list)
        or not all(isinstance(name, str) for name in names)
    ]
    if not problems and not all(map(is_inside, answers.get("packages", []))):
        problems.append("`packages` must be folders inside the repo")
    timeouts = answers.get("timeouts", {})
    if not isinstance(timeouts, dict) or any(
        type(t) not in (int, float) for t in timeouts.values()
    ):
        problems.append("`timeouts` must map hooks to seconds")
    records = answers.get("_agents", {})
    if not isinstance(records, dict) or not all(isinstance(r, dict) for r in records.values()):
        problems.append("`_agents` must map agents to what was registered for them")
    problems += [f"`{key}` is missing" for key in ("profile", "_src_path") if not answers.get(key)]
    if problems:
        path = repo.root / repo.answers_file
        raise UserError(f"{path}: {'; '.join(problems)}. Correct it, or restore it with git.")


def encode_answers(answers: Answers, model: bytes) -> bytes:
    """In the layout that the template gives them, under the opening comments of `model`."""
    lines = model.decode("utf-8-sig").splitlines()
    header = [*takewhile(lambda line: line.startswith("#"), lines), ""]
    text = "\n".join(header) + yaml.safe_dump(answers, indent=4, allow_unicode=True)
    return re.sub(r"(?m)^_commit: .*", r"\g<0> # pragma: allowlist secret", text).encode()
