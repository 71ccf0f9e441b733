"""secret-mask: ordinary output, growth with the output and with the repo, and what it hides."""

import os
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Figure,
    Job,
    against_floor,
    hook_call,
    medians,
    set_up_sandbox,
    skip_neighbours,
)
from hookkit.secrets.leaks import find_credentials
from hookkit.testing import Sandbox

COMMON_PATH = 1.6
VALUE = "q7Lm2Zr9" + "Kc4Vb8Nx1Wd6"
ENV_FILE = f"PORT=3000\nSHOP_KEY={VALUE}\nDATABASE_URL=postgres://shop:Tr0ub4dor-3@db/shop\n"
TEST_LOG = "".join(f"tests/test_orders.py::test_total_{n} PASSED [{n}%]\n" for n in range(40))
FOLDERS, FILES_EACH = 10_000, 20
SECONDS_TO_SETTLE = 2.1


def run(scratch: Path) -> Iterator[Figure]:
    small, large = (_shop(scratch / name) for name in ("small", "large"))
    _fill(large.project)
    time.sleep(SECONDS_TO_SETTLE)
    ordinary = _printed(small, TEST_LOG)
    yield against_floor("secret-mask, ordinary output", ordinary, COMMON_PATH)
    source = Path(os.__file__).read_text()[:30_000]
    yield against_floor("secret-mask, 30,000 characters of code", _printed(small, source))
    yield against_floor("secret-mask, hiding a value", _printed(small, VALUE), rounds=15)
    sizes = [_printed(small, f"{TEST_LOG}{VALUE}\n" * count) for count in (130, 520)]
    quarter, whole = medians(sizes, rounds=5)
    yield Figure("secret-mask, time for 4x the output (1 MB)", whole / quarter, "x", at_most=4.4)
    few, many = medians([ordinary, _printed(large, TEST_LOG)], rounds=30)
    yield Figure("secret-mask, ordinary output, 200,000 files", many / few, "x small repo", 1.1)
    hiding = _printed(large, VALUE)
    yield against_floor("secret-mask, hiding a value, 200,000 files", hiding, rounds=5)
    yield _hits_in_real_code()


def _shop(scratch: Path) -> Sandbox:
    sandbox = set_up_sandbox(scratch, "--profile", "standard")
    sandbox.write(".env", ENV_FILE)
    skip_neighbours(sandbox, "secret-mask", "PostToolUse")
    return sandbox


def _fill(project: Path) -> None:
    for number in range(FOLDERS):
        folder = project / f"src/part{number // 100}/module{number}"
        folder.mkdir(parents=True)
        (folder / "0.py").touch()
        for name in range(1, FILES_EACH):  # links are the quickest files to make
            os.link(f"{folder}/0.py", f"{folder}/{name}.py")


def _printed(sandbox: Sandbox, text: str) -> Job:
    call = {"tool_name": "Bash", "tool_input": {"command": "make test"}}
    return hook_call(
        sandbox, "secret-mask", "PostToolUse", (0,), **call, tool_response={"stdout": text}
    )


def _hits_in_real_code() -> Figure:
    files = sorted(Path(sysconfig.get_path("purelib")).rglob("*.py"))[::2]
    hits = sum(any(find_credentials(file.read_text(errors="replace"))) for file in files)
    name = "secret-mask, installed source files with something hidden"
    return Figure(name, 100 * hits / len(files), "%", 0.1, detail=f"{hits} of {len(files)}")
