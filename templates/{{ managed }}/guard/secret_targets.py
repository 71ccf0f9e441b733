"""Whether an effect is aimed at a secret file."""

from __future__ import annotations

from hookkit import paths
from hookkit.secret_files import CODE_SUFFIXES, SECRET_FOLDERS, secret_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.scene import Scene
    from hookkit.effects.effect import Effect


def is_secret(path: str, scene: Scene) -> bool:
    is_listed = secret_kind(path) is not None or scene.team_lists("secret", path)
    return is_listed and not scene.allows(path)


def is_plain_code(name: str, scene: Scene) -> bool:
    """Source code is never secret, unless the team keeps a list of its own."""
    is_code = name.rpartition(".")[2] in CODE_SUFFIXES
    return is_code and "secret" not in scene.event.policy.get("paths", ())


def secret_aimed_at(effect: Effect, scene: Scene, *, by_name_only: bool = False) -> str | None:
    """With `by_name_only`, a pattern counts only if it spells a secret file's name."""
    path = effect.path
    if scene.allows(path):
        return None
    if (effect.recursive or effect.search) and path.endswith(SECRET_FOLDERS):
        return path
    if not effect.word.glob:
        named = paths.normal(effect.named_path)  # a symlink may have the telling name
        return (
            path if is_secret(path, scene) or (named != path and is_secret(named, scene)) else None
        )
    if is_plain_code(path, scene):
        return None
    from hookkit.file_walk import is_excluded

    spelled = [path.replace("**/", "").replace("*", filling) for filling in ("", "x")]
    if any(is_secret(p, scene) and not is_excluded(p, effect.word.glob.excluded) for p in spelled):
        found = effect.matches()
        if not found or any(is_secret(match, scene) for match in found):
            return path
    if by_name_only:
        return None
    return next((match for match in effect.matches() if is_secret(match, scene)), None)
