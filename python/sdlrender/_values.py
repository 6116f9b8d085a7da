"""What each kind of Python value becomes in a scene."""

import numbers
import os
from collections.abc import Mapping
from typing import Any

from ._arguments import Fields, finite


class Data:
    """The base of the classes in `sdlrender.data`."""

    _fields: Fields


def entries_of(name: str, values: Mapping[str, object]) -> dict[str, Fields]:
    if not isinstance(values, Mapping) or not all(isinstance(key, str) for key in values):
        raise TypeError(f"{name} must be a dictionary whose keys are strings")
    return {key: fields_of(f"{name}[{key!r}]", value) for key, value in values.items()}


def fields_of(name: str, value: Any) -> Fields:
    if isinstance(value, Data):
        return value._fields
    if isinstance(value, (str, os.PathLike)):
        return {"kind": "string", "value": os.fsdecode(value).encode(errors="surrogateescape")}
    if isinstance(value, numbers.Real):
        return {"kind": "number", "value": finite(name, value)}
    if isinstance(value, Mapping):
        return {"kind": "dictionary", "value": entries_of(name, value)}
    if isinstance(value, tuple) and value and all(isinstance(term, numbers.Real) for term in value):
        if not 2 <= len(value) <= 5:
            raise ValueError(f"{name} is a tuple, and so a vector of 2 to 5 numbers, not {len(value)}; use a list")
        return {"kind": "vector", "value": [finite(name, term) for term in value]}
    if hasattr(value, "getbands"):
        from .data import Image
        return Image(value)._fields
    if hasattr(value, "__array__") and getattr(getattr(value, "dtype", None), "kind", "") not in ("U", "O", "T"):
        from ._arrays import array_fields
        return array_fields(name, value)
    if hasattr(value, "tolist"):
        return fields_of(name, value.tolist())
    if isinstance(value, (list, tuple, range)):
        return {"kind": "list", "value": [fields_of(f"{name}[{i}]", item) for i, item in enumerate(value)]}
    raise TypeError(f"{name} is a {type(value).__name__}, which a scene cannot hold")
