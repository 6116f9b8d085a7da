"""Checks of plain arguments, with messages that name them."""

import math
import numbers
import operator
from collections.abc import Sequence
from typing import Any

Fields = dict[str, object]


def whole(name: str, value: Any, least: int = 0) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number < 2 ** 31:
        raise ValueError(f"{name} must be at least {least} and below 2**31, not {number}")
    return number


def wholes(name: str, values: Any, count: int, least: int = 0) -> list[int]:
    if isinstance(values, str) or not hasattr(values, "__len__") or len(values) != count:
        raise TypeError(f"{name} must be {count} whole numbers, not {values!r}")
    return [whole(f"each number of {name}", value, least) for value in values]


def finite(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def finite_or_none(name: str, value: object) -> float | None:
    return None if value is None else finite(name, value)


def choice(name: str, value: object, choices: Sequence[object]) -> int:
    """The value's place among the choices, which are in the order of the C++ library's enumeration."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)
