"""The registry settings of npm, pnpm, yarn and bun."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator

from hookkit.hooks.package_check.installs import Install
from hookkit.system.text_files import read_text
from hookkit.toolchain.tree import folders_up

MANAGER_FILES = {
    "yarn": (".yarnrc.yml", ".yarnrc"),
    "bun": ("bunfig.toml", ".bunfig.toml"),
    "pnpm": ("pnpm-workspace.yaml",),
}
MANAGER_VARIABLES = {
    "yarn": ("yarn_npm_registry_server", "yarn_registry"),
    "bun": ("bun_config_registry",),
    "pnpm": ("pnpm_config_registry",),
}
_SETTING = re.compile(r"""["']?(@?[\w.-]+)(:registry)?["']?\s*[:= ]\s*(.*)""")
_ADDRESS = re.compile(r"""(?:https?://|\$)[^\s"',]+""")
_DEFAULT_KEYS = ("registry", "npmRegistryServer", "default", "url")
_LOGIN_KEYS = ("_auth", "_password", "npmAuth", "token", "password")


def find_registries(
    install: Install, name: str, env: dict[str, str], default: str
) -> tuple[list[str], str]:
    """The one registry that serves the name, and text that names each host with a login."""
    env = {key.lower(): value for key, value in env.items() if value}
    scope = name.partition("/")[0] if name.startswith("@") else ""
    variables = (*MANAGER_VARIABLES.get(install.manager, ()), "npm_config_registry")
    texts = [read_text(path) for path in _files(install, env)]
    by_precedence = [
        (scope, install.options.value(f"--{scope}:registry")),
        ("", install.options.value("--registry")),
        (scope, env.get(f"npm_config_{scope}:registry")),
        *(("", env.get(variable)) for variable in variables),
        *(setting for text in texts for setting in reversed(list(_settings_in(text)))),
    ]
    urls = [url for wanted in (scope, "") for key, url in by_precedence if url and key == wanted]
    url = urls[0] if urls else default
    logins = [text for text in texts if any(key in text for key in _LOGIN_KEYS)]
    has_token = any("token" in key and key.startswith(("npm", "yarn", "bun")) for key in env)
    return [url], "\n".join([*logins, url if has_token else ""])


def _files(install: Install, env: dict[str, str]) -> Iterator[str]:
    """The nearest first."""
    home = os.path.expanduser("~")
    names = (*MANAGER_FILES.get(install.manager, ()), ".npmrc")
    for folder in folders_up(install.folder, home):
        yield from (os.path.join(folder, name) for name in names if folder != home)
    if chosen := install.options.value("--userconfig") or env.get("npm_config_userconfig"):
        yield os.path.join(install.folder, chosen)
    yield from (os.path.join(home, name) for name in names)
    if install.manager == "pnpm":
        yield os.path.join(env.get("xdg_config_home", f"{home}/.config"), "pnpm/rc")
        yield f"{home}/Library/Preferences/pnpm/rc"
    node_prefix = os.path.dirname(os.path.dirname(os.path.realpath(shutil.which("node") or "/")))
    prefix = env.get("npm_config_prefix", node_prefix)
    yield env.get("npm_config_globalconfig") or os.path.join(prefix, "etc/npmrc")


def _settings_in(text: str) -> Iterator[tuple[str, str]]:
    """Each scope ("" for none) with its registry. These formats all give one a line."""
    section = parent = ""
    for line in text.splitlines():
        if line[:1].strip() and (line.startswith("[") or line.rstrip().endswith(":")):
            section = line.strip("[]: ")
        if not (setting := _SETTING.match(line.strip())):
            continue
        key, address = setting[1], _ADDRESS.search(setting[3])
        if not address:
            parent = key if not setting[3] else parent
        elif key.startswith("@") or section == "install.scopes":
            yield "@" + key.lstrip("@"), address[0]
        elif key in _DEFAULT_KEYS:
            is_scoped = section == "npmScopes" and line[0].isspace()
            yield f"@{parent}" if is_scoped else "", address[0]
