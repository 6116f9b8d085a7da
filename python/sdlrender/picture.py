"""A rendered picture."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Fields, finite_or_none, whole

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray


def file_settings(bits: int | None, grey: bool, dither: bool | str, gamma: float | None,
                  jpeg_quality: int) -> Fields:
    return {"bits": None if bits is None else whole("bits", bits), "grey": bool(grey), "dither": bool(dither),
            "dither_method": dither if dither and isinstance(dither, str) else None,
            "gamma": finite_or_none("gamma", gamma), "jpeg_quality": whole("jpeg_quality", jpeg_quality)}


class Picture:
    """What `Scene.render` gives. It shows itself in a notebook, and `numpy.asarray` gives its `srgb`.

    Its arrays are indexed by row from the top, column and channel, and are read-only.
    """

    def __init__(self, picture: _core.Picture) -> None:
        self._picture = picture

    @property
    def width(self) -> int:
        """In pixels."""
        return self._picture.width

    @property
    def height(self) -> int:
        """In pixels."""
        return self._picture.height

    @cached_property
    def srgb(self) -> NDArray[np.uint8]:
        """RGBA as in a PNG file: tone mapped, in sRGB, and not multiplied by alpha."""
        return self._rows(self._picture.srgb(), "uint8")

    @cached_property
    def linear(self) -> NDArray[np.float32]:
        """RGBA as in an EXR file: unclamped light, multiplied by alpha."""
        return self._rows(self._picture.linear(), "float32")

    @cached_property
    def passes(self) -> dict[str, NDArray[Any]]:
        """Those that were asked for, by name.

        `depth` (infinite where nothing is hit) and `id` (whole numbers, 0 for none) have one value for each pixel.
        `normal` and `albedo` have three.
        """
        passes = {name: self._rows(samples, "float32") for name, samples in self._picture.passes().items()}
        if "id" in passes:
            passes["id"] = self._rows(passes["id"].astype("int32").tobytes(), "int32")
        return {name: rows[..., 0] if rows.shape[2] == 1 else rows for name, rows in passes.items()}

    def save(self, path: str | os.PathLike[str], *, bits: int | None = None, grey: bool = False,
             dither: bool | str = False, gamma: float | None = None, jpeg_quality: int = 95) -> None:
        """Writes the file that the program would, in the format that the extension names.

        `bits` is 8 or 16 for PNG and PPM, and 16 or 32 for EXR. `gamma` replaces sRGB's curve. Passes are layers of an
        EXR file, and otherwise go beside it as NAME.PASS.exr. An older file is replaced only once the new one is whole.
        `dither` may name a method, such as "FS". Raises OSError if it cannot be written.
        """
        try:
            self._picture.save(os.fsencode(path), file_settings(bits, grey, dither, gamma, jpeg_quality))
        except _core.Error as error:
            raise OSError(str(error)) from None

    def encode(self, format: str = "png", *, bits: int | None = None, grey: bool = False,
               dither: bool | str = False, gamma: float | None = None, jpeg_quality: int = 95) -> bytes:
        """The bytes of the file that `save` would write under that extension."""
        try:
            return self._picture.encode(format, file_settings(bits, grey, dither, gamma, jpeg_quality))
        except _core.Error as error:
            raise ValueError(str(error)) from None

    def _rows(self, samples: bytes, dtype: str) -> NDArray[Any]:
        import numpy
        return numpy.frombuffer(samples, dtype).reshape(self.height, self.width, -1)

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.srgb.astype(dtype or self.srgb.dtype, copy=bool(copy))

    def _repr_png_(self) -> bytes:
        return self.encode("png")

    def __repr__(self) -> str:
        return f"<sdlrender.Picture of {self.width} by {self.height} pixels>"
