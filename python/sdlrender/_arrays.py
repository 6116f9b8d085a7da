"""Turns anything like an array into the flat, typed lists that the library reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arguments import Fields

Array = NDArray[Any]


def numbers_in(name: str, given: ArrayLike) -> Array:
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked entries; fill them or leave them out")
    try:
        array = np.asarray(given)
        if array.dtype == object and not any(isinstance(item, (str, bytes)) for item in array.flat):
            array = array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be numbers, in rows of equal length") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype.name}")
    return array


def require(name: str, array: Array, holds: Array, wanted: str) -> None:
    """Names the first entry for which `holds` is false."""
    if not holds.all():
        index = np.unravel_index(np.argmin(holds), array.shape)
        place = f"[{', '.join(map(str, index))}]" if index else ""
        raise ValueError(f"{name} must be {wanted}, but {name}{place} is {array[index]}")


def flat(name: str, array: Array, dtype: DTypeLike) -> Array:
    """A view, if the array is already in that form."""
    with np.errstate(over="ignore"):
        converted = np.require(array, dtype, ["C", "A"])
    require(name, array, np.isfinite(converted), "finite")
    return converted.reshape(-1)


def wrong_shape(name: str, array: Array, wanted: str) -> ValueError:
    return ValueError(f"{name} must have the shape {wanted}, not {array.shape}")


def rows(name: str, given: ArrayLike, width: int, count: int | None = None) -> Array:
    array = numbers_in(name, given)
    if array.shape == (0,):
        array = array.reshape(0, width)
    if array.ndim != 2 or array.shape[1] != width or count not in (None, len(array)):
        raise wrong_shape(name, array, f"({'N' if count is None else count}, {width})")
    return flat(name, array, np.float64)


def radii_for(given: ArrayLike, count: int) -> Array:
    array = numbers_in("radii", given)
    if array.shape not in [(), (1,), (count,), (count, 1)]:
        raise wrong_shape("radii", array, f"({count},), or be one number")
    radii = flat("radii", array, np.float64)
    require("radii", array, array >= 0, "0 or more")
    return radii


def linear_from_srgb(encoded: Array) -> Array:
    """A fourth channel is opacity, and stays as it is."""
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((np.maximum(encoded, 0) + 0.055) / 1.055) ** 2.4)
    if linear.shape[-1:] == (4,):
        linear[..., 3] = encoded[..., 3]
    return linear


def colours_for(name: str, given: ArrayLike | None, count: int) -> Fields | None:
    if given is None:
        return None
    array = numbers_in(name, given)
    if array.shape[-1:] not in [(3,), (4,)] or array.shape[:-1] not in [(), (1,), (count,)]:
        raise wrong_shape(name, array, f"({count}, 3) or ({count}, 4), or be one colour")
    if array.dtype == np.uint8:
        array = linear_from_srgb(array / np.float32(255))
    return {"numbers": flat(name, array, np.float32), "channels": array.shape[-1]}


def array_fields(name: str, given: ArrayLike) -> Fields:
    array = numbers_in(name, given)
    terms = array.shape[-1] if array.ndim > 1 and 1 <= array.shape[-1] <= 4 else 0
    sizes = array.shape[:-1] if terms else array.shape
    if len(sizes) > 5:
        raise wrong_shape(name, array, "of an array with at most 5 dimensions")
    numbers = flat(name, array, np.float64)
    if not sizes:
        return {"kind": "number", "value": float(numbers[0])}
    return {"kind": "array", "numbers": numbers, "sizes": sizes, "terms": max(terms, 1)}
