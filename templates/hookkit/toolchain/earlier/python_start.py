"""What each Python runs first in the copy, since an editable install leads to the edited code."""

# It is given PROJECT, COPY, CHANGED, SINCE and UNSURE. It must suit any Python that a project has.
SITECUSTOMIZE = """
import os, sys

def moved(path):
    real = os.path.realpath(path)
    in_environment = len(PREFIX) > len(PROJECT) + 1 and (real + os.sep).startswith(PREFIX)
    is_installed = in_environment or "site-packages" in real
    is_inside = (real + os.sep).startswith(PROJECT + os.sep)
    return COPY + real[len(PROJECT):] if is_inside and not is_installed else path

def give_up():
    os.makedirs(UNSURE, exist_ok=True)

class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(Finder) + 1:]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec and spec.has_location and moved(spec.origin) != spec.origin:
                from importlib.util import spec_from_file_location

                return spec_from_file_location(name, moved(spec.origin))
            if spec:
                return spec

def notice(event, args):
    if event == "open" and isinstance(args[0], (str, os.PathLike)):
        folder, name = os.path.split(os.fspath(args[0]))
        if os.path.basename(folder) == "__pycache__":
            folder, name = os.path.dirname(folder), name.partition(".")[0] + ".py"
        if name in NAMES and os.path.realpath(os.path.join(folder, name)) in CHANGED:
            give_up()

PREFIX = os.path.join(os.path.realpath(sys.prefix), "")
NAMES = set(map(os.path.basename, CHANGED))
HERE = os.path.dirname(__file__)
sys.path[:] = [moved(path) for path in sys.path if path != HERE]
for folder in filter(os.path.isdir, sys.path):
    for entry in os.scandir(folder) if "-packages" in folder else ():
        if entry.name.endswith(".dist-info") and entry.stat().st_mtime_ns > SINCE:
            give_up()  # the new version may be what broke the test
sys.meta_path.insert(0, Finder)
sys.addaudithook(notice) if hasattr(sys, "addaudithook") else give_up()
os.makedirs(os.path.join(HERE, "started"), exist_ok=True)
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = ours
"""
