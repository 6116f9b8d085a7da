#!/usr/bin/env python3
"""Time one mesh as an OBJ file in sdlrender, and as mesh2 in POV-Ray. Needs `povray` and GNU `time`."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from generate import HEADER, OVER_TERRAIN, mesh2, terrain

ROOT = Path(__file__).resolve().parent.parent


def write_scenes(folder: Path, triangles: int) -> None:
    points, normals, faces = terrain(triangles)
    with open(folder / "terrain.obj", "w") as file:
        for word, vectors in ("v", points), ("vn", normals):
            file.writelines(f"{word} {vector[1:-1].replace(',', ' ')}\n" for vector in vectors)
        file.writelines(f"f {a + 1}//{a + 1} {b + 1}//{b + 1} {c + 1}//{c + 1}\n" for a, b, c in faces)
    (folder / "obj.pov").write_text(HEADER + OVER_TERRAIN + '\nmesh { file "terrain.obj" pigment { rgb 1 } }')
    (folder / "mesh2.pov").write_text(HEADER + "\n".join(mesh2(triangles)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renderer", type=Path, default=ROOT / "build/sdlrender")
    parser.add_argument("--triangles", type=int, default=1_000_000)
    args = parser.parse_args()

    print("| Program | Processor seconds | Peak MiB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        write_scenes(Path(work), args.triangles)
        for program, scene in (args.renderer.resolve(), "obj.pov"), (Path("povray"), "mesh2.pov"):
            said = subprocess.run(["time", "-f", "%U %S %M", program, scene, "+W800", "+H600", "+WT1", "-D"],
                                  cwd=work, check=True, capture_output=True, text=True).stderr
            user, system, peak_kib = map(float, said.split()[-3:])
            print(f"| {program.name} | {user + system:.1f} | {peak_kib / 1024:.0f} |")


if __name__ == "__main__":
    main()
