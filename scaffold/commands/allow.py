from pathlib import Path

from scaffold.commands import POLICY, DirOption, PathPatterns, RemoveFlag

PANEL = POLICY


def command(paths: PathPatterns, remove: RemoveFlag = False, folder: DirOption = Path()) -> None:
    """Let Claude read, change or delete paths that the guard would stop."""
    from scaffold.policy.path_lists import edit_path_list

    edit_path_list("allow", paths, folder, remove=remove)
