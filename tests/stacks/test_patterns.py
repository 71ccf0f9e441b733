from hypothesis import given, settings
from hypothesis import strategies as st

from hookkit.policy.tables import Policy
from hookkit.toolchain.project import Project
from tests.support import git

NAMES = st.sampled_from(["a", "b", "ab", "a.py", "b.pyc", "#a", "[a]"])
PIECES = st.sampled_from(["a", "b", "*", "**", "a*", "?b", "*.py[cod]", "[!a]", r"\#a", r"\[a]"])
PATTERNS = st.builds(
    lambda start, pieces, end: start + "/".join(pieces) + end,
    st.sampled_from(["", "", "/", "!"]),
    st.lists(PIECES, min_size=1, max_size=3),
    st.sampled_from(["", "", "/"]),
)


def test_ignored_files_are_those_that_git_ignores(tmp_path):
    git(tmp_path, "init", "-q")

    @settings(max_examples=150)
    @given(
        st.lists(PATTERNS, max_size=4),
        st.lists(st.lists(NAMES, min_size=1, max_size=3).map("/".join), min_size=8, max_size=20),
    )
    def agrees(patterns, names):
        (tmp_path / ".gitignore").write_text("\r\n".join([*patterns, "/always", ""]))
        ignored = git(tmp_path, "check-ignore", "always", *names).split("\n")
        project = Project(str(tmp_path), [], Policy())
        for name in names:
            fresh = Project(project.tree.root, [], Policy()).excludes
            assert fresh.is_foreign(project.tree.absolute(name)) == (name in ignored), name

    agrees()
