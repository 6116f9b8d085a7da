#!/usr/bin/python3
"""Write the glTF model of the gallery: an oil lamp of gold, steel and glass on a lacquered stand."""

import argparse
import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float64]


class Model:
    def __init__(self) -> None:
        self.binary = b""
        self.lists: dict[str, list[Any]] = {}

    def add(self, name: str, entry: dict[str, Any]) -> int:
        self.lists.setdefault(name, []).append(entry)
        return len(self.lists[name]) - 1

    def view(self, data: bytes) -> int:
        number = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        return number

    def vectors(self, values: Floats) -> int:
        rows = values.reshape(-1, values.shape[-1]).astype("<f4")
        return self.add("accessors", {"bufferView": self.view(rows.tobytes()), "componentType": 5126,
                                      "count": len(rows), "type": f"VEC{rows.shape[1]}",
                                      "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()})

    def texture(self, pixels: Floats) -> dict[str, int]:
        file = io.BytesIO()
        Image.fromarray((255 * pixels.clip(0, 1)).round().astype(np.uint8)).save(file, "JPEG", quality=92)
        image = self.add("images", {"bufferView": self.view(file.getvalue()), "mimeType": "image/jpeg"})
        return {"index": self.add("textures", {"source": image})}

    def material(self, colour: list[float], metallic: float, roughness: float, **more: Any) -> int:
        surface = {"baseColorFactor": [*colour, 1], "metallicFactor": metallic, "roughnessFactor": roughness}
        if "baseColorTexture" in more:
            surface["baseColorTexture"] = more.pop("baseColorTexture")
        return self.add("materials", {"pbrMetallicRoughness": surface, **more})

    def lathe(self, outline: Any, material: int, sides: int = 40) -> int:
        """Turns points (radius, height), which run anticlockwise, around the y axis."""
        points = np.array(outline, dtype=float)
        along = np.gradient(points, axis=0)
        along /= np.linalg.norm(along, axis=1, keepdims=True)
        angles = np.linspace(0, 2 * np.pi, sides + 1)

        def turned(radii: Floats, heights: Floats) -> Floats:
            return np.dstack([np.outer(radii, np.sin(angles)), np.outer(heights, np.ones(sides + 1)),
                              np.outer(radii, np.cos(angles))])

        lengths = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
        attributes = {"POSITION": self.vectors(turned(points[:, 0], points[:, 1])),
                      "NORMAL": self.vectors(turned(along[:, 1], -along[:, 0])),
                      "TEXCOORD_0": self.vectors(np.dstack(np.meshgrid(angles / (2 * np.pi), lengths / lengths[-1])))}
        corners = np.arange(len(points) * (sides + 1)).reshape(-1, sides + 1)[:-1, :-1].reshape(-1, 1)
        faces = (corners + [0, 1, sides + 2, 0, sides + 2, sides + 1]).astype("<u2")
        indices = self.add("accessors", {"bufferView": self.view(faces.tobytes()), "componentType": 5123,
                                         "count": faces.size, "type": "SCALAR"})
        primitive = {"attributes": attributes, "indices": indices, "material": material}
        return self.add("meshes", {"primitives": [primitive]})

    def place(self, mesh: int, **transform: list[float]) -> None:
        self.add("nodes", {"mesh": mesh, **transform})

    def glb(self) -> bytes:
        used = sorted({name for material in self.lists["materials"] for name in material.get("extensions", {})})
        text = json.dumps({"asset": {"version": "2.0"}, "extensionsUsed": used, "scene": 0,
                           "scenes": [{"nodes": list(range(len(self.lists["nodes"])))}],
                           "buffers": [{"byteLength": len(self.binary)}], **self.lists}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary


def arc(radius: float, height: float, across: float, up: float, start: float = -90, end: float = 90,
        steps: int = 9) -> list[tuple[float, float]]:
    """Part of an ellipse around a point of an outline, between two angles in degrees."""
    return [(radius + across * np.cos(a), height + up * np.sin(a)) for a in np.radians(np.linspace(start, end, steps))]


def make_lamp() -> Model:
    model = Model()
    v, u = np.meshgrid(np.linspace(0, 2 * np.pi, 128), np.linspace(0, 2 * np.pi, 256), indexing="ij")
    grain = 0.5 + 0.5 * np.sin(17 * v + 1.5 * np.sin(3 * u) + 0.6 * np.sin(7 * u + 5 * v))
    wood = model.material([1, 1, 1], 0, 0.6, extensions={"KHR_materials_clearcoat": {"clearcoatFactor": 1}},
                          baseColorTexture=model.texture([0.3, 0.12, 0.05] + grain[..., None] * [0.2, 0.12, 0.05]))
    flutes = 0.4 * np.sin(20 * u)
    normals = np.dstack([flutes, 0 * u, np.sqrt(1 - flutes**2)])
    fluted_gold = model.material([1, 0.72, 0.28], 1, 0.22, normalTexture=model.texture(0.5 + normals / 2))
    gold = model.material([1, 0.72, 0.28], 1, 0.3)
    steel = model.material([0.75, 0.77, 0.8], 1, 0.12)
    glass = model.material([0.97, 1, 0.99], 0, 0, extensions={"KHR_materials_transmission": {"transmissionFactor": 1}})
    flame = model.material([0, 0, 0], 0, 1, emissiveFactor=[1, 0.42, 0.1],
                           extensions={"KHR_materials_emissive_strength": {"emissiveStrength": 14}})

    model.place(model.lathe([(0, 0), (1.5, 0), *arc(1.52, 0.1, 0.1, 0.1, steps=5), (1.5, 0.2), (0, 0.2)], wood, 64))
    model.place(model.lathe(arc(0.25, 0.6, 0.65, 0.4, steps=13), fluted_gold))
    model.place(model.lathe([(0.3, 0.98), (0.27, 1.06), *arc(0.36, 1.14, 0.09, 0.04, steps=5), (0.3, 1.18),
                             (0.07, 1.2), (0.05, 1.32), (0, 1.33)], gold))
    heights = np.linspace(1.185, 2.45, 14)
    wall = np.column_stack([0.27 + 0.27 * np.exp(-((heights - 1.58) / 0.36) ** 2), heights])
    model.place(model.lathe([*wall, *(wall - [0.02, 0])[::-1], wall[0]], glass))
    rise = np.linspace(0, 1, 9)
    model.place(model.lathe(np.column_stack([0.3 * np.sqrt(rise) * (1 - rise), 1.33 + 0.5 * rise]), flame, 16))
    ball = model.lathe(arc(0, 0, 1, 1, steps=13), steel, 24)
    for angle in np.linspace(0, 2 * np.pi, 9, endpoint=False):
        model.place(ball, translation=[1.25 * np.sin(angle), 0.37, 1.25 * np.cos(angle)], scale=[0.17] * 3)
    return model


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the .glb file to write")
    parser.parse_args().file.write_bytes(make_lamp().glb())
