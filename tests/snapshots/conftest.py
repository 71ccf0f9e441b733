import pytest

from tests.snapshots.session import Session


@pytest.fixture
def bare(make_sandbox):
    """With no git."""
    return Session(make_sandbox("minimal", extra_hooks=["snapshot"]))


@pytest.fixture
def session(bare):
    bare.add_every_kind_of_work()
    return bare
