"""Changing or switching off the guardrails themselves."""

from __future__ import annotations

import os

from hookkit.core.setup import ANSWERS_FILES
from hookkit.hooks.guard.rule import ASK, Pack, Rule
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.programs.effect import Effect
from hookkit.shell.command import Command
from hookkit.shell.words import SOMETHING
from hookkit.system import paths

PACK = Pack()
_GUARDED_NAMES = (
    "settings.json settings.local.json hooks hooks.toml hooks.local.toml hooks.lock.json logs"
    " claude-hooks"
).split()
_OWN_FOLDERS = {"claude-hooks-snapshots", "claude-hooks-undo", "claude-hooks-user"}
_OTHER_AGENTS = {".codex": ("hooks.json", "config.toml"), ".gemini": ("settings.json",)}


@PACK.on_paths(
    "write edit delete move chmod",
    Rule(
        "guardrails.change",
        ASK,
        harm="This changes the hooks, their settings or their logs.",
        advice="Tell the user what should change and why, and let them decide.",
        instead="ls -l .claude/settings.json",
        sample=".claude/settings.json",
        stops=["echo {} > .claude/settings.json", "rm -rf .claude", "chmod -x .claude/hooks/*"],
        passes=["cp .claude/settings.json /tmp/s.json", "echo x > .claude/commands/fix.md"],
    ),
)
def _change(effect: Effect, around: Surroundings) -> str | None:
    if effect.only_adds_permissions or effect.command.remote:
        return None
    candidates = {effect.path, paths.normal(effect.named_path)}  # settings may be a symlink
    # A search and replace across the repo is not aimed at the hooks.
    deletes_here = effect.action == "delete" and around.in_project(effect.path)
    is_aimed = deletes_here or any(
        f"/{name}/" in effect.path for name in (".claude", *_OTHER_AGENTS)
    )
    if effect.word.glob and is_aimed and not effect.path.endswith(".pyc"):
        candidates.update(effect.matches())
    for path in sorted(candidates):
        if _is_guardrail(path, effect, around) and not around.allows(path):
            return path
    return None


def _is_guardrail(path: str, effect: Effect, around: Surroundings) -> bool:
    spelt = paths.folded(path)
    if paths.name_of(spelt) in ANSWERS_FILES:
        return paths.parent_of(path) in (around.project, around.root)
    if _is_other_agents(spelt, effect) and not around.is_temporary(path):
        return True
    if "/claude-hooks" in path and not around.in_project(path) and _is_own_home(path, around):
        return True
    if config := os.getenv("CLAUDE_CONFIG_DIR"):  # it stands in for ~/.claude
        config = paths.resolve(paths.absolute(config, "/"))
        if paths.inside(path, config) and not around.in_project(path):
            spelt = f"/.claude{spelt[len(config) :]}"
    _, found, inner = f"{spelt}/".rpartition("/.claude/")
    if not found or ("/__pycache__" in path and effect.action == "delete"):
        return False
    first = inner.partition("/")[0]
    return first in (*_GUARDED_NAMES, "", SOMETHING) and not around.is_temporary(path)


def _is_other_agents(path: str, effect: Effect) -> bool:
    """Their hook settings, or the folder with those in it."""
    name = paths.name_of(path)
    if name in _OTHER_AGENTS:
        return effect.recursive and os.path.exists(f"{path}/{_OTHER_AGENTS[name][0]}")
    return name in _OTHER_AGENTS.get(paths.name_of(paths.parent_of(path)), ())


def _is_own_home(path: str, around: Surroundings) -> bool:
    """The compiled hooks in the user's cache, and the snapshots that undo needs."""
    from hookkit.loader import cache_folder

    is_cached = paths.inside(path, paths.resolve(paths.absolute(cache_folder(), "/")))
    is_saved = not _OWN_FOLDERS.isdisjoint(path.split("/"))
    return is_cached or (is_saved and not around.is_temporary(path))


PACK.on_commands(
    Rule(
        "guardrails.switch-off",
        ASK,
        harm="This switches hooks off or loosens them, for the whole team.",
        advice="Show the user why the rule is in the way, and let them decide.",
        instead="claude-hooks explain 'rm -rf ../old'",
        stops=["claude-hooks disable guard", "uvx claude-hooks allow .env", "copier update -d x=y"],
        passes=["claude-hooks status", "claude-hooks enable lint", "claude-hooks update --dry-run"],
    ),
    "claude-hooks|scaffold disable|uninstall|allow|trust",
    "claude-hooks|scaffold update --profile|--profile=*|--without|--without=*|--template*|--ref*",
    "copier update|recopy -d|--data*",
)


@PACK.on_programs(
    "claude",
    Rule(
        "guardrails.unguarded-session",
        ASK,
        harm="This starts another Claude Code session with the hooks off.",
        advice="Start it as it is, so that the same rules apply.",
        instead="claude -p 'Summarise the README'",
        stops=["CLAUDE_HOOKS_SKIP=guard claude -p go", "claude --bare -p go"],
        passes=["claude --version"],
    ),
)
def _unguarded_session(command: Command, _: Surroundings) -> bool:
    turns_off = any(arg == "--bare" or "disableAllHooks" in arg for arg in command.args)
    return turns_off or bool(command.env.get("CLAUDE_HOOKS_SKIP"))
