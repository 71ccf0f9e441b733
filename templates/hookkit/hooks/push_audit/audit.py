"""Finds the pushes in a command, audits what each would send, and words the refusal."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator

from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny
from hookkit.hooks.push_audit.additions import Change, Outgoing
from hookkit.hooks.push_audit.checks import Finding, Source, audit_file, is_vendored, is_waived
from hookkit.hooks.push_audit.main import PLAIN_SUBCOMMANDS
from hookkit.hooks.push_audit.policy import ADVICE, Settings
from hookkit.hooks.push_audit.pushes import Chain
from hookkit.hooks.push_audit.repository import GitError, Repository
from hookkit.secrets.leaks import find_leaks
from hookkit.secrets.redaction import redact
from hookkit.shell import read_call, read_command
from hookkit.shell.git_call import GitCall
from hookkit.shell.syntax import LimitError
from hookkit.toolchain.patterns import covers

MOST_LISTED = 30


def audit_call(call: Call) -> Reply | None:
    try:
        commands = read_call(call).commands
    except LimitError:  # the guard refuses such a command
        return None
    calls = [
        GitCall(command) for command in commands if command.program == "git" and not command.remote
    ]
    calls = [expanded for git in calls for expanded in _without_alias(call, git)]
    while calls and calls[-1].subcommand != "push":
        calls.pop()
    try:
        findings = set(_audit_calls(call, calls))
    except GitError as error:
        call.tell_user(f"push-audit: this push was not audited: {redact(str(error))}")
        return None
    skipped = call.settings(Settings).skip if findings else ()
    findings = {found for found in findings if found.check not in skipped}
    return _refusal(findings) if findings else None


def _without_alias(call: Call, git: GitCall) -> list[GitCall]:
    if git.subcommand in PLAIN_SUBCOMMANDS or git.subcommand in ("push", ""):
        return [git]
    import shlex

    folder, name = git.cwd or call.cwd, f"alias.{git.subcommand}"
    alias = git.config.get(name) or Repository(call, folder).ask("config", "--get", name)
    if not alias:
        return [git]
    line = f"{alias[1:] if alias[0] == '!' else f'git {alias}'} {shlex.join(git.args)}"
    return [GitCall(c) for c in read_command(line, folder).commands if c.program == "git"]


def _audit_calls(call: Call, calls: list[GitCall]) -> Iterator[Finding]:
    chains: dict[str, Chain] = {}
    top_of = functools.cache(
        lambda path: Repository(call, path).ask("rev-parse", "--show-toplevel")
    )
    started = {git.cwd for git in calls if git.subcommand == "init"}
    try:
        for git in calls:
            folder = git.cwd or call.cwd
            is_new = folder in started and not os.path.exists(os.path.join(folder, ".git"))
            if not (top := top_of(folder) or (folder if is_new and os.path.isdir(folder) else "")):
                continue
            if top not in chains:
                chains[top] = Chain(Repository(call, top))
            if git.subcommand != "push":
                chains[top].follow(git)
                continue
            for tip in chains[top].tips(git):
                yield from _audit_tip(call, chains[top], tip)
    finally:
        for chain in chains.values():
            chain.repository.close()


def _audit_tip(call: Call, chain: Chain, tip: str) -> Iterator[Finding]:
    repository, settings = chain.repository, call.settings(Settings)

    def is_audited(change: Change) -> bool:
        return not (is_vendored(change.path) or covers(settings.exclude, change.path.split("/")))

    def old_text(change: Change) -> str:
        is_new = not change.old_blob.strip("0")
        return "" if is_new else _text(repository.read_blobs([change.old_blob])[change.old_blob])

    outgoing = Outgoing(repository, tip)
    changes = list(filter(is_audited, outgoing.net_changes()))
    blobs = repository.read_blobs([change.blob for change in changes]) if changes else {}
    moved = {leak.secret for leak in find_leaks("\n".join(outgoing.removed))}
    for change in changes:
        text, old = _text(blobs[change.blob]), functools.partial(old_text, change)
        source = Source(change.path, text, set(change.added), old, moved)
        yield from audit_file(source, settings.max_function_lines)
    if outgoing.commits[1:] and not chain.rewrites_history:
        yield from _secrets_taken_out_again(list(filter(is_audited, outgoing.each_change())))


def _text(blob: bytes) -> str:
    return blob.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _secrets_taken_out_again(history: list[Change]) -> Iterator[Finding]:
    """A later commit that deletes a secret does not keep it from being pushed."""
    brought_in: dict[str, Finding] = {}
    copies: dict[str, int] = {}  # added, less removed
    for change in history:
        numbers, lines = list(change.added), list(change.added.values())
        for leak in find_leaks("\n".join(change.removed)):
            copies[leak.secret] = copies.get(leak.secret, 0) - 1
        for leak in find_leaks("\n".join(lines)):
            is_first = leak.secret not in copies
            copies[leak.secret] = copies.get(leak.secret, 0) + 1
            if is_first and not is_waived(lines, leak.line):
                detail = f"{leak.kind}, deleted since but still in commit {change.commit[:8]}"
                brought_in[leak.secret] = Finding(
                    "secret", change.path, numbers[leak.line - 1], detail
                )
    return (found for secret, found in brought_in.items() if not copies[secret])


def _refusal(findings: set[Finding]) -> Reply:
    order = list(ADVICE)
    ranked = sorted(findings, key=lambda found: (order.index(found.check), found))
    lines = ["push-audit: nothing in this command was run. The push would add:"]
    lines += [f"{f.path}:{f.line}: {f.check}: {f.detail}" for f in ranked[:MOST_LISTED]]
    if ranked[MOST_LISTED:]:
        lines.append(f"... and {len(ranked) - MOST_LISTED} more.")
    lines += [f"{check}: {ADVICE[check]}" for check in dict.fromkeys(f.check for f in ranked)]
    lines.append(
        "Fix these, commit, and push again. Where a line is right as it is, add a comment with "
        "`push-audit: allow` and the reason, on it or above it."
    )
    return deny("\n".join(lines), f"push-audit.{ranked[0].check}")
