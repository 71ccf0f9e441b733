import pytest

from tests.stacks.workspace import STACKS, Workspace


@pytest.fixture
def work(make_sandbox):
    return Workspace(make_sandbox("strict", STACKS))
