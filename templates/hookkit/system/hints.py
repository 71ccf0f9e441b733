"""Names for annotations. Their real modules are slow to import, and only mypy needs them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from typing import Any, NoReturn
else:
    Any = Callable = Iterable = Iterator = Mapping = NoReturn = Sequence = object

__all__ = ["Any", "Callable", "Iterable", "Iterator", "Mapping", "NoReturn", "Sequence"]
