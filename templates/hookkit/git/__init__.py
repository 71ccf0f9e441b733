"""Running git, reading its status, and foreseeing what a command line does to a checkout."""

# Git ignores an alias that has one of these names. Any other word after `git` may be one.
BUILT_IN = frozenset(
    "add apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit "
    "config describe diff fetch grep init log ls-files ls-remote ls-tree merge merge-base mv pull "
    "push rebase reflog remote reset restore rev-list rev-parse revert rm show stash status "
    "submodule switch tag worktree".split()
)
