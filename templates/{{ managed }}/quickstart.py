"""Starts a hook for launch.sh, loading its modules from one cache file.

Python's import machinery costs more for each of our small modules than running it does. So
the first start notes which of them an import loads, and later starts run their bytecode
directly, in that order. A change to any source file makes the next start an ordinary one.
"""

import gc
import marshal
import sys
from _frozen_importlib_external import SourceFileLoader

if sys.platform == "win32":
    from nt import stat
else:
    from posix import stat  # not through `os`: see hookkit/lazy_os.py

if sys.hexversion < 0x03090000:
    raise ImportError("the hooks need Python 3.9")

_Module = type(sys)
_cached_code = SourceFileLoader.get_code


def main() -> None:
    _, managed, module, hook, failure, way_out = sys.argv
    gc.disable()  # a hook is too short-lived to gain from collecting
    SourceFileLoader.get_code = _code_even_if_the_cache_is_cut_off  # type: ignore[method-assign,assignment]
    try:
        _load(module, managed)
        sys.modules[module].main()
    except Exception as error:
        place = (getattr(error, "filename", None) or hook).replace("/./", "/")
        problem = f"{place} is broken ({error}). Repair it, or restore it with git."
        print(f"claude-hooks: {problem} {way_out}", file=sys.stderr)
    sys.exit(int(failure))


def _code_even_if_the_cache_is_cut_off(loader: SourceFileLoader, name: str) -> object:
    """On a full disk Python keeps half a .pyc file, and would fail on it from then on."""
    try:
        return _cached_code(loader, name)
    except (EOFError, ValueError):
        return loader.source_to_code(loader.get_data(loader.path), loader.path)


def _load(name: str, managed: str) -> None:
    cache = f"{managed}/__pycache__/{name}.{sys.hexversion:x}.quickstart"
    if not _replay(cache, managed):
        __import__("hookkit.lazy_os")
        __import__(name)
        try:
            _record(cache, managed)
        except OSError:  # a read-only checkout starts the ordinary way each time
            pass


def _stamp(path: str) -> "tuple[int, int]":
    status = stat(path)
    return status.st_mtime_ns, status.st_size


def _replay(cache: str, managed: str) -> bool:
    try:
        with open(cache, "rb", buffering=0) as file:
            folder, entries = marshal.loads(file.read())
        then, now = stat(folder), stat(managed)
        is_a_copy = (then.st_dev, then.st_ino) != (now.st_dev, now.st_ino)
        if is_a_copy or any(_stamp(path) != stamp for _, path, stamp, _ in entries):
            return False
    except (OSError, EOFError, ValueError, TypeError):
        return False
    for name, path, _, _ in entries:
        module = sys.modules[name] = _Module(name)
        module.__file__ = path
        if path.endswith("__init__.py"):
            module.__path__ = [path[: -len("/__init__.py")]]
    for name, _, _, code in entries:
        exec(code, vars(sys.modules[name]))
        package, _, attribute = name.rpartition(".")
        if package:
            setattr(sys.modules[package], attribute, sys.modules[name])
    return True


def _record(cache: str, managed: str) -> None:
    """`sys.modules` lists modules in the order in which they finished loading."""
    import os

    from hookkit.state import write_private

    os.makedirs(os.path.dirname(cache), exist_ok=True)
    if os.access(os.path.dirname(cache), os.W_OK):
        ours = os.path.dirname(__file__)
        entries = [
            (name, spec.origin, _stamp(spec.origin), spec.loader.get_code(name))
            for name, module in list(sys.modules.items())
            if (spec := getattr(module, "__spec__", None))
            and (str(spec.origin).startswith(ours) or name == "__future__")
            and name != __name__
        ]
        write_private(cache, marshal.dumps((managed, entries)))
