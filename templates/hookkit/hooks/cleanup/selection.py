"""Which processes are proven to be this session's jobs."""

from __future__ import annotations

from collections.abc import Sequence

from hookkit.system.jobs import lineage, never_jobs, own_client, process_table
from hookkit.system.jobs.model import Process, Ties

# These carry the ids of the session that happened to start them, and go on to serve others.
SHARED_PROGRAMS = (
    *("claude", "claude.exe", "tmux", "tmux: server", "screen", "SCREEN", "zellij"),
    *("ssh-agent", "gpg-agent", "keyboxd", "dirmngr", "dbus-daemon", "dockerd", "watchman"),
    *("code", "Code", "Electron", "cursor", "emacs"),
)


def jobs_of(session: str, kept_names: Sequence[str]) -> list[Process]:
    def is_ours(ties: Ties | None) -> bool:
        return ties is not None and ties.is_job and ties.session == session

    table = process_table(is_ours)
    client = table.get(own_client())
    spared = never_jobs(table)
    kept = {*SHARED_PROGRAMS, *kept_names, *(name[:15] for name in kept_names)}  # Linux cuts names

    def is_proven(process: Process) -> bool:
        if not (process.ties and is_ours(process.ties)) or process.pid in spared:
            return False
        if client is not None and process.group == client.group:
            return False  # MCP servers share the client's group, and jobs never do
        if process.ties.client != own_client() and process.ties.client in table:
            return False  # the same session is also open in another client
        line = [ancestor for ancestor in lineage(process, table) if is_ours(ancestor.ties)]
        return not any(ancestor.name in kept for ancestor in line if ancestor is not client)

    return [process for process in table.values() if is_proven(process)]
