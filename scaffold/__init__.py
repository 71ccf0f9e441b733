"""The `claude-hooks` command."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the template inside the package. In a checkout it lies beside it.
TEMPLATE_ROOT = _PACKAGE / "_template" if (_PACKAGE / "_template").is_dir() else _PACKAGE.parent
HOOK_SOURCES = TEMPLATE_ROOT / "templates" / "hookkit" / "hooks"
