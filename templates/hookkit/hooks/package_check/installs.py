"""Reads what a package manager's command would install."""

from __future__ import annotations

import os

from hookkit.hooks.package_check.specs import (
    Package,
    npm_package,
    python_package,
    read_requirements,
)
from hookkit.shell.command import Command
from hookkit.shell.options import Options, options_of
from hookkit.shell.words import Word

NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
ALIASES = {"npx": "npm exec", "pnpx": "pnpm dlx", "bunx": "bun x", "uvx": "uv tool run"}
# What each command does: changes the `project`, installs a `tool` outside it, or fetches to `run`.
PURPOSES = {
    **{
        f"{manager} {verb}": "project"
        for manager in NODE_MANAGERS
        for verb in ("install", "i", "in", "add", "a", "ci")
    },
    **dict.fromkeys(("pip install", "uv pip install", "pipenv install", "yarn"), "project"),
    **dict.fromkeys(
        ("uv add", "poetry add", "pdm add", "poetry install", "pdm install"), "project"
    ),
    **dict.fromkeys(("pipx install", "uv tool install", "yarn global add"), "tool"),
    **dict.fromkeys(("npm exec", "npm x", "pnpm dlx", "yarn dlx", "bun x"), "run"),
    **dict.fromkeys(("uv run", "uv tool run", "pipx run"), "run"),
}
NOT_PACKAGES = ("true", "false", "python")  # as in `--audit false` and `uvx python`
FOLDER_OPTIONS = ("--dir", "--cwd", "--project", "--directory")


class Install:
    def __init__(self, command: Command, form: str, options: Options, folder: str) -> None:
        self.command = command
        self.form = form  # a key of PURPOSES
        self.manager = form.split()[0]
        self.ecosystem = "npm" if self.manager in NODE_MANAGERS else "PyPI"
        self.options = options
        is_global = options.has("-g", "--global", "--user") or options.value("--location")
        self.purpose = "tool" if is_global else PURPOSES[form]
        self.folder = folder
        self.packages: list[Package] = []


def read_install(command: Command) -> Install | None:
    program = command.program.rstrip("0123456789.")  # pip3.12
    name = ALIASES.get(program, program)
    if command.remote or command.cwd is None or not _starts_a_form(name):
        return None
    is_node = name.split()[0] in NODE_MANAGERS
    form, leading, rest = _split_form(name, command.args)
    if form not in PURPOSES:
        return None
    options = options_of(form, rest, options_first=PURPOSES[form] == "run")
    options.given = leading + options.given
    if options.has("-h", "--help", "--version", "--dry-run") or (form == "yarn" and rest):
        return None
    moves = (*FOLDER_OPTIONS, "-C", "--prefix") if is_node else FOLDER_OPTIONS
    folder = os.path.normpath(os.path.join(command.cwd, options.value(*moves) or ""))
    install = Install(command, form, options, folder)
    read_spec = npm_package if is_node else python_package
    specs = [spec for spec in _specs(install) if spec not in NOT_PACKAGES and not spec.isdigit()]
    install.packages = [package for spec in specs if (package := read_spec(spec))]
    return install


def _starts_a_form(name: str) -> bool:
    return any(f"{form} ".startswith(f"{name} ") for form in PURPOSES)


def _split_form(
    name: str, args: list[Word]
) -> tuple[str, list[tuple[str, Word | None]], list[Word]]:
    """The program with its subcommands, the options among them, and what follows."""
    given: list[tuple[str, Word | None]] = []
    while name not in PURPOSES or name == "yarn":
        options = options_of(name, args, options_first=True)
        given, args = given + options.given, options.operands
        if name == "yarn" and args[:1] == ["workspace"]:
            given, args = [*given, ("--workspace", None)], args[2:]
        if not args or not _starts_a_form(f"{name} {args[0]}"):
            break
        name, args = f"{name} {args[0]}", args[1:]
    return name, given, args


def _specs(install: Install) -> list[str]:
    options = install.options
    if install.form in ("poetry install", "pdm install"):  # their arguments name groups
        return []
    if install.form == "uv run":  # its program belongs to the project
        return [*options.values("--with")]
    if PURPOSES[install.form] == "run":
        names_package = ("-p", "--package") if install.ecosystem == "npm" else ("--from", "--spec")
        specs = [*(options.values(*names_package) or options.operands[:1])]
        return [] if options.has("--no-install", "--no") else [*specs, *options.values("--with")]
    listed: list[str] = [*options.operands, *options.values("--with")]
    if install.ecosystem == "PyPI":
        for file in options.values("-r", "--requirement", "--requirements"):
            listed += read_requirements(os.path.join(install.folder, file), options)
    return listed
