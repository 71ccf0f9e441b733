"""Calls that really run, in a throwaway repo, between the hook's registered commands."""

import json
import os
import stat
import subprocess
import uuid

from tests.support import CLI

PROSE = "".join(f"thought {n} about topic {n * 7} is worth {n * 13}\n" for n in range(20))


def tree_of(folder):
    """Each file's mode and bytes, and each link's target."""
    found = {}
    for top, folders, names in os.walk(folder):
        folders[:] = set(folders) - {".git", "logs", "__pycache__"}
        for path in (os.path.join(top, name) for name in (*folders, *names) if name != ".git"):
            mode = os.lstat(path).st_mode
            if stat.S_ISLNK(mode):
                found[path] = os.readlink(path)
            elif stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    found[path] = mode, file.read()
    return found


class Session:
    def __init__(self, sandbox):
        self.sandbox, self.project = sandbox, sandbox.project
        for role in ("AUTHOR", "COMMITTER"):
            sandbox.env |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.com"}

    def sh(self, command, cwd=None):
        options = {"cwd": cwd or self.project, "env": self.sandbox.env, "capture_output": True}
        return subprocess.run(["bash", "-c", command], check=False, **options)

    def begin(self, tool, tool_input, **fields):
        """Gives the function that ends the call, and returns its notice."""
        call = {
            "tool_name": tool,
            "tool_input": tool_input,
            "tool_use_id": f"toolu_{uuid.uuid4().hex}",
        }
        self.before = self.sandbox.fire("snapshot", "PreToolUse", **call, **fields)
        assert self.before.code == 0, self.before
        assert "did not finish" not in self.before.notice, self.before
        events = ("PostToolUse", "PostToolUseFailure")  # the call may delete the settings
        commands = {e: self.sandbox.registered_command("snapshot", e, tool) for e in events}

        def end(event="PostToolUse"):
            payload = json.dumps(self.sandbox.payload(event, **call, **fields)).encode()
            answer = self.sandbox.run(commands[event], payload)
            assert answer.code == 0, answer
            assert answer.context in answer.notice
            return answer.context

        return end

    def bash(self, command, *, seen_as=None):
        end = self.begin("Bash", {"command": seen_as or command})
        self.done = self.sh(command)
        return end("PostToolUseFailure" if self.done.returncode else "PostToolUse")

    def unreadable(self, command):
        return self.bash(command, seen_as=f"./program{uuid.uuid4().hex}")

    def write(self, name, text, tool="Write"):
        end = self.begin(tool, {"file_path": str(self.project / name), "content": text})
        self.sandbox.write(name, text)
        return end()

    def undo(self, *words, code=0):
        options = {"cwd": self.sandbox.home, "env": self.sandbox.env, "capture_output": True}
        argv = [CLI, "undo", "--json", "-C", self.project, *words]
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, check=False, **options)
        assert done.returncode == code, done
        return json.loads(done.stdout or "null")

    def follow(self, notice, cwd=None):
        done = self.sh(notice.partition("revert it: ")[2], cwd)
        assert done.stdout, (notice, done)
        return done

    def add_every_kind_of_work(self):
        self.sandbox.write(".gitignore", ".env\n*.db\ndata/\nnode_modules/\n.claude/worktrees/\n")
        for name in ("kept", "modified", "staged", "src/code"):
            self.sandbox.write(f"{name}.txt", f"{name}\n{PROSE}")
        self.sandbox.commit_all()
        done = self.sh(r"""set -e
            git init -q ../lib; (cd ../lib; echo lib > lib.txt; git add .; git commit -qm lib)
            git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm lib
            git worktree add -q .claude/worktrees/side
            echo in a worktree > .claude/worktrees/side/draft.txt; echo patched >> lib/lib.txt
            echo more work >> modified.txt; echo staged work >> staged.txt; git add staged.txt
            printf 'my\r\nnotes' > notes.txt; echo KEY=made-up > .env; chmod 600 .env
            head -c 3000 /dev/urandom > dev.db; mkdir -p data/raw node_modules
            echo 1,2 > data/raw/a.csv; echo module > node_modules/m.js; ln -s notes.txt link
            echo odd > $'-odd\n\xff name*'; echo 'echo run' > run.sh; chmod 750 run.sh""")
        assert done.returncode == 0, done
