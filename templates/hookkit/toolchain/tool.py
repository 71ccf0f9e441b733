"""One tool, as one package configures it."""

from __future__ import annotations

import os

from hookkit.policy.tables import braced
from hookkit.system.fastjson import Json
from hookkit.system.hints import Mapping, Sequence
from hookkit.system.process import find_program, search_path
from hookkit.toolchain.tree import Tree

_WORKTREES = os.path.join(os.sep, ".claude", "worktrees", "")


class Tool:
    def __init__(
        self, tree: Tree, spec: Json, stacks: Sequence[Json], folder: str, source_folder: str
    ) -> None:
        """`folder` configures the tool, and `source_folder` holds the file that it is for."""
        self.tree = tree
        self.spec = spec
        self.stacks = stacks
        self.job: str = spec["job"]
        self.home = folder
        self.source_folder = source_folder
        self.cwd = source_folder if spec.get("run_in") == "folder" else folder
        self.command = command_of(spec)
        self.name: str = spec.get("name") or os.path.basename(self.command[0])
        # What a placeholder stands for: a list gives whole arguments, a string part of one.
        self.values: dict[str, str | list[str]] = {"folder": self.argument(source_folder)}
        self.passed_on: Sequence[str] = ()  # `pass_env` in hooks.toml

    @property
    def label(self) -> str:
        packages = self.values.get("package")
        place = os.path.normpath(os.path.join(self.cwd, packages[0])) if packages else self.cwd
        return f"{self.name} in {self.tree.relative(place)}".removesuffix(" in .")

    @property
    def identity(self) -> str:
        """Equal for the files that one run can serve."""
        return "\0".join([self.job, self.cwd, self.executable() or "", *self.words(self.command)])

    def takes(self, placeholder: str) -> bool:
        return any(braced(placeholder) in word for word in self.command)

    def argument(self, path: str) -> str:
        """A path that no tool can mistake for an option."""
        relative = os.path.relpath(path, self.cwd)
        return relative if relative == "." else os.path.join(".", relative)

    def words(self, template: Sequence[str], files: Sequence[str] = ()) -> list[str]:
        """A command with its placeholders filled in, and with the stack's launcher in front."""
        values = dict(self.values)
        if files:
            arguments = [self.argument(path) for path in files]
            values.update(file=arguments[0], files=arguments)
        return [*self._launcher(), *(word for part in template for word in _fill(part, values))]

    def executable(self) -> str | None:
        """The project's own copy, or else the one on PATH."""
        folders = [*self._own_folders(), *search_path()]
        if not all(find_program(other, folders) for other in self.spec.get("needs", ())):
            return None
        program = self.program
        return find_program(program, [self.cwd] if os.path.dirname(program) else folders)

    @property
    def program(self) -> str:
        return (self._launcher() or self.command)[0]

    def environment(self) -> dict[str, str | None]:
        """The changes to this process's own. None takes a variable out."""
        from hookkit.toolchain.environment import withheld
        from hookkit.toolchain.shims import INSTALL_NOTHING

        defaults = self.spec.get("env_unless_set", {})
        env = {name: value for name, value in defaults.items() if name not in os.environ}
        for stack in self.stacks:
            env.update(stack.get("env", {}))
        path = os.pathsep.join([*self._own_folders(), *search_path()])
        return {
            **dict.fromkeys(withheld(self.passed_on)),
            **INSTALL_NOTHING,
            **env,
            "NO_COLOR": "1",
            "PATH": path,
        }

    def _own_folders(self) -> list[str]:
        names = [name for stack in self.stacks for name in stack.get("bins", ())]
        above = list(self.tree.upwards(self.source_folder))
        # A new worktree has nothing installed. Tests from the main checkout could run its code.
        checkout, is_worktree, _ = self.tree.root.rpartition(_WORKTREES)
        if is_worktree and self.job in ("format", "lint"):
            above += [checkout + folder[len(self.tree.root) :] for folder in above]
        return [path for up in above for name in names if (path := self.tree.marked_by(up, [name]))]

    def _launcher(self) -> list[str]:
        for launcher in (stack["launcher"] for stack in self.stacks if "launcher" in stack):
            library = launcher["libraries"].get(self.command[0], self.command[0])
            markers = [marker.replace("{library}", library) for marker in launcher["when"]]
            if self.tree.nearest(self.cwd, markers):
                return list(launcher["command"])
        return []


def command_of(spec: Json) -> list[str]:
    return list(spec.get("command") or spec["piped"])


def _fill(word: str, values: Mapping[str, str | list[str]]) -> list[str]:
    """Fills one placeholder, so that braces in a file's name are never read as another."""
    for name, value in values.items():
        if (placeholder := braced(name)) in word:
            items = [value] if isinstance(value, str) else value
            return [word.replace(placeholder, item) for item in items]
    return [word]
