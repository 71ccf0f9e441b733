"""Follows a git alias into what it stands for."""

from __future__ import annotations

from hookkit.shell.command import Command, Context, Outcome
from hookkit.shell.git_call import GitCall
from hookkit.shell.words import Word
from hookkit.system import paths
from hookkit.system.process import run_program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking

_SECONDS = 5


def follow_alias(walker: Walking, command: Command, context: Context) -> Outcome | None:
    call = GitCall(command)
    name = f"alias.{call.subcommand}".lower()
    if not call.subcommand or command.remote or name in context.functions:
        return None
    alias = call.config.get(name) or _set_earlier(walker, name) or _configured(walker, call, name)
    if not alias:
        return None
    context = context.but(functions=(*context.functions, name), dialect="sh", stdin=())
    context = context.but(text=context.text or f"{command.text} (an alias for {alias})")
    state = command.state.but(folder=call.folder, arguments=tuple(call.args))
    if alias[0] == "!":  # a shell runs it, at the top of the checkout
        top = paths.checkout_top(call.folder) or call.folder
        walker.run_shell(f'{alias[1:]} "$@"', state.but(folder=top), context)
        return None
    succeeded, _ = walker.run_text(f'git {alias} "$@"', state, context)
    return [command.state.but(succeeded=end.succeeded) for end in succeeded], [command.state]


def _set_earlier(walker: Walking, name: str) -> str:
    for earlier in reversed(walker.reading.commands[-100:]):
        if earlier.program == "git" and "config" in earlier.args and name in earlier.args[:-1]:
            return earlier.args[earlier.args.index(Word(name)) + 1]
    return ""


def _configured(walker: Walking, call: GitCall, name: str) -> str:
    """Where the call's folder is not there yet, the aliases are those of its starting point."""
    start = walker.reading.commands[0].state.folder
    folder = paths.checkout_top(call.cwd or start) or paths.checkout_top(start) or "/"
    if folder not in walker.aliases:
        try:
            done = run_program(
                ["git", "config", "-z", "--get-regexp", r"^alias\."], folder, _SECONDS
            )
        except (OSError, ValueError):  # without git, the command cannot run either
            return ""
        if done.timed_out:
            walker.reading.unread.append((f"git {call.subcommand}", "git did not list its aliases"))
        entries = [
            entry.partition("\n") for entry in done.stdout.decode(errors="replace").split("\0")
        ]
        walker.aliases[folder] = {key.lower(): value for key, _, value in entries}
    return walker.aliases[folder].get(name, "")
