#!/usr/bin/python3
"""Compare the path tracer with plain BSDF sampling: rays a second, and error in equal processor time.

The error is the mean square, over pixels and channels, of linear light clipped to white, against a converged picture.
"""

import argparse
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
SCENES = ["cornell_box", "finale"]
METHODS: dict[str, list[str]] = {"light sampling": [], "BSDF sampling": ["--no-light-sampling"]}


@dataclass
class Render:
    light: NDArray[np.float64]
    samples: int
    rays: int
    seconds: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def render(command: list[str], side: int, samples: int) -> Render:
    with tempfile.TemporaryDirectory() as work:
        picture = Path(work, "picture.ppm")
        start = processor_seconds()
        said = subprocess.run([*command, f"--size={side}x{side}", f"--samples={samples}", "--stats", "+FP16",
                               "File_Gamma=1", f"+O{picture}"], check=True, capture_output=True, text=True).stderr
        seconds = processor_seconds() - start
        light = np.frombuffer(picture.read_bytes()[-6 * side * side:], ">u2") / 65535
    return Render(light, samples, int(re.findall(r"Rays +(\d+)", said)[0]), seconds)


def render_for(command: list[str], side: int, seconds: float) -> Render:
    """A short trial tells how many samples fit."""
    trial = render([*command, "--threads=1"], side, 32)
    return render([*command, "--threads=1"], side, max(1, round(trial.samples * seconds / trial.seconds)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--renderer", default=str(ROOT / "build/sdlrender"))
    parser.add_argument("--side", type=int, default=100, help="of the pictures, in pixels")
    parser.add_argument("--seconds", type=float, default=1, help="for each method")
    parser.add_argument("--converged", type=int, default=4096, metavar="SAMPLES")
    args = parser.parse_args()

    print("| Scene | Method | Samples | Seconds | Million rays a second | Squared error | Times less |")
    print("|---|---|---|---|---|---|---|")
    for scene in SCENES:
        command = [args.renderer, str(ROOT / f"examples/{scene}.sdl")]
        truth = render(command, args.side, args.converged).light
        renders = [render_for(command + options, args.side, args.seconds) for options in METHODS.values()]
        errors = [float(np.mean((result.light - truth) ** 2)) for result in renders]
        for method, result, error in zip(METHODS, renders, errors):
            # Error falls as time grows, which evens out what is left of the difference in time.
            gain = errors[-1] * renders[-1].seconds / (error * result.seconds)
            print(f"| `{scene}` | {method} | {result.samples} | {result.seconds:.2f} "
                  f"| {result.rays / result.seconds / 1e6:.1f} | {error:.2e} | {gain:.1f} |", flush=True)


if __name__ == "__main__":
    main()
