"""Decides on a call: first the package manager, then the packages."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny, replace_command
from hookkit.hooks.package_check import lock_files
from hookkit.hooks.package_check.installs import read_install
from hookkit.hooks.package_check.policy import Settings
from hookkit.shell import typed_commands_of
from hookkit.shell.command import Command

REGISTRY_FILES = (
    "npmrc",
    "yarnrc",
    "pip.conf",
    "uv.toml",
    "bunfig.toml",
    "auth.ini",
    "pnpm-workspace",
)


def judge_call(call: Call) -> Reply | None:
    commands = typed_commands_of(call)
    installs = [install for command in commands if (install := read_install(command))]
    if not installs:
        return None
    settings = call.settings(Settings)
    replacement = None
    for install in installs if settings.check_manager else ():
        if not (expected := lock_files.expected_manager(install, call.project)):
            continue
        manager, lock_file = expected
        why = f"package-check: this project's lock file is {lock_file}, so it uses {manager}"
        line = lock_files.equivalent_command(install, manager, call.tool.command)
        if line is None:
            advice = f"Use `{lock_files.usual_command(install, manager)}` instead."
            return deny(f"{why}, not {install.manager}. {advice}", "package-check.wrong-manager")
        note = f"{why}. Your command was changed to `{line}`."
        replacement = replace_command(line, note, "package-check.rewritten")
        install.manager = manager
    if any(install.packages for install in installs) and not any(map(_sets_registry, commands)):
        from hookkit.hooks.package_check.vetting import vet_installs

        return vet_installs(call, installs, settings) or replacement
    return replacement


def _sets_registry(command: Command) -> bool:
    """Then the files on disk do not say where a name would go, and it may be a private one."""
    written = [file for operator, file in command.redirects if operator != "<"]
    written += command.args if command.program in ("cp", "mv", "ln", "tee") else []
    is_setting = command.args[:1] in (["config"], ["set"], ["source"], ["codeartifact"])
    loads_variables = command.program in ("source", ".") and "activate" not in command.text
    writes_config = any(name in file for file in written for name in REGISTRY_FILES)
    return is_setting or loads_variables or writes_config
