"""What a shell command starts: which programs, and which script in which language."""

import os
import re
from dataclasses import dataclass, field
from functools import cache

from scaffold.doctor.scripts import JAVASCRIPT, PYTHON, SHELL, TYPESCRIPT
from scaffold.doctor.scripts.model import HOLE, Run, Word

SUFFIXES = {
    **dict.fromkeys((".sh", ".bash"), SHELL),
    **dict.fromkeys((".js", ".mjs", ".cjs"), JAVASCRIPT),
    **dict.fromkeys((".ts", ".mts", ".cts"), TYPESCRIPT),
    ".py": PYTHON,
}
OTHER = "other"  # a language that doctor does not read
_INTERPRETERS = (
    (re.compile(r"(?:ba|da)?sh|source|\."), SHELL),
    (re.compile(r"python[\d.]*|py"), PYTHON),
    (re.compile(r"node|nodejs|bun|deno|tsx|ts-node"), JAVASCRIPT),
    (re.compile(r"zsh|ruby|perl|php|pwsh|powershell"), OTHER),
)
_CODE_OPTIONS = {SHELL: r"-[a-z]*c", PYTHON: "-c", JAVASCRIPT: "-e|--eval", OTHER: "-[ceCr].*"}
_WRAPPERS = ("env", "timeout", "nohup", "nice")
_RUNNERS = ("uv", "poetry", "pipenv", "pdm", "npx", "bunx")  # they bring their own interpreter
_OPTIONS_WITH_VALUES = (
    *("--with", "--python", "--project", "--directory", "--env-file", "--extra", "--group"),
    *("--require", "--import", "--loader", "-r", "-W", "-X", "-o", "-ExecutionPolicy"),
)


@dataclass(eq=False)
class Launch:
    run: Run
    programs: list[str] = field(default_factory=list)  # looked up on PATH
    file: Word | None = None
    interpreter: str | None = None  # None when the file is run directly
    code: str | None = None  # given in place of a file
    arguments: list[Word] = field(default_factory=list)

    @property
    def is_relative(self) -> bool:
        path = self.file.value if self.file else HOLE
        return self.run.cwd is None and not (
            path.startswith((HOLE, "$", "%", "~")) or os.path.isabs(path)
        )


@cache
def language_of(program: str) -> str | None:
    name = os.path.basename(program).removesuffix(".exe")
    return next((language for names, language in _INTERPRETERS if names.fullmatch(name)), None)


def launch_of(run: Run) -> Launch:
    launch, words, runner = Launch(run), list(run.words), None
    while words and (name := os.path.basename(words[0].value)) in (*_WRAPPERS, *_RUNNERS):
        launch.programs += [] if runner else [words[0].value]
        runner = name if name in _RUNNERS else runner
        words = _operands(words[1:], r"run|\w+=.*|[\d.]+[smh]?")
    if not words or words[0].value == "eval":
        return launch
    first, language = words[0], language_of(words[0].value)
    if language:
        is_builtin = first.value in (".", "source")
        launch.programs += [] if runner or is_builtin else [first.value]
        launch.interpreter = os.path.basename(first.value)
        _find_script(launch, language, words[1:])
    elif first.value.endswith(tuple(SUFFIXES)) if runner else re.search(r"[/\\]", first.value):
        launch.file, launch.interpreter, launch.arguments = first, runner, words[1:]
    elif not runner:
        launch.programs.append(first.value)
    return launch


def _find_script(launch: Launch, language: str, words: list[Word]) -> None:
    operands = _operands(words, "run" if language == JAVASCRIPT else "")
    options = [word.value for word in words[: len(words) - len(operands)]]
    if "-m" in options:
        return
    if operands and any(re.fullmatch(_CODE_OPTIONS[language], option) for option in options):
        launch.code, launch.arguments = operands[0].value, operands[1:]
    elif "-" in options or not operands:
        launch.code = None if HOLE in launch.run.stdin else launch.run.stdin
    elif language in (SHELL, PYTHON) or re.search(r"[/\\]|\.\w+$", operands[0].value):
        launch.file, launch.arguments = operands[0], operands[1:]


def _operands(words: list[Word], also_skipped: str) -> list[Word]:
    position = 0
    while position < len(words):
        text = words[position].value
        if not (text.startswith("-") or re.fullmatch(also_skipped, text)):
            break
        position += 2 if text in _OPTIONS_WITH_VALUES or re.fullmatch("-[eux]+o", text) else 1
    return words[position:]
