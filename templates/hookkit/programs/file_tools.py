"""What Claude Code's own file tools do, as the same effects that commands have."""

from __future__ import annotations

from hookkit.programs.effect import Effect
from hookkit.shell.command import Command, Context, State, Word
from hookkit.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.core.call import Event

ACTIONS = {
    "Read": "read",
    "Write": "write",
    "Edit": "edit",
    "NotebookEdit": "edit",
    "Grep": "search",
}


def effect_of_file_tool(event: Event) -> Effect | None:
    """None when the call lacks its path."""
    given = event.input
    path = given.get("file_path") or given.get("notebook_path") or given.get("path")
    if event.tool == "Grep":
        path = path or "."
    if not isinstance(path, str):
        return None
    word = Word(paths.home_folder() + path[1:] if path.startswith("~/") else path)
    state = State(paths.absolute(event.cwd, "/"), {})
    call = Command([Word(event.tool)], f"{event.tool} {path}", state, Context("tool"))
    effect = Effect(ACTIONS[event.tool], word, call)
    if event.tool == "Grep":
        _describe_grep(effect, event)
    return effect


def _describe_grep(effect: Effect, event: Event) -> None:
    from hookkit.programs.search import Search
    from hookkit.shell.braces import expand_braces
    from hookkit.shell.syntax import Part

    given = event.input
    effect.recursive = given.get("output_mode") == "content"  # other modes show no lines
    effect.search = search = Search([str(given.get("pattern", ""))], "extended")
    search.ignores_case = bool(given.get("-i"))
    globs = [
        name
        for glob in str(given.get("glob") or "").split()
        for variant in expand_braces([Part("text", glob, False)])
        for name in "".join([part.text for part in variant]).split(",")
    ]
    search.included = tuple(glob for glob in globs if glob[:1] != "!")
    search.excluded = tuple(glob[1:] for glob in globs if glob[:1] == "!")
    if given.get("type"):
        search.included += (f"*.{given['type']}",)
