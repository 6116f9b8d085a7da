#!/usr/bin/env python3
"""Load coloured spheres from arrays and from a scene file, each in a process of its own; then render in a loop.

    scripts/python benchmarks/arrays.py
"""

import argparse
import multiprocessing
import re
import tempfile
import time
from pathlib import Path

import numpy as np

import sdlrender

STAGE = "camera { location <0.5, 0.5, -1.5> } light_source { <-3, 4, -5>, 1 }\n"


def mebibytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(path: Path) -> tuple[float, float, float]:
    """Processor seconds to load and to render, and the peak memory, which includes the arrays."""
    start = time.process_time()
    if path.suffix == ".npy":
        table = np.load(path)
        spheres = sdlrender.Spheres(table[:, :3], table[:, 3], table[:, 4:])
        scene = sdlrender.Scene.from_text(STAGE + "object { Balls }", declare={"Balls": spheres})
    else:
        scene = sdlrender.Scene.from_file(path)
    loaded = time.process_time()
    scene.render()
    return loaded - start, time.process_time() - loaded, mebibytes("VmHWM")


def growth_over(renders: int) -> float:
    points = np.random.default_rng(1).random((1000, 3))
    sizes = []
    for _ in range(2):
        for _ in range(renders):
            declare = {"Balls": sdlrender.Spheres(points, 0.02, points)}
            sdlrender.Scene.from_text(STAGE + "object { Balls }", size=(160, 120), declare=declare).render().srgb
        sizes.append(mebibytes("VmRSS"))
    return sizes[1] - sizes[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spheres", type=int, default=1_000_000)
    count = parser.parse_args().spheres
    table = np.random.default_rng(1).random((count, 7)) * [1, 1, 1, 0.3 / count ** (1 / 3), 1, 1, 1]
    print("| From | Seconds to load | Seconds to render | Peak MiB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        np.save(f"{work}/balls.npy", table)
        np.savetxt(f"{work}/balls.sdl", table, "sphere{<%.6f,%.6f,%.6f>,%.6f pigment{rgb<%.3f,%.3f,%.3f>}}",
                   header=STAGE, comments="")
        results = []
        for name, file in ("Arrays", "balls.npy"), ("Text", "balls.sdl"):
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                results.append(np.min(pool.map(measure, [Path(work, file)] * 3, chunksize=1), axis=0))
            print("| {} | {:.2f} | {:.2f} | {:.0f} |".format(name, *results[-1]))
    print("| Ratio | {:.2f} | {:.2f} | {:.2f} |".format(*results[0] / results[1]))
    print(f"\nA second hundred small renders add {growth_over(100):.1f} MiB.")


if __name__ == "__main__":
    main()
