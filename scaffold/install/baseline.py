"""What a repo's managed files were before anyone edited them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scaffold.template.revision import Files, file_hash


@dataclass(frozen=True)
class Baseline:
    hashes: dict[str, str]
    # Those of an earlier render that the files may still be, as after an edit of the answers.
    earlier: dict[str, str] = field(default_factory=dict)
    # Costs a render of the recorded revision. None when that cannot be had.
    contents: Callable[[], Files | None] = dict

    @property
    def names(self) -> set[str]:
        return {*self.hashes, *self.earlier}

    def is_pristine(self, name: str, data: bytes) -> bool:
        return file_hash(data) in (self.hashes.get(name), self.earlier.get(name))
