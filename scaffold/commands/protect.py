from pathlib import Path

from scaffold.commands import POLICY, DirOption, PathPatterns, RemoveFlag

PANEL = POLICY


def command(paths: PathPatterns, remove: RemoveFlag = False, folder: DirOption = Path()) -> None:
    """Stop Claude from changing or deleting paths."""
    from scaffold.policy.path_lists import edit_path_list

    edit_path_list("protect", paths, folder, remove=remove)
