"""For the tests of the hooks that run tools. Short scripts stand in for the tools."""

from __future__ import annotations

import os
import sys
from typing import Any

from hookkit.testing import Answer, HookTest
from hookkit.toolchain import installed_stacks

_START = """
import os, sys
source, file = os.environ["SOURCE"], sys.argv[-1] if sys.argv[1:] else ""
def read(path):
    return open(path, "rb").read() if os.path.isfile(path) else b""
"""
_CHECK = r"""
print("ran", file=open(os.path.expanduser("~/runs"), "a"), flush=True)
broken = [line for line in read(source).decode().splitlines() if "broken" in line]
for line in broken:
    print(label + line)
sys.exit(int(os.environ["FAILS"]) if broken else 0)
"""
# Each treats its input or its last argument, as the real tools do.
_STAND_INS = {
    "format": r"""
piped = sys.stdin.buffer.read()
text = piped or read(file)
while b"  " in text:
    text = text.replace(b"  ", b" ")
if text:
    with sys.stdout.buffer if piped else open(file, "wb") as output:
        output.write(text)
""",
    "lint": r"""
text = sys.stdin.buffer.read() or read(file if os.path.isfile(file) else source)
for number, line in enumerate(text.decode().splitlines(), 1):
    if "smelly" in line:
        print(os.environ["FINDING"] % (source.replace(os.sep, "/"), number, line))
""",
    "test": 'label = ""' + _CHECK,
    "types": 'label = "Error: "' + _CHECK,
}
_OWN_COMMAND: dict[str, Any] = {"file": "notes.txt", "others": {}}


class ExamplePackage:
    """The `example` of a stack in the folder app. With no stack, hooks.toml names the tool."""

    def __init__(self, test: HookTest, stack_id: str | None, job: str) -> None:
        self._test = test
        self._sandbox = test.sandbox
        examples = {stack["id"]: stack["example"] for stack in installed_stacks()}
        example = examples[stack_id] if stack_id else _OWN_COMMAND
        program = example["programs"][job] if stack_id else "own-tool"
        for name, text in example["others"].items():
            self._sandbox.write(f"app/{name}", text)
        self.source = self._sandbox.write(f"app/{example['file']}", "first\n")
        self._install(program, _STAND_INS[job])
        self._sandbox.env.update(
            SOURCE=str(self.source),
            FAILS=str(example.get("fails", 1)),
            FINDING=example.get("finding", "%s:%s:1: %s"),
        )
        # The other jobs are off, which keeps this machine's real tools out of the test.
        entry: dict[str, Any] = dict.fromkeys(_STAND_INS.keys() - {job}, False)
        if stack_id is None:
            commands = {"test": program, "related": program}
            entry.update(commands if job == "test" else {job: [program, "{file}"]}, files=["*.txt"])
        self._sandbox.set_policy({"tools": [{"package": "app", **entry}]})

    def write(self, text: str) -> None:
        """Changes the source file with no hook looking, as a shell command would."""
        self.source.write_bytes(text.encode())

    def read(self) -> str:
        return self.source.read_bytes().decode()

    def edit(self, text: str) -> Answer:
        """Changes the source file as Claude's Write tool does, from a folder below the root."""
        response = {"type": "update", "originalFile": self.read()}
        self.write(text)
        tool_input = {"file_path": str(self.source), "content": text}
        folder = self.source.parent
        return self._test.after_tool("Write", tool_input, tool_response=response, cwd=folder)

    def runs(self) -> int:
        """How often the stand-in for a test runner or type checker has run."""
        path = self._sandbox.home / "runs"
        return len(path.read_bytes().splitlines()) if path.exists() else 0

    def _install(self, program: str, script: str) -> None:
        path, env = self._sandbox.home / "bin" / program, self._sandbox.env
        path.parent.mkdir(exist_ok=True)
        code = path.with_name(f"{program}.py")
        code.write_bytes((_START + script).encode())
        env["STAND_IN_PYTHON"] = sys.executable
        if os.name == "nt":
            line = '@"%STAND_IN_PYTHON%" -I -S -X utf8 "%~dpn0.py" %*\r\n'
            path.with_name(f"{program}.cmd").write_bytes(line.encode())
        else:
            path.write_bytes(b'#!/bin/sh\nexec "$STAND_IN_PYTHON" -I -S -X utf8 "$0.py" "$@"\n')
            path.chmod(0o755)
        env["PATH"] = os.pathsep.join([str(path.parent), env["PATH"]])
