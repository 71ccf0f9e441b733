"""Importing this puts off `import os`, which is a tenth of a hook's time, until it is needed.

Most calls use only `os.path`, `os.getenv` and system calls such as `os.stat`, which cost next
to nothing. `os` starts out with just those, and the first use of any other name loads the rest.
"""

import sys


def _put_off_os() -> None:
    import posix

    stand_in = type(sys)("os")
    names = vars(stand_in)

    def getenv(name: str, default: "str | None" = None) -> "str | None":
        value = posix.environ.get(name.encode())
        encoding = sys.getfilesystemencoding()
        return default if value is None else value.decode(encoding, "surrogateescape")

    def load_the_rest(name: str) -> object:
        del sys.modules["os"], names["__getattr__"]
        names.update(vars(__import__("os")))
        return getattr(stand_in, name)

    # posix.environ holds bytes, so it is not what `os` has by that name.
    names.update(vars(posix), __name__="os", __getattr__=load_the_rest, getenv=getenv)
    del names["environ"]
    sys.modules["os"] = stand_in
    names["path"] = sys.modules["os.path"] = __import__("posixpath")


if sys.platform != "win32" and "os" not in sys.modules:
    _put_off_os()
