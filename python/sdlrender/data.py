"""Objects, functions and images made of arrays, for a scene's `declare`.

Arrays may have any real dtype, order and strides. Those that need no conversion are not copied, so leave them
unchanged until the scene is loaded.

Colours are rows of red, green and blue, as after `rgb`, with an optional opacity; `uint8` ones are sRGB from 0 to 255.
They replace the pigment of the object's texture, whose finish and normal still count.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays as arrays
from ._arguments import choice
from ._values import Data


def from_srgb(colours: ArrayLike) -> NDArray[np.float64]:
    """Linear colours from sRGB ones between 0 and 1, such as those of Matplotlib's colour maps."""
    return arrays.linear_from_srgb(arrays.numbers_in("colours", colours).astype(np.float64))


class Spheres(Data):
    """An object: the union of spheres.

    `centres` has the shape (N, 3). `radii` and `colours` have an entry for each sphere, or one for all.
    """

    def __init__(self, centres: ArrayLike, radii: ArrayLike = 1.0, colours: ArrayLike | None = None) -> None:
        points = arrays.rows("centres", centres, 3)
        count = points.size // 3
        self._fields = {"kind": "spheres", "centres": points, "radii": arrays.radii_for(radii, count),
                        "colours": arrays.colours_for("colours", colours, count)}


class Cylinders(Data):
    """An object: the union of closed cylinders.

    `starts` and `ends` have the shape (N, 3). `radii` and `colours` have an entry for each cylinder, or one for all.
    """

    def __init__(self, starts: ArrayLike, ends: ArrayLike, radii: ArrayLike = 1.0,
                 colours: ArrayLike | None = None) -> None:
        points = arrays.rows("starts", starts, 3)
        count = points.size // 3
        self._fields = {"kind": "cylinders", "starts": points, "ends": arrays.rows("ends", ends, 3, count),
                        "radii": arrays.radii_for(radii, count),
                        "colours": arrays.colours_for("colours", colours, count)}


class Mesh(Data):
    """An object: a mesh.

    `vertices` has the shape (V, 3). Each row of `faces` has three or more indices of vertices.
    `normals` (V, 3) make it smooth, and `uv` (V, 2) serve `uv_mapping`. `colours` belong to the vertices and are
    blended; `face_colours` belong to the faces. A closed mesh that is `solid` has an inside, for CSG and media.
    """

    def __init__(self, vertices: ArrayLike, faces: ArrayLike, *, normals: ArrayLike | None = None,
                 uv: ArrayLike | None = None, colours: ArrayLike | None = None, face_colours: ArrayLike | None = None,
                 solid: bool = False) -> None:
        points = arrays.rows("vertices", vertices, 3)
        count = points.size // 3
        indices = arrays.numbers_in("faces", faces)
        if indices.ndim != 2 or indices.shape[1] < 3:
            raise arrays.wrong_shape("faces", indices, "(N, 3), or more corners")
        arrays.require("faces", indices, (indices >= 0) & (indices < count) & (indices == np.floor(indices + 0.0)),
                       f"whole numbers from 0 to {count - 1}")
        if colours is not None and face_colours is not None:
            raise ValueError("give either colours or face_colours")
        self._fields = {"kind": "mesh", "vertices": points, "faces": arrays.flat("faces", indices, np.uint32),
                        "corners": indices.shape[1], "solid": bool(solid),
                        "normals": None if normals is None else arrays.rows("normals", normals, 3, count),
                        "uv": None if uv is None else arrays.rows("uv", uv, 2, count),
                        "colours": (arrays.colours_for("colours", colours, count)
                                    or arrays.colours_for("face_colours", face_colours, len(indices))),
                        "colours_by_face": face_colours is not None}


class Volume(Data):
    """A function of x, y and z, for media, isosurfaces and patterns.

    `grid[i, j, k]` is its value at x, y and z, as they run from 0 to 1 along the grid's axes: the first and last
    samples lie on the faces of the unit cube. Outside the cube it is 0. Values are used as they are.
    """

    def __init__(self, grid: ArrayLike, interpolation: Literal["nearest", "linear", "cubic"] = "linear") -> None:
        array = arrays.numbers_in("grid", grid)
        if array.ndim != 3 or array.size == 0:
            raise arrays.wrong_shape("grid", array, "(X, Y, Z)")
        self._grid = arrays.flat("grid", array, np.float32).reshape(array.shape)
        self._fields = {"kind": "volume", "samples": self._grid.reshape(-1), "size": array.shape,
                        "interpolation": choice("interpolation", interpolation, ["nearest", "linear", "cubic"])}

    @property
    def max_gradient(self) -> float:
        """A bound on the slope between samples, for an isosurface's `max_gradient`."""
        slopes = [np.abs(np.diff(self._grid, axis=axis)).max(initial=0) * (size - 1)
                  for axis, size in enumerate(self._grid.shape)]
        return float(np.linalg.norm(np.array(slopes, float)))


class Image(Data):
    """Stands wherever the name of an image file may: in `image_map`, `bump_map`, `height_field` and the like.

    `pixels` is a Pillow image, or has the shape (rows, columns) or (rows, columns, channels), top row first. The
    channels are grey, grey and alpha, RGB or RGBA. Floats are linear, with 1 for white. Whole numbers are sRGB, up to
    65535 if they are `uint16` and else to 255.
    """

    def __init__(self, pixels: Any) -> None:
        if hasattr(pixels, "getbands") and pixels.mode not in ("L", "LA", "RGB", "RGBA", "F", "I;16", "I;16B"):
            pixels = np.asarray(pixels).astype(np.uint16) if pixels.mode == "I" else pixels.convert("RGBA")
        array = arrays.numbers_in("pixels", pixels)
        if array.ndim < 2 or array.shape[2:] not in [(), (1,), (2,), (3,), (4,)] or array.size == 0:
            raise arrays.wrong_shape("pixels", array, "(rows, columns), or (rows, columns, 1 to 4 channels)")
        dtype = "f4" if array.dtype.kind in "fb" else "u2" if array.dtype.name == "uint16" else "u1"
        if dtype == "u1":
            arrays.require("pixels", array, (array >= 0) & (array <= 255), "from 0 to 255, or uint16, or floats")
        self._fields = {"kind": "image", "samples": arrays.flat("pixels", array, dtype), "height": array.shape[0],
                        "width": array.shape[1], "channels": array.size // (array.shape[0] * array.shape[1])}
