"""Builds small glTF files."""

import base64
import io
from typing import Any

import numpy as np
from PIL import Image

SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]
COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
FAN = 6


def data_uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def png(rows: Any) -> bytes:
    file = io.BytesIO()
    Image.fromarray(np.array(rows, dtype=np.uint8)).save(file, "PNG")
    return file.getvalue()


class Gltf(dict[str, Any]):
    """Without scenes, so that every node shows."""

    def __init__(self, **members: Any) -> None:
        super().__init__(asset={"version": "2.0"}, **members)

    def add(self, name: str, **entry: Any) -> int:
        self.setdefault(name, []).append(entry)
        return len(self[name]) - 1

    def view(self, data: bytes, **more: Any) -> int:
        buffer = self.add("buffers", uri=data_uri(data), byteLength=len(data))
        return self.add("bufferViews", buffer=buffer, byteLength=len(data), **more)

    def accessor(self, rows: Any, kind: str = "f4", **more: Any) -> int:
        values = np.array(rows, dtype=kind).reshape(len(rows), -1)
        shape = {1: "SCALAR", 16: "MAT4"}.get(values.shape[1], f"VEC{values.shape[1]}")
        return self.add("accessors", bufferView=self.view(values.tobytes()), componentType=COMPONENT_TYPES[kind],
                        count=len(values), type=shape, **more)

    def texture(self, rows: Any, **sampler: Any) -> dict[str, Any]:
        image = self.add("images", uri=data_uri(png(rows)))
        return {"index": self.add("textures", source=image, sampler=self.add("samplers", **sampler))}

    def square(self, material: dict[str, Any] | None = None, **attributes: int) -> dict[str, Any]:
        """Adds a mesh, and gives its primitive. An image covers it, upright."""
        primitive = {"mode": FAN, "attributes": {"POSITION": self.accessor(SQUARE),
                                                 "TEXCOORD_0": self.accessor([[0, 1], [1, 1], [1, 0], [0, 0]]),
                                                 **attributes}}
        if material is not None:
            primitive["material"] = self.add("materials", **material)
        self.add("meshes", primitives=[primitive])
        return primitive
