"""What reading a command line gives: simple commands with expanded words."""

from __future__ import annotations

from hookkit.shell.options import Options, options_of
from hookkit.shell.words import SOMETHING, UNKNOWN, Word, is_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Variables = dict[str, tuple[Word, ...]]

MAX_VARIABLES = 1000


def shown(text: str) -> str:
    return text.replace(UNKNOWN, "<unknown>").replace(SOMETHING, "<unknown>")


class State:
    """One way that the shell may be at some point. Never changed once it is in use.

    Besides variables, `variables` holds facts under names that no variable can have:
    `-e` and `-u` for options, `+NAME` for exports, `!PATH` for a file tested as missing, and
    `>` for the links made so far, each followed by its target.
    """

    def __init__(self, folder: str, variables: Variables, folder_if_cd_failed: str = "") -> None:
        self.folder = folder
        self.variables = variables
        self.folder_if_cd_failed = folder_if_cd_failed

    def through_new_links(self, path: str) -> str:
        """Where a path leads through links that are not on disk yet."""
        links = self.variables.get(">", ())
        for link, target in zip(links[-2::-2], links[::-2]):
            if path.startswith(link + "/"):
                path = target + path[len(link) :]
        return path

    def with_variables(self, changes: Variables) -> State:
        variables = self.variables
        if len(variables) >= MAX_VARIABLES:  # the oldest become unknown, which keeps time linear
            variables = dict(list(variables.items())[MAX_VARIABLES // 2 :])
        return State(self.folder, {**variables, **changes}, self.folder_if_cd_failed)


class Context:
    """What a command inherits from the constructs and the wrappers around it."""

    stdin: tuple[Command | Word, ...] = ()  # commands piped in, or the text of a here-document
    stdout: list[Command] | None = None  # gathers the commands whose output is captured
    wrappers: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()  # the ones that are running
    background = False
    remote = False  # on another machine or in a container
    throwaway = False  # in a new container that has nothing mounted
    depth = 0
    text = ""  # set where a command has no source text of its own

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect

    def but(self, **changes: object) -> Context:
        context = Context(self.dialect)
        context.__dict__.update(self.__dict__, **changes)
        return context


class Command:
    redirects: list[tuple[str, Word]] | tuple[()] = ()  # `<`, `>` or `>>`, and a file
    code: Word | None = None  # what a shell or an interpreter was given to run
    script: Word | None = None  # the file that it was given to run
    printed: list[Word] | None = None  # its output, once `outputs` has worked that out
    _options: Options | None = None

    def __init__(self, argv: list[Word], text: str, state: State, context: Context) -> None:
        self.name = argv[0] if argv else Word("")
        self.program = program_name(self.name)
        self.args = argv[1:]
        self.text = text
        self.state = state
        self.context = context
        self.stdin = context.stdin
        self.wrappers = context.wrappers
        self.background = context.background
        self.remote = context.remote

    @property
    def options(self) -> Options:
        """Its arguments, as the option table says that this program reads them."""
        self._options = self._options or options_of(self.program, self.args)
        return self._options

    @property
    def cwd(self) -> str | None:
        return self.state.folder if is_known(self.state.folder) else None

    @property
    def env(self) -> dict[str, str]:
        """The variables that the command line sets for this command."""
        variables = self.state.variables
        exported = [name[1:] for name in variables if name.startswith("+")]
        return {name: " ".join(variables[name]) for name in exported if name in variables}

    def upstream(self, *, through_args: bool = True) -> Iterator[Command]:
        """Every command whose output reaches this one."""
        return sources_of([*self.stdin, *(self.args if through_args else ())])


def sources_of(inputs: Iterable[Command | Word]) -> Iterator[Command]:
    """The commands among these, the ones behind these words, and all that feeds them."""
    waiting, seen = list(inputs), set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, Word):
            waiting += item.sources
        elif item not in seen:
            seen.add(item)
            yield item
            waiting += [*item.stdin, *item.args]


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name


class Reading:
    def __init__(self) -> None:
        self.commands: list[Command] = []  # in running order; a wrapper comes before what it runs
        self.understood = True
