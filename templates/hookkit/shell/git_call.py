"""A git command, with the options before its subcommand taken off."""

from __future__ import annotations

import os

from hookkit.shell.command import Command, is_known
from hookkit.shell.options import Options
from hookkit.system import paths

_GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix"
_VALUED = {
    "checkout": "-b -B --orphan --conflict --pathspec-from-file",
    "clean": "-e --exclude",
    "commit": "-m -F -C -c -t --message --file --author --date --fixup --squash --trailer",
    "config": "-f --file --type --default",
    "grep": "-e -f -A -B -C -m",
    "log": "-S -G -n -L --grep --author",
    "merge": "-m -F -s -X",
    "push": "-o --push-option --repo --receive-pack --exec",
    "restore": "-s --source --pathspec-from-file",
    "stash": "-m --message",
    "switch": "-c -C --create --force-create --orphan",
}


class GitCall:
    def __init__(self, command: Command) -> None:
        leading = Options(command.args, _GLOBAL_VALUED, options_first=True)
        self.command = command
        self.subcommand = str(leading.operands[0]) if leading.operands else ""
        self.args = leading.operands[1:]
        self.options = Options(self.args, _VALUED.get(self.subcommand, ""))
        settings = [setting.partition("=") for setting in leading.values("-c")]
        self.config = {key.lower(): value for key, _, value in settings}
        self.folder = command.state.folder
        for step in leading.values("-C", "--work-tree"):
            self.folder = paths.normal(paths.absolute(step, self.folder))

    @property
    def cwd(self) -> str | None:
        return self.folder if is_known(self.folder) else None

    @property
    def first_path(self) -> int:
        """Where the paths start among the operands of `checkout` or `reset`, after any commit."""
        options = self.options
        if options.dashes_at is not None or not options.operands:
            return options.dashes_at or 0
        word = options.operands[0]
        is_path = word.glob or word[:1] == ":" or os.path.lexists(paths.absolute(word, self.folder))
        return 0 if is_path and not options.has("-b", "-B") else 1
