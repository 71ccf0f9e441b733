"""Reads an inline Python, Node, Ruby or Perl script for what it does to files.

These languages spell calls, strings and paths so alike that one lenient reader serves them
all. A call that it knows is recorded as the shell command that does the same.
"""

from __future__ import annotations

from hookkit.shell.command import Command, Context
from hookkit.shell.words import SOMETHING, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking

# By the last name of a call: the command that stands for it. The path is its first argument,
# or the object that it is called on.
CALLS = {
    **dict.fromkeys(("rmtree", "rm_rf", "rm_r", "remove_tree", "rimraf", "rimrafSync"), "rm -r"),
    **dict.fromkeys(("rm", "rmSync", "removeSync", "emptyDirSync", "rmdirSync"), "rm -r"),
    **dict.fromkeys(("unlink", "unlinkSync", "remove"), "rm"),
    **dict.fromkeys(("read_text", "read_bytes", "readFile", "readFileSync", "read"), "cat"),
    **dict.fromkeys(("createReadStream", "readTextFile", "file_get_contents"), "cat"),
    **dict.fromkeys(("dotenv_values", "readlines", "open", "openSync"), "cat"),
    **dict.fromkeys(("write_text", "write_bytes", "writeFile", "writeFileSync", "write"), "tee"),
    **dict.fromkeys(("createWriteStream", "writeTextFile", "file_put_contents"), "tee"),
    **dict.fromkeys(("appendFile", "appendFileSync"), "tee -a"),
    **dict.fromkeys(("copy", "copy2", "copyfile", "copyFile", "copyFileSync"), "cp"),
    **dict.fromkeys(("copytree", "cpSync"), "cp -r"),
    **dict.fromkeys(("move", "rename", "renameSync"), "mv"),
    **dict.fromkeys(("system", "popen", "Popen", "run", "call", "check_call"), "sh"),
    **dict.fromkeys(("check_output", "getoutput", "exec", "execSync", "shell_exec"), "sh"),
    **dict.fromkeys(("spawn", "spawnSync", "execFile", "execFileSync"), "sh"),
    **dict.fromkeys(("execute", "executescript"), "sql"),
    **dict.fromkeys(("load_dotenv", "config"), "source"),
    **dict.fromkeys(("print", "log"), "echo"),
    "chdir": "cd",
}
# These names are common on other objects too, so they count only on the listed ones.
OWNERS = {
    "config": ("dotenv",),
    "remove": ("os", "Deno", "fs", "fse"),
    "read": ("File", "IO"),
    "write": ("File", "IO", "Bun"),
    "copy": ("shutil", "fs", "FileUtils"),
    "move": ("shutil", "fs"),
    "rename": ("os", "fs", "File"),
    "run": ("subprocess", "sp", ""),
    "call": ("subprocess", "sp"),
    "exec": ("child_process", "cp", ""),
}


def run_inline(walker: Walking, command: Command, context: Context) -> None:
    code = command.code or ""
    if not any(name in code for name, action in CALLS.items() if action != "echo"):
        return
    from hookkit.shell.inline_calls import calls_in

    state = command.state
    context = context.but(stdout=None)
    for name, owner, args in calls_in(code, command, walker.home, CALLS):
        action = CALLS[name]
        if action == "source":
            args = [arg for arg in args if arg.known] or [Word(".env")]
        if not args or owner not in OWNERS.get(name, (owner,)):
            continue
        if name in ("open", "openSync"):
            action = _action_of_mode(args[1] if len(args) > 1 else "r")
        if action != "sh":
            operands = args if action == "echo" else args[: 2 if action[:2] in ("cp", "mv") else 1]
            argv = [*map(Word, action.split()), Word("--"), *operands]
            state = walker.run(argv, command.text, state, context)[0][0]
        elif len(args) > 1 and " " not in args[0]:
            walker.run(args, command.text, state, context)
        elif args[0] != SOMETHING:
            walker.run_shell(args[0], state, context)


def _action_of_mode(mode: str) -> str:
    if len(mode) > 3 or not set(mode) & set("wax+"):
        return "cat"
    return "tee" if "w" in mode else "tee -a"
