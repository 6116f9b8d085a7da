#!/usr/bin/python3
"""Write the scenes used to measure parsing and evaluation speed.

The output is deterministic, and every scene also runs in POV-Ray 3.7.
"""

import argparse
import math
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from PIL import Image

HEADER = "#version 3.7;\nglobal_settings { assumed_gamma 1 }\nlight_source { <-90, 200, -150> rgb 1 }\n"
OVER_TERRAIN = "camera { location <5, 9, -4> look_at <5, 0, 4> }"


def vec(values: Iterable[float], digits: int = 4) -> str:
    return "<" + ",".join(f"{v:.{digits}f}" for v in values) + ">"


def terrain(triangles: int) -> tuple[list[str], list[str], list[tuple[int, int, int]]]:
    """Return (points, normals, faces) of a wavy grid of about that many triangles."""
    cells = max(1, round(math.sqrt(triangles / 2)))
    side = cells + 1
    grid = [(10 * i / cells, 10 * j / cells) for j in range(side) for i in range(side)]
    points = [vec((x, math.sin(x) * math.cos(z), z)) for x, z in grid]
    normals = [vec((-math.cos(x) * math.cos(z), 1, math.sin(x) * math.sin(z)), 3) for x, z in grid]
    corners = (j * side + i for j in range(cells) for i in range(cells))
    faces = [f for c in corners for f in ((c, c + 1, c + side), (c + 1, c + side + 1, c + side))]
    return points, normals, faces


def mesh2(triangles: int) -> Iterator[str]:
    points, normals, faces = terrain(triangles)
    indices = [vec(face, 0) for face in faces]
    yield OVER_TERRAIN
    yield "mesh2 {"
    for name, rows in ("vertex_vectors", points), ("normal_vectors", normals), ("face_indices", indices):
        yield f"{name} {{ {len(rows)},\n" + ",\n".join(rows) + "\n}"
    yield "pigment { rgb 1 } }"


def mesh(triangles: int) -> Iterator[str]:
    points, normals, faces = terrain(triangles)
    yield OVER_TERRAIN
    yield "mesh {"
    for face in faces:
        yield "smooth_triangle { " + ", ".join(f"{points[i]}, {normals[i]}" for i in face) + " }"
    yield "pigment { rgb 1 } }"


def spheres(count: int) -> Iterator[str]:
    rng = random.Random(1)
    yield "camera { location <40, 60, -120> look_at 0 }"
    for _ in range(count):
        centre = vec(rng.uniform(-50, 50) for _ in range(3))
        colour = vec((rng.random() for _ in range(3)), 3)
        yield (f"sphere {{ {centre}, {rng.uniform(0.2, 0.8):.3f} pigment {{ color rgb {colour} }}"
               " finish { ambient 0.1 diffuse 0.7 phong 0.5 } }")


def loop(iterations: int) -> Iterator[str]:
    yield f"#declare I = 0;\n#declare Sum = 0;\n#while (I < {iterations})"
    yield "  #declare Sum = Sum + sin(I * 0.001) * 2 + mod(I, 7) / 3;\n  #declare I = I + 1;\n#end"
    yield "background { rgb <mod(Sum, 7) / 7, mod(Sum, 11) / 11, mod(Sum, 13) / 13> }"


def macro_calls(calls: int) -> Iterator[str]:
    yield f'#include "macro_calls.inc"\n#declare Sum = 0;\n#for (I, 1, {calls})'
    yield "  #declare Sum = Sum + Blend(I, 2, 0.25);\n#end"
    yield "background { rgb <mod(Sum, 7) / 7, mod(Sum, 11) / 11, mod(Sum, 13) / 13> }"


def write_big_picture(folder: Path) -> None:
    """Ten megapixels, with enough grain to pack as a photograph does."""
    size = 4000, 2500
    grain = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    Image.blend(Image.radial_gradient("L").resize(size).convert("RGB"), grain, 0.04).save(folder / "big_picture.png")
    (folder / "big_picture.pov").write_text(
        f'{HEADER}{OVER_TERRAIN}\nplane {{ y, 0 pigment {{ image_map {{ png "big_picture.png" interpolate 2 }}'
        " rotate 90 * x scale 10 } }\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--scale", type=float, default=1.0, help="size multiplier (default 1)")
    args = parser.parse_args()

    args.directory.mkdir(parents=True, exist_ok=True)
    (args.directory / "macro_calls.inc").write_text(
        "#macro Blend(A, B, T)\n  #local U = 1 - T;\n  (A * U + B * T)\n#end\n")
    write_big_picture(args.directory)
    sizes: dict[Callable[[int], Iterator[str]], int] = {
        mesh2: 1_000_000, mesh: 200_000, spheres: 200_000, loop: 1_000_000, macro_calls: 200_000}
    for generate, size in sizes.items():
        with open(args.directory / f"{generate.__name__}.pov", "w") as out:
            out.write(HEADER)
            out.writelines(line + "\n" for line in generate(round(size * args.scale)))


if __name__ == "__main__":
    main()
