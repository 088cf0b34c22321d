"""`attrs.frozen` for the classes that every roll loads.

attrs compiles each class's methods at every start, which is a tenth of a quick roll. These values
hold dicts and so could never be hashed, and one `repr` and one `==` can serve them all.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _repr(value: Any) -> str:
    fields = attrs.asdict(value, recurse=False).items()
    return f"{type(value).__name__}({', '.join(f'{name}={each!r}' for name, each in fields)})"


def _equal(value: Any, other: Any) -> bool:
    return type(other) is type(value) and value.field_values(value) == value.field_values(other)


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls=None, *, slots=False):
        # Without slots, a cached property also needs no help from `inspect`, which is slow to load.
        if cls is None:
            return partial(frozen, slots=slots)
        cls = attrs.frozen(cls, repr=False, eq=False, slots=slots, match_args=False)
        cls.field_values = attrgetter(*(field.name for field in attrs.fields(cls)))
        cls.__repr__, cls.__eq__ = _repr, _equal
        return cls
