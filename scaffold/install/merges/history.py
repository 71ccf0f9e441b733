"""The set-ups that git remembers, from which a merge or a rebase may have brought files."""

from pathlib import Path

from hookkit.core.setup import ANSWERS_FILES
from scaffold.git import read_blobs
from scaffold.install.manifest import MANIFEST, Manifest, parse_manifest
from scaffold.install.merges.sides import blob, commits_of
from scaffold.template.revision import BUNDLE


def past_manifests(root: Path) -> list[tuple[Manifest, list[bytes]]]:
    """The latest first, each with the answers files beside it."""
    commits, names = commits_of(root, [MANIFEST], everywhere=True), [MANIFEST, *ANSWERS_FILES]
    texts = read_blobs(root, [f"{commit}:./{name}" for commit in commits for name in names])
    rows = (texts[start : start + len(names)] for start in range(0, len(texts), len(names)))
    found = [(parse_manifest(manifest), answers) for manifest, *answers in rows]
    return [(manifest, answers) for manifest, answers in found if manifest.stamp]


def bundle_holds(bundle: bytes | None, commit: str | None) -> bool:
    return f" refs/tags/{commit}\n".encode() in (bundle or b"")[:1000]


def past_bundle(root: Path, commit: str) -> bytes | None:
    places = [":2", ":3", *commits_of(root, [BUNDLE], everywhere=True)]
    bundles = (blob(root, f"{place}:./{BUNDLE}") for place in places)
    return next((bundle for bundle in bundles if bundle_holds(bundle, commit)), None)
