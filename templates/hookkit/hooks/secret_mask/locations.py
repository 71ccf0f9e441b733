"""Which files may hold this machine's secrets."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.hooks.secret_mask.project_index import ProjectIndex
from hookkit.secrets.files import HOME_CREDENTIALS, has_secret_name
from hookkit.system import paths
from hookkit.system.hints import Callable

# Settings that may hold a login among other things.
_HOME_SETTINGS = (
    ".aws/config .gradle/gradle.properties .yarnrc.yml .config/pip/pip.conf .pip/pip.conf"
    " .bundle/config .config/pypoetry/auth.toml .config/uv/uv.toml"
).split()
_POINTERS = (
    "AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS KUBECONFIG NETRC PGPASSFILE"
    " NPM_CONFIG_USERCONFIG"
).split()
_SEPARATORS = str.maketrans("\"'`=<>|;&(),", " " * 12)
_MOST_WORDS = 2000


def secret_files(call: Call, look_closely: Callable[[], bool]) -> list[str]:
    """Candidates, by name: the project's first, then the user's."""
    files = []
    for top in dict.fromkeys([call.root, call.project]):
        if top == call.root or not paths.inside(top, call.root):
            files += ProjectIndex(call, top).files(look_closely)
    files += filter(has_secret_name, paths_named_by(call))
    files.append(paths.absolute(".env", call.cwd))
    home = paths.home_folder()
    names = set(_names_in(home))
    files += filter(has_secret_name, [f"{home}/{name}" for name in names if name[0] in "._"])
    files += [f"{home}/{p}" for p in HOME_CREDENTIALS + _HOME_SETTINGS if p.split("/")[0] in names]
    if ".ssh" in names and look_closely():
        files += filter(has_secret_name, [f"{home}/.ssh/{n}" for n in _names_in(f"{home}/.ssh")])
    files += [os.environ[name] for name in _POINTERS if name in os.environ]
    files += [home + path[1:] for path in call.policy.paths.secret if path.startswith("~/")]
    return list(dict.fromkeys(files))


def paths_named_by(call: Call) -> list[str]:
    """Every word of a command may be one."""
    words = call.tool.command.translate(_SEPARATORS).split(None, _MOST_WORDS)[:_MOST_WORDS]
    named = {*words, *(file.path for file in call.tool.files)}
    return [
        paths.absolute(os.path.expanduser(w) if w[:2] == "~/" else w, call.cwd)
        for w in named
        if "\0" not in w
    ]


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
