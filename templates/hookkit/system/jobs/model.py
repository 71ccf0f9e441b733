"""What is kept of another process."""

from __future__ import annotations


class Ties:
    """What ties a process to a session. The rest of its environment is never parsed."""

    def __init__(self, session: str, client: int, *, is_job: bool) -> None:
        self.session = session
        self.client = client  # 0 when unknown
        self.is_job = is_job  # started by a shell call, and not as a hook or an MCP server


class Process:
    def __init__(self, pid: int, parent: int, group: int, started: str, name: str) -> None:
        self.pid = pid
        self.parent = parent
        self.group = group
        self.identity = (pid, started)  # a pid alone may be reused
        self.name = "".join([char if char.isprintable() else "?" for char in name[:40]])
        self.ties: Ties | None = None
        self.listed_cpu_seconds = 0.0
        self.cpu_percent = 0.0


def find_ties(environment: bytes, separator: bytes) -> Ties | None:
    environment = separator + environment + separator

    def value(name: bytes) -> bytes:
        start = environment.find(separator + name + b"=") + len(name) + 2
        is_set = start > len(name) + 1
        return environment[start : environment.find(separator, start)] if is_set else b""

    session = value(b"CLAUDE_CODE_SESSION_ID").decode("ascii", "replace")
    if not session:
        return None
    client = value(b"CLAUDE_PID")
    # The client gives MCP servers no CLAUDE_PID, and shell calls no CLAUDE_PROJECT_DIR.
    is_job = client.isdigit() and separator + b"CLAUDE_PROJECT_DIR=" not in environment
    return Ties(session, int(client[:10]) if client.isdigit() else 0, is_job=is_job)
