"""python -m benchmarks [SUITE...]: prints a Markdown table for each suite."""

import argparse
import importlib
import pkgutil
import tempfile
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Figure


def row(figure: Figure) -> str:
    target = ""
    if figure.at_most is not None:
        target = f"at most {figure.at_most:g}"
    elif figure.at_least is not None:
        target = f"at least {figure.at_least:g}"
    verdict = ": **missed**" if figure.missed else ""
    result = f"{figure.value:.2f} {figure.unit}"
    return f"| {figure.name} | {result} | {figure.detail} | {target}{verdict} |"


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(known))
    chosen = parser.parse_args().suites or known
    if unknown := set(chosen) - set(known):
        parser.error(f"no suite {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in chosen:
        print(f"\n### {name}\n\n| Measure | Result | Detail | Target |\n| --- | --- | --- | --- |")
        with tempfile.TemporaryDirectory(prefix="claude-hooks-benchmark-") as scratch:
            for figure in importlib.import_module(f"{suites.__name__}.{name}").run(Path(scratch)):
                print(row(figure), flush=True)


if __name__ == "__main__":
    main()
