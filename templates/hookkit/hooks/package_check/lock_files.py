"""Which package manager a project's lock file calls for, and the same command in its words."""

from __future__ import annotations

import os
import shlex

from hookkit.hooks.package_check.installs import Install
from hookkit.system.text_files import read_text
from hookkit.toolchain.tree import folders_up

LOCK_FILES = {
    "npm": {
        "pnpm-lock.yaml": "pnpm",
        "yarn.lock": "yarn",
        "bun.lock": "bun",
        "bun.lockb": "bun",
        "package-lock.json": "npm",
        "npm-shrinkwrap.json": "npm",
    },
    "PyPI": {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv"},
}
ADD = {"npm": "install", "pipenv": "install"}  # the others say `add`
RESTORE = {"uv": "sync"}  # the others say `install`
# The options that mean the same to npm, pnpm, yarn and bun, and how each spells them.
DEV = dict.fromkeys(("-D", "--save-dev", "--dev"), ("--save-dev", "--dev"))
EXACT = dict.fromkeys(("-E", "--save-exact", "--exact"), ("--save-exact", "--exact"))
SAME_OPTIONS = DEV | EXACT
INSTALLERS = ("pip", "setuptools", "wheel", "uv", "poetry", "pdm", "pipenv")


def expected_manager(install: Install, project: str) -> tuple[str, str] | None:
    """The right manager and its lock file, when the command uses another."""
    if install.purpose != "project" or not (install.folder + os.sep).startswith(project + os.sep):
        return None
    if install.form.endswith("pip install") and not _adds_a_dependency(install):
        return None
    known = LOCK_FILES[install.ecosystem]
    for folder in folders_up(install.folder, project):
        found = {known[name]: name for name in known if os.path.isfile(os.path.join(folder, name))}
        if found:
            return None if install.manager in found else next(iter(found.items()))
    return None


def _adds_a_dependency(install: Install) -> bool:
    """pip is also how people set up the manager itself, or fill some other environment."""
    elsewhere = install.options.has("-r", "--requirement", "-t", "--target", "--prefix", "--python")
    is_named = any(package.name not in INSTALLERS for package in install.packages)
    return is_named and not elsewhere and not os.path.isabs(install.command.name)


def usual_command(install: Install, manager: str) -> str:
    if install.packages or (install.options.operands and install.ecosystem == "npm"):
        return shlex.join([manager, ADD.get(manager, "add"), *install.options.operands])
    return f"{manager} {RESTORE.get(manager, 'install')}"


def equivalent_command(install: Install, manager: str, whole_call: str) -> str | None:
    """None unless the call is this one command, and nothing in it could change its meaning."""
    options, command = install.options, install.command
    is_whole_call = whole_call.replace("'", "").replace('"', "").split() == [
        piece for word in (install.manager, *command.args) for piece in word.split()
    ]
    if install.ecosystem != "npm" or not is_whole_call:
        return None
    if len(install.packages) != len(options.operands) or (options.given and not options.operands):
        return None
    if any(name not in SAME_OPTIONS or value is not None for name, value in options.given):
        return None
    if install.form.endswith(" ci"):  # yarn's spelling depends on its version
        return f"{manager} install --frozen-lockfile" if manager in ("pnpm", "bun") else None
    if options.operands and _is_workspace_root(install.folder):
        return None  # pnpm and yarn want a flag there
    spelling = 1 if manager in ("yarn", "bun") else 0
    flags = [SAME_OPTIONS[name][spelling] for name, _ in options.given]
    return " ".join([usual_command(install, manager), *flags])


def _is_workspace_root(folder: str) -> bool:
    has_workspaces = '"workspaces"' in read_text(os.path.join(folder, "package.json"))
    return has_workspaces or os.path.exists(os.path.join(folder, "pnpm-workspace.yaml"))
