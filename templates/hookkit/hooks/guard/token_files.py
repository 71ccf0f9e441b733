"""Looks into a settings file for tokens."""

from __future__ import annotations

import os
import re

from hookkit.hooks.guard.revealing import names_a_secret
from hookkit.secrets.leaks import find_leaks
from hookkit.system.text_files import read_text

_SETTING = r"""([A-Za-z_][\w-]{0,80})["']?[ \t]*[=:][ \t]*["']?([^\s"',]{12,})"""
_IN_ADDRESS = r"https?://[^\s/:@]{1,100}:[^\s/@$]{12,200}@"
_STANDS_IN = r"(?i)\A(?:[$<%{/~.]|op:|your|env[.:]|os\.)|example|placeholder|changeme|xxxx|\*\*\*"


def lines_with_tokens(path: str) -> list[str]:
    text = read_text(path) if os.path.isfile(path) else ""
    lines = text.split("\n")
    found = [lines[leak.line - 1] for leak in find_leaks(text)]
    return found + [line for line in lines if _sets_a_secret(line)]


def has_token(path: str) -> bool:
    return bool(lines_with_tokens(path))


def _sets_a_secret(line: str) -> bool:
    return bool(re.search(_IN_ADDRESS, line)) or any(
        names_a_secret(name)
        and re.search(r"\d", value)
        and not re.search(_STANDS_IN, value)
        and ("://" not in value or ("@" in value and "localhost" not in value))
        for name, value in re.findall(_SETTING, line)
    )
