"""Loads a hook's modules from one cache file.

Python's import machinery costs more for each of our small modules than running it does. So
the first start notes which of them an import loads, and later starts run their bytecode
directly, in that order. A change to any source file makes the next start an ordinary one.
"""

import gc
import marshal
import os
import sys

_MANAGED = os.path.dirname(os.path.dirname(__file__))
_Module = type(sys)


def load(name: str) -> object:
    """Like `importlib.import_module`."""
    gc.disable()  # a hook is too short-lived to gain from collecting
    cache = f"{_MANAGED}/__pycache__/{name}.{sys.hexversion:x}.quickstart"
    already_loaded = set(sys.modules)
    if not _replay(cache):
        __import__(name)
        try:
            _record(cache, [module for module in sys.modules if module not in already_loaded])
        except OSError:  # a read-only checkout starts the ordinary way each time
            pass
    return sys.modules[name]


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size


def _replay(cache: str) -> bool:
    try:
        with open(cache, "rb", buffering=0) as file:
            folder, entries = marshal.loads(file.read())
        is_a_copy = not os.path.samefile(folder, _MANAGED)
        if is_a_copy or any(_stamp(path) != stamp for _, path, stamp, _ in entries):
            return False
    except (OSError, EOFError, ValueError, TypeError):
        return False
    for name, path, _, _ in entries:
        module = sys.modules[name] = _Module(name)
        module.__file__ = path
        if path.endswith("__init__.py"):
            module.__path__ = [os.path.dirname(path)]
    for name, _, _, code in entries:
        exec(code, vars(sys.modules[name]))
        package, _, attribute = name.rpartition(".")
        if package:
            setattr(sys.modules[package], attribute, sys.modules[name])
    return True


def _record(cache: str, names: list[str]) -> None:
    """`sys.modules` lists modules in the order in which they finished loading."""
    from hookkit.state import write_private

    os.makedirs(os.path.dirname(cache), exist_ok=True)
    if os.access(os.path.dirname(cache), os.W_OK):
        entries = [
            (name, spec.origin, _stamp(spec.origin), spec.loader.get_code(name))
            for name in names
            if (spec := getattr(sys.modules[name], "__spec__", None))
            and str(spec.origin).startswith(_MANAGED)
        ]
        write_private(cache, marshal.dumps((_MANAGED, entries)))
