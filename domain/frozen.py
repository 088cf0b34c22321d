"""`attrs.frozen` for the classes that every roll loads.

attrs compiles each class's methods at every start, which is a tenth of a quick roll. These values
hold dicts and so could never be hashed, and one `repr` can serve them all.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _repr(value: Any) -> str:
    fields = attrs.asdict(value, recurse=False).items()
    return f"{type(value).__name__}({', '.join(f'{name}={each!r}' for name, each in fields)})"


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls=None, *, slots=False):
        # Without slots, a cached property also needs no help from `inspect`, which is slow to load.
        if cls is None:
            return partial(frozen, slots=slots)
        cls.__repr__ = _repr
        return attrs.frozen(cls, repr=False, unsafe_hash=False, slots=slots, match_args=False)
