"""Lets commands that cannot be a push through at a glance. The rest is loaded for the others."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply

# Any other word after `git` may be an alias for `push`.
PLAIN_SUBCOMMANDS = frozenset(
    "add apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit "
    "config describe diff fetch grep init log ls-files ls-remote ls-tree merge merge-base mv pull "
    "rebase reflog remote reset restore rev-list rev-parse revert rm show stash status submodule "
    "switch tag worktree".split()
)
_PLAIN_WORDS = str.maketrans(";&|()`", " " * 6, "\"'\\")


def handle(call: Call) -> Reply | None:
    if not _may_push(call.tool.command):
        return None
    from hookkit.hooks.push_audit.audit import audit_call

    return audit_call(call)


def _may_push(command: str) -> bool:
    text = command.translate(_PLAIN_WORDS)
    if "git" not in text:
        return False
    words = iter(text.split())
    for word in words:
        if word == "git":
            while (following := next(words, "")).startswith("-"):
                if following in ("-C", "-c"):
                    next(words, "")
            if following.replace("-", "").isalnum() and following not in PLAIN_SUBCOMMANDS:
                return True
    return "push" in text
