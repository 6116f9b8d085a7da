#!/usr/bin/python3
"""Time one mesh in each file format in sdlrender, and as mesh2 in POV-Ray. Needs `povray`, GNU `time` and NumPy."""

import argparse
import json
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from generate import HEADER, OVER_TERRAIN, mesh2, terrain

ROOT = Path(__file__).resolve().parent.parent
FORMATS = "obj", "ply", "stl", "gltf"


def write_scenes(folder: Path, triangles: int) -> None:
    points, normals, faces = terrain(triangles)
    with open(folder / "terrain.obj", "w") as file:
        for word, vectors in ("v", points), ("vn", normals):
            file.writelines(f"{word} {vector[1:-1].replace(',', ' ')}\n" for vector in vectors)
        file.writelines(f"f {a + 1}//{a + 1} {b + 1}//{b + 1} {c + 1}//{c + 1}\n" for a, b, c in faces)
    vertices = np.array([f"{point[1:-1]},{normal[1:-1]}".split(",") for point, normal in zip(points, normals)], "<f4")
    indices = np.array(faces, "<u4")

    facets = np.zeros(len(faces), "3<f4, (3, 3)<f4, <u2")
    facets["f1"] = vertices[indices, :3]
    (folder / "terrain.stl").write_bytes(struct.pack("<80xI", len(faces)) + facets.tobytes())

    lists = np.zeros(len(faces), "u1, 3<u4")
    lists["f0"], lists["f1"] = 3, indices
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}",
              *(f"property float {name}" for name in "x y z nx ny nz".split()),
              f"element face {len(faces)}", "property list uchar uint vertex_indices", "end_header\n"]
    (folder / "terrain.ply").write_bytes("\n".join(header).encode() + vertices.tobytes() + lists.tobytes())

    (folder / "terrain.bin").write_bytes(vertices.tobytes() + indices.tobytes())
    vectors_in_view = {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3"}
    (folder / "terrain.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [vectors_in_view, {**vectors_in_view, "byteOffset": 12},
                      {"bufferView": 1, "componentType": 5125, "count": indices.size, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": vertices.nbytes, "byteStride": 24},
                        {"buffer": 0, "byteOffset": vertices.nbytes, "byteLength": indices.nbytes}],
        "buffers": [{"uri": "terrain.bin", "byteLength": vertices.nbytes + indices.nbytes}]}))

    for kind in FORMATS:
        mesh = f'mesh {{ file "terrain.{kind}" pigment {{ rgb 1 }} }}'
        (folder / f"{kind}.pov").write_text(f"{HEADER}{OVER_TERRAIN}\n{mesh}")
    (folder / "mesh2.pov").write_text(HEADER + "\n".join(mesh2(triangles)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renderer", type=Path, nargs="+", default=[ROOT / "build/sdlrender"])
    parser.add_argument("--triangles", type=int, default=1_000_000)
    args = parser.parse_args()

    print("| Program | File | Processor seconds | Peak MiB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        write_scenes(Path(work), args.triangles)
        runs = [(program.resolve(), kind) for kind in FORMATS for program in args.renderer]
        for program, kind in *runs, (Path("povray"), "mesh2"):
            said = subprocess.run(["time", "-f", "%U %S %M", program, f"{kind}.pov", "+W800", "+H600", "+WT1", "-D"],
                                  cwd=work, check=True, capture_output=True, text=True).stderr
            user, system, peak_kib = map(float, said.split()[-3:])
            print(f"| {program.name} | {kind} | {user + system:.1f} | {peak_kib / 1024:.0f} |")


if __name__ == "__main__":
    main()
