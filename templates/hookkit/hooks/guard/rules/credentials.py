"""Printing tokens and passwords."""

from __future__ import annotations

import os

from hookkit.hooks.guard.cues import REVEALS
from hookkit.hooks.guard.rule import ASK, Pack, Rule
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.shell.command import Command

PACK = Pack()


@PACK.on_programs(
    REVEALS,
    Rule(
        "credentials.print",
        ASK,
        harm="This prints a token or a password into the conversation.",
        advice="Capture it in a variable, or check only that it is there.",
        instead='[ -n "$API_TOKEN" ] && echo set',
        stops=["gh auth token", "echo $STRIPE_SECRET_KEY", "kubectl get secret db -o yaml"],
        passes=["T=$(gh auth token)", "gh auth token | wc -c", "gh secret list", "printenv PATH"],
    ),
)
def _print(command: Command, around: Surroundings) -> bool:
    from hookkit.hooks.guard.output_flow import is_shown
    from hookkit.hooks.guard.revealing import prints_a_secret, traces_a_secret

    is_secret = prints_a_secret(command, around) or _shows_remote_token(command, around)
    return (is_secret and is_shown(command, around)) or traces_a_secret(command, around)


def _shows_remote_token(command: Command, around: Surroundings) -> bool:
    """A remote's address may have a token in it."""
    shows = {"-v", "--verbose", "get-url", "show", "-l", "--list", "list"} & set(command.args)
    is_asked = shows or any(arg.endswith(".url") for arg in command.args[-1:])
    if command.program != "git" or command.remote or not is_asked:
        return False
    from hookkit.hooks.guard.token_files import has_token

    files = (os.path.join(folder, ".git/config") for folder in (around.project, around.root))
    return any(map(has_token, files))
