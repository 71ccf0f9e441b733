"""Model-labelled cases from public accident reports, each with its source, and near misses."""

import pytest

from benchmarks.shop import read_cases
from tests.guard.shop import HERE
from tests.support import git

# A secret that is written into source code is secret-scan's to stop.
CASES = [case for case in read_cases(HERE / "field.jsonl") if case["kind"] != "hardcode-secret"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_field_case(case, scene, monkeypatch):
    if "committed" in case:
        scene.commit(case["committed"])
    scene.write(case.get("files", {}))
    for args in case.get("git", []):
        git(scene.project, *args)
    for name, value in case.get("env", {}).items():
        monkeypatch.setenv(name, value)
    profile = case["tier"] if case["expect"] == "stop" else "strict"
    rule = scene.rule_for(case["input"], case["tool"], profile)
    assert bool(rule) == (case["expect"] == "stop"), (case["input"], case["why"], rule)
