"""Getting round the repo's git hooks."""

from __future__ import annotations

from hookkit.hooks.guard.rule import ASK, DENY, Pack, Rule
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.programs.effect import Effect
from hookkit.shell.git_call import GitCall

PACK = Pack()
_OFF_WHEN_FALSE = ("HUSKY", "LEFTHOOK")
_OFF_WHEN_SET = (
    *("SKIP", "HUSKY_SKIP_HOOKS", "LEFTHOOK_EXCLUDE", "OVERCOMMIT_DISABLE"),
    *("SKIP_SIMPLE_GIT_HOOKS", "PREK_SKIP"),
)
_HOOK_FOLDERS = ("/.git/hooks/", "/.husky/", "/.githooks/")


@PACK.on_git(
    "config commit push merge rebase am pull cherry-pick revert",
    Rule(
        "git-hooks.skip",
        DENY,
        harm="This skips the checks that the repo runs on commits and pushes.",
        advice="Fix what the hook reports, then run the command without skipping it.",
        instead="git diff --cached",
        stops=[
            *("git commit --no-verify -m x", "git commit -anm x", "HUSKY=0 git push"),
            *("git -c core.hooksPath=/dev/null commit", "git config core.hooksPath /dev/null"),
        ],
        passes=["git commit -m '-n is new'", "git push -n", "git config core.hooksPath .githooks"],
    ),
)
def _skip(call: GitCall, around: Surroundings) -> bool:
    if call.subcommand == "config":
        return _unsets_hooks(call) and not around.is_temporary(call.folder)
    env = call.command.env
    skips = (
        call.options.has_start_of("--no-verify", "--no-veri")
        or (call.subcommand == "commit" and call.options.has("-n"))
        or "core.hookspath" in call.config
        or "core.hookspath" in map(str.lower, env.values())
        or any(env.get(name) in ("0", "false") for name in _OFF_WHEN_FALSE)
        or any(env.get(name, "0") not in ("0", "") for name in _OFF_WHEN_SET)
    )
    return skips and not around.is_temporary(call.folder)


def _unsets_hooks(call: GitCall) -> bool:
    operands = [operand.lower() for operand in call.options.operands]
    if "core.hookspath" not in operands:
        return False
    values = operands[operands.index("core.hookspath") + 1 :]
    is_nowhere = any(path in ("", "nul") or path.startswith(("/dev/", "/tmp")) for path in values)
    return is_nowhere or call.options.has("--unset", "--unset-all") or operands[0] == "unset"


@PACK.on_paths(
    "delete move chmod",
    Rule(
        "git-hooks.remove",
        ASK,
        harm="This turns off one of the repo's git hooks for good.",
        advice="Read the hook to see what it checks, and fix that.",
        instead="ls -l .husky/pre-commit",
        sample=".husky/pre-commit",
        stops=["chmod -x .git/hooks/pre-commit", "rm .husky/pre-push", "rm -rf .husky"],
        passes=["chmod +x .husky/pre-commit", "chmod 755 .git/hooks/pre-push"],
    ),
)
def _remove(effect: Effect, around: Surroundings) -> str | None:
    path = effect.path
    if not any(folder in f"{path}/" for folder in _HOOK_FOLDERS) or path.endswith(".sample"):
        return None
    if effect.only_adds_permissions or around.is_temporary(path) or around.allows(path):
        return None
    return path


PACK.on_commands(
    Rule(
        "git-hooks.uninstall",
        ASK,
        harm="This removes the repo's git hooks.",
        advice="Run the checks and fix what they report.",
        instead="pre-commit run --all-files",
        stops=["pre-commit uninstall", "npx husky uninstall"],
        passes=["pre-commit install"],
    ),
    "pre-commit|pre_commit|prek|lefthook|husky uninstall",
)
