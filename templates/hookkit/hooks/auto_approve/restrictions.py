"""What people have said that they want to be asked about.

An approval also answers the prompt from an `ask` rule or from another hook, and the payload
does not say why the prompt came. So each source is consulted, and matched generously.
"""

from __future__ import annotations

import os
from collections.abc import Sequence

from hookkit.core.call import Call
from hookkit.system import fastjson
from hookkit.system.state import read_json
from hookkit.system.wildcards import fits, has_wildcard

MANAGED_SETTINGS = (
    "/etc/claude-code/managed-settings.json",
    "/Library/Application Support/ClaudeCode/managed-settings.json",
    "C:/Program Files/ClaudeCode/managed-settings.json",
)
LOG_TAIL_BYTES = 32 * 1024


class Restrictions:
    def __init__(self, call: Call, never: Sequence[str]) -> None:
        self._call = call
        self._tools = list(never)
        self._commands = [f"{start} *" for start in never]
        self._commands += [f"{rule.program} *" for rule in call.policy.team_rules]
        self._secrets = [_anywhere(p) for p in call.policy.paths.secret]
        self._paths: list[str] = []
        self._exceptions: list[str] = []
        for rule in _permission_rules(call):
            tool, _, pattern = rule.removesuffix(")").partition("(")
            if tool == "Bash":
                self._commands.append(pattern.replace(":*", "*") or "*")
            elif tool == "Read":
                patterns = self._exceptions if pattern.startswith("!") else self._paths
                patterns.append(_anywhere(pattern.removeprefix("!") or "*"))
            else:
                self._tools.append(tool)

    def cover_the_call(self) -> bool:
        is_listed = any(fits(self._call.tool.name, tool) for tool in self._tools)
        return is_listed or self.cover_command(self._call.tool.command) or _a_hook_asked(self._call)

    def cover_command(self, line: str) -> bool:
        forms = (line, f"{line} ") if line else ()
        return any(fits(form, pattern) for form in forms for pattern in self._commands)

    def cover_path(self, path: str) -> bool:
        if _is_among(path, self._secrets):
            return True
        return _is_among(path, self._paths) and not _is_among(path, self._exceptions)


def _is_among(path: str, patterns: list[str]) -> bool:
    """A search asks this of every file, so a pattern's plain pieces are looked for first."""
    text = f"{path.lower()}/"
    return any(
        all(piece in text or has_wildcard(piece) for piece in pattern.split("*"))
        and fits(text, pattern)
        for pattern in patterns
    )


def _permission_rules(call: Call) -> list[str]:
    user = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    own = [f"{call.root}/.claude/{name}" for name in ("settings.json", "settings.local.json")]
    rules: list[str] = []
    for path in (*own, f"{user}/settings.json", *MANAGED_SETTINGS):
        permissions = read_json(path).get("permissions")
        for kind in ("ask", "deny") if isinstance(permissions, dict) else ():
            listed = permissions and permissions.get(kind)
            rules += map(str, listed) if isinstance(listed, list) else ()
    return rules


def _anywhere(pattern: str) -> str:
    """A pattern for such a path, or anything in it, below any folder."""
    parts = [part for part in pattern.lower().split("/") if part not in ("", ".", "..", "~")]
    inner = "/".join(parts).removesuffix("/**").replace("**/", "*")
    return f"*/{inner}/*"


def _a_hook_asked(call: Call) -> bool:
    """The team's own hooks leave their questions in the audit log."""
    try:
        with open(os.path.join(call.root, ".claude/logs/calls.jsonl"), "rb") as log:
            log.seek(max(0, os.fstat(log.fileno()).st_size - LOG_TAIL_BYTES))
            asked = [line for line in log.read().splitlines() if b'"outcome":"asked"' in line]
    except OSError:
        return False
    if not asked:
        return False
    from hookkit.log.call_summary import describe_call

    marks = (call.session, describe_call(call)["input"])
    return any(all(fastjson.dumps(mark).encode() in line for mark in marks) for line in asked)
