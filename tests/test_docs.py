import re

import pytest

from docs.generate import pages
from scaffold.policy.compiling import compile_source
from tests.support import CHECKOUT

PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert not stale, "Run: python docs/generate.py"


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_policy_example_is_valid():
    texts = "".join(page.read_text("utf-8") for page in PAGES)
    examples = re.findall(r"```toml\n(.*?)```", texts, re.DOTALL)
    assert examples
    assert all(compile_source(example.encode()) for example in examples)


def test_the_readme_lists_every_page():
    readme = (CHECKOUT / "README.md").read_text("utf-8")
    assert [page.name for page in CHECKOUT.glob("docs/*.md") if page.name not in readme] == []
