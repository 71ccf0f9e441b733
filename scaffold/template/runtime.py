"""hookkit.txt as its modules, each of which is compared and merged like a file."""

from hookkit.core.setup import MANAGED
from scaffold.template.revision import Files

RUNTIME = f"{MANAGED}/hookkit.txt"
MODULE_PREFIX = f"{RUNTIME}:"  # a module's name is this and its path
_PREAMBLE = f"{MODULE_PREFIX}(top)"
_HEADER = b"\n#### "


def split_runtime(files: Files) -> Files:
    """The same files, with hookkit.txt replaced by its modules."""
    files = dict(files)
    if RUNTIME in files:
        files[_PREAMBLE], *sections = files.pop(RUNTIME).split(_HEADER)
        for section in sections:
            path, _, text = section.partition(b"\n")
            name = MODULE_PREFIX + path.decode(errors="replace")
            # Two branches that each add a module can leave it in the file twice.
            is_second = name in files and files[name].strip() != text.strip()
            files[name] = files[name] + _HEADER + section if is_second else text
    return files


def join_runtime(files: Files) -> Files:
    joined = {name: data for name, data in files.items() if not is_module(name)}
    if _PREAMBLE in files:
        joined[RUNTIME] = files[_PREAMBLE] + b"".join(
            _HEADER + name.removeprefix(MODULE_PREFIX).encode() + b"\n" + files[name]
            for name in sorted(files.keys() - joined.keys() - {_PREAMBLE})
        )
    return joined


def is_module(name: str) -> bool:
    return name.startswith(MODULE_PREFIX)


def short_name(name: str) -> str:
    """A module's path, or a managed file's from its folder."""
    return name.removeprefix(MODULE_PREFIX).removeprefix(f"{MANAGED}/")


def import_name(name: str) -> str:
    return short_name(name).removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def belongs_to(name: str, hooks: list[str]) -> bool:
    """Whether it is the script, the test or a module of one of these hooks."""
    owner = import_name(name).removeprefix("hookkit.hooks.").partition(".")[0]
    return owner.removeprefix("test_").replace("_", "-") in hooks
