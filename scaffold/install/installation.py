"""What a repo's set-up was made from, found with as little rendering and fetching as will do."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from scaffold.errors import UserError
from scaffold.install.answers import check_answers
from scaffold.install.baseline import Baseline
from scaffold.install.journal import was_interrupted
from scaffold.install.manifest import Manifest, read_manifest
from scaffold.repo import Repo, require_repo
from scaffold.template.packaged import packaged_template, traced_template
from scaffold.template.render import Render, render
from scaffold.template.revision import BUNDLE, Template
from scaffold.template.source import Source, UnreachableError, abbreviates


def find_root(folder: Path) -> Path:
    """Also of a set-up that was interrupted before, or after, it had an answers file."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    return folder.resolve() if was_interrupted(folder) else require_repo(folder).root


class Installation:
    def __init__(self, repo: Repo, other_source: Source | None = None) -> None:
        """`other_source` may have the recorded revision when the recorded source is lost."""
        check_answers(repo)
        self.repo = repo
        self.manifest = read_manifest(repo.root)
        self.location = str(repo.answers["_src_path"])
        self.commit = str(repo.answers["_commit"]) if repo.answers.get("_commit") else None
        self.version = str(repo.answers.get("_version", "0"))
        self.source = Source(self.location, repo.root)
        self._other_source = other_source

    @property
    def is_bundled(self) -> bool:
        return self.location == BUNDLE

    @property
    def is_packaged_revision(self) -> bool:
        """Whether the repo has the very template that this install carries."""
        packaged = packaged_template()
        recorded = (self.manifest.commit, self.manifest.digest) == (self.commit, packaged.digest)
        return recorded or self.commit == packaged.commit

    @cached_property
    def template(self) -> Template:
        """The recorded revision. Raises UnreachableError."""
        found = packaged_template() if self.is_packaged_revision else self._fetch()
        return replace(found, source=self.location, commit=self.commit)

    @cached_property
    def pristine(self) -> Manifest | None:
        """The manifest of the recorded revision and answers, if there is a way to know it."""
        if self.manifest.fits(self.repo.answers):
            return self.manifest
        if self._render is None:
            return None
        return Manifest.of(self.template, self._render, self.repo.answers)

    @cached_property
    def baseline(self) -> Baseline:
        hashes = self.pristine.hashes if self.pristine else {}
        # After a stock update, a file that matches the manifest was put back on purpose.
        moved_on = self.manifest.commit != self.commit
        earlier = {n: h for n, h in self.manifest.hashes.items() if not (moved_on and n in hashes)}
        return Baseline(hashes, earlier, lambda: self._render.files if self._render else None)

    @cached_property
    def _render(self) -> Render | None:
        try:
            return render(self.template, self.repo.answers, self.repo.answers_file)
        except UnreachableError:
            return None

    def _fetch(self) -> Template:
        if not self.commit:
            found = self.source.fetch()
            if self.manifest.digest not in ("", found.digest):
                raise UnreachableError(f"{self.location} has changed, and keeps no history.")
            return found
        if abbreviates(self.commit, (traced := traced_template()).commit or ""):
            return traced
        if self._other_source:
            with suppress(UnreachableError):
                return self._other_source.fetch(self.commit)
        return self.source.fetch(self.commit)
