#!/usr/bin/python3
"""How many times sooner the path tracer reaches a level of noise than Blender's Cycles. Needs `blender`.

Both render the same triangles on one thread. Cost is processor time, less that of a run with one sample, times the
squared error against the same program's converged picture.
"""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from path_tracing import ROOT, processor_seconds
from PIL import Image

SIDE, TRIAL, CONVERGED = 128, 32, 512
FINISHES = {"matte": "} finish { diffuse 1 }", "lamp": "} finish { diffuse 0 emission 1 }",
            "glass": "transmit 1 } finish { diffuse 0 conserve_energy reflection { 0, 1 fresnel } }"
                     " interior { ior 1.5 }"}


class Part(NamedTuple):
    corners: np.ndarray  # triangles × 3 × 3
    kind: str = "matte"
    colour: tuple[float, float, float] = (0.7, 0.7, 0.7)


def sheet(place: Callable[[np.ndarray, np.ndarray], list[np.ndarray]], steps: int = 1) -> np.ndarray:
    """The triangles of a surface whose two parameters run from -1 to 1."""
    grid = np.stack(np.broadcast_arrays(*place(*np.meshgrid(*2 * [np.linspace(-1, 1, steps + 1)]))), axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack([a, c, b, a, d, c], axis=2).reshape(-1, 3, 3)


def ring(steps: int, ripple: float = 0) -> np.ndarray:
    def place(u: np.ndarray, v: np.ndarray) -> list[np.ndarray]:
        tube = 0.22 * (1 + ripple * np.cos(30 * np.pi * u) * np.cos(10 * np.pi * v))
        reach = 0.5 + tube * np.cos(np.pi * v)
        return [reach * np.sin(np.pi * u), reach * np.cos(np.pi * u) - 0.2, tube * np.sin(np.pi * v)]
    return sheet(place, steps)


def scenes() -> dict[str, tuple[float, list[Part]]]:
    """The sky's brightness, and the parts."""
    floor, back = sheet(lambda u, v: [u, 0 * u - 1, v]), sheet(lambda u, v: [u, v, 0 * u + 1])
    left = sheet(lambda u, v: [0 * u - 1, u, v])
    room = [Part(floor), Part(-floor), Part(back), Part(left, colour=(0.7, 0.2, 0.1)),
            Part(-left, colour=(0.1, 0.3, 0.7))]
    lamp = Part(-floor * [0.25, 0.99, 0.25], "lamp", (12, 12, 12))
    sparks = [Part(0.015 * (floor + [0, 1, 0]) + spot, "lamp", (25, 15 + 10 * spot[0], 15 - 10 * spot[2]))
              for spot in np.random.default_rng(0).uniform(-0.9, 0.9, (200, 3))]
    return {"room": (0, [*room, lamp, Part(ring(24))]),
            "glass": (0, [*room, lamp, Part(ring(60), "glass", (1, 1, 1))]),
            "lamps": (0, room + sparks),
            "mesh": (1, [Part(floor * [20, 1, 20]), Part(ring(400, 0.2), colour=(0.8, 0.4, 0.3))])}


def write_scene(folder: Path, sky: float, parts: list[Part]) -> None:
    np.savez(folder / "parts.npz", *(part.corners for part in parts), sky=sky,
             kinds=[part.kind for part in parts], colours=[part.colour for part in parts])
    with open(folder / "scene.sdl", "w") as file:
        print(f"camera {{ location -3.5 * z angle 43 }} background {{ rgb {sky} }}", file=file)
        for corners, kind, colour in parts:
            print("mesh {", file=file)
            np.savetxt(file, corners.reshape(-1, 9), "triangle { " + ", ".join(3 * ["<%.6f, %.6f, %.6f>"]) + " }")
            print("pigment { rgb <%f, %f, %f>" % colour, FINISHES[kind], "}", file=file)


def cost(command: str, folder: Path) -> tuple[float, np.ndarray]:
    """With the converged picture."""
    seconds, pictures = {}, {}
    for samples in 1, TRIAL, CONVERGED:
        start = processor_seconds()
        subprocess.run([word.format(samples=samples, picture=folder / "out.png", root=ROOT)
                        for word in command.split()],
                       cwd=folder, check=True, capture_output=True)
        seconds[samples] = processor_seconds() - start
        pictures[samples] = np.asarray(Image.open(folder / "out.png").convert("RGB"), dtype=float)
    # Past the first passes, sdlrender gives settled pixels no more samples. Cycles' long run is the steadier.
    timed = CONVERGED if command.startswith("blender") else TRIAL
    error = np.mean((pictures[TRIAL] - pictures[CONVERGED]) ** 2)
    return error * (seconds[timed] - seconds[1]) / (timed - 1), pictures[CONVERGED]


def main() -> None:
    ratios = []
    for name, scene in scenes().items():
        with tempfile.TemporaryDirectory() as work:
            write_scene(Path(work), *scene)
            ours, our_picture = cost("{root}/build/sdlrender scene.sdl --integrator path --threads 1 -o {picture} "
                                     f"--size {SIDE}x{SIDE} --samples {{samples}}", Path(work))
            theirs, their_picture = cost("blender -b -t 1 --python-exit-code 1 -P {root}/benchmarks/cycles_scene.py -- "
                                         f"parts.npz {SIDE} {{samples}} {{picture}}", Path(work))
        cells = (our_picture - their_picture).reshape(SIDE // 4, 4, SIDE // 4, 4, 3).mean(axis=(1, 3))
        if (apart := np.abs(cells).mean()) > 4:
            sys.exit(f"{name}: the pictures are {apart:.1f} levels apart")
        ratios.append(theirs / ours)
        print(f"{name:6} {ratios[-1]:.2f}x", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    main()
