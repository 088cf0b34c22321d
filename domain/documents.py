"""Domain values as plain JSON data, and back."""

from types import NoneType
from typing import Any, TypeVar

import attrs
import msgspec

ValueT = TypeVar("ValueT")
_PLAIN = {int, str, bool, NoneType}


def to_document(value: Any, *, defaults: bool = False) -> Any:
    """Plain data. A field still at its default is left out, unless `defaults` are asked for."""
    if type(value) in _PLAIN:
        return value
    if attrs.has(type(value)):
        return {
            field.name: to_document(getattr(value, field.name), defaults=defaults)
            for field in attrs.fields(type(value))
            if defaults or getattr(value, field.name) != _default(field)
        }
    if isinstance(value, dict):
        return {
            str(key): item if type(item) in _PLAIN else to_document(item, defaults=defaults)
            for key, item in value.items()
        }
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        return [to_document(item, defaults=defaults) for item in value]
    return value


def _default(field: "attrs.Attribute[Any]") -> object:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


def from_document(document: object, kind: type[ValueT]) -> ValueT:
    """Raises `msgspec.ValidationError`, naming the place, where the data does not fit."""
    return msgspec.convert(document, kind, str_keys=True)


def of_sheet(generic: Any, sheet_type: type) -> Any:
    """`Character` or `Campaign`, narrowed to one system's sheets."""
    return generic[sheet_type]
