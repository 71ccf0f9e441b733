"""Names of the folders and files that are nobody's own work. All are in lower case."""

from __future__ import annotations

# Put there by a package manager, which can do so again.
INSTALLED = frozenset(
    "node_modules bower_components site-packages .venv venv .tox .nox .eggs .terraform".split()
)
CACHES = frozenset(
    "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .cache .next .nuxt .svelte-kit"
    " .turbo .parcel-cache .vite .gradle htmlcov .nyc_output .ipynb_checkpoints .angular"
    " .dart_tool deriveddata .coverage .ds_store thumbs.db .eslintcache nohup.out".split()
)
# Other people's code, which may be committed and patched.
VENDORED = frozenset(
    "vendor vendored _vendor third-party third_party thirdparty .yarn pods".split()
)
OUTPUTS = frozenset("build coverage dist obj target".split())

# Large, so a walk stays out of them.
NOT_ENTERED = INSTALLED | CACHES | {".git"}
FOREIGN = NOT_ENTERED | VENDORED

BUILT = OUTPUTS.union(
    "_build .output _site test-results playwright-report storybook-static vendor pods".split()
)
_MADE_AGAIN = BUILT.union("out output tmp .tmp temp logs log cache".split())
_SOURCE_FOLDERS = ("src", "lib", "internal", "pkg")  # in which `cache` or `log` is a module
_SUFFIXES = (
    *(".pyc", ".pyo", ".o", ".obj", ".class", ".egg-info", ".tsbuildinfo", ".map", ".log"),
    *(".tmp", ".bak", ".orig", ".rej", ".swp", ".swo", "~", ".out", ".prof", ".pid"),
)


def lies_in(folders: frozenset[str], path: str) -> bool:
    """Whether a folder on the way to the path has one of these names."""
    return not folders.isdisjoint(path.lower().split("/")[:-1])


def is_cache(name: str) -> bool:
    """Never anyone's work, wherever it is."""
    return name.lower() in CACHES or name.lower() in INSTALLED or name.endswith(_SUFFIXES)


def is_disposable(relative_path: str) -> bool:
    """A cache or build output, or something inside one."""
    among_sources = False
    for name in relative_path.split("/"):
        if is_cache(name) or (name.lower() in _MADE_AGAIN and not among_sources):
            return True
        among_sources = among_sources or name in _SOURCE_FOLDERS
    return False
