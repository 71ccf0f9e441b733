"""Names of things that a build or a tool makes again."""

from __future__ import annotations

_CACHES = frozenset(
    "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .venv"
    " venv .cache .next .nuxt .svelte-kit .turbo .parcel-cache .vite .gradle .terraform .eggs"
    " htmlcov .nyc_output .coverage .ds_store thumbs.db .ipynb_checkpoints .angular .dart_tool"
    " deriveddata .eslintcache nohup.out".split()
)
_OUTPUTS = frozenset(
    "build _build dist out output .output target obj coverage tmp .tmp temp logs log _site cache"
    " test-results playwright-report storybook-static vendor pods".split()
)
_SOURCE_FOLDERS = ("src", "lib", "internal", "pkg")  # in which `cache` or `log` is a module
_SUFFIXES = (
    *(".pyc", ".pyo", ".o", ".obj", ".class", ".egg-info", ".tsbuildinfo", ".map", ".log"),
    *(".tmp", ".bak", ".orig", ".rej", ".swp", ".swo", "~", ".out", ".prof", ".pid"),
)


def is_cache(name: str) -> bool:
    """Never anyone's work, wherever it is."""
    return name.lower() in _CACHES or name.endswith(_SUFFIXES)


def is_disposable(relative_path: str) -> bool:
    """A cache or build output, or something inside one."""
    among_sources = False
    for name in relative_path.split("/"):
        if is_cache(name) or (name.lower() in _OUTPUTS and not among_sources):
            return True
        among_sources = among_sources or name in _SOURCE_FOLDERS
    return False
