"""Run a renderer, and judge whether two pictures match."""

import os
import resource
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
RENDERER = ROOT / "build/sdlrender"
MEMORY_CAP = 6 << 30


@dataclass
class Run:
    status: int | None  # None when the time limit ended it
    output: str
    wall: float

    def first_error(self) -> str:
        if self.status is None:
            return "timed out"
        if self.status < 0:
            return f"killed by {signal.Signals(-self.status).name}"
        lines = [line.strip() for line in self.output.splitlines() if "error" in line.lower()]
        return lines[0][-200:] if lines else f"exit {self.status}"


def run(command: list[str], folder: Path, limit: float) -> Run:
    """Run a command in `folder`, under a cap on time and memory."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as child:
        if "ASAN_OPTIONS" not in os.environ:  # A sanitizer maps terabytes.
            resource.prlimit(child.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        try:
            output = child.communicate(timeout=limit)[0]
        except subprocess.TimeoutExpired:
            child.kill()
            return Run(None, "", limit)
    return Run(child.returncode, output.decode(errors="replace"), time.perf_counter() - start)


def load(path: Path) -> NDArray[np.float64]:
    """8-bit values over mid grey, so that a wrong alpha shows too."""
    with Image.open(path) as picture:
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "gray"), picture.convert("RGBA"))
    return np.asarray(flat.convert("RGB"), dtype=float)


@dataclass
class Difference:
    """In 8-bit levels: the mean and the 99.5th percentile over cells, and the mean over single pixels."""

    mean: float
    worst: float
    grain: float

    @property
    def matches(self) -> bool:
        return self.mean <= 1.5 and self.worst <= 12

    @property
    def resembles(self) -> bool:
        """The bar for scenes whose reference is itself a noisy or biased estimate."""
        return self.mean <= 4 and self.worst <= 32

    def __str__(self) -> str:
        return f"mean {self.mean:.2f}, worst {self.worst:.0f}, grain {self.grain:.1f}"


def difference(reference: Path, candidate: Path) -> Difference:
    """Compare averages over a grid 40 cells wide: sampling noise cancels, and a wrong object does not."""
    a, b = load(reference), load(candidate)
    if a.shape != b.shape:
        return Difference(255, 255, 255)
    side = max(1, a.shape[1] // 40)
    rows, columns = a.shape[0] // side, a.shape[1] // side
    cells = (a - b)[: rows * side, : columns * side].reshape(rows, side, columns, side, 3)
    error = np.abs(cells.mean(axis=(1, 3))).max(axis=2)
    return Difference(float(error.mean()), float(np.percentile(error, 99.5)), float(np.abs(a - b).mean()))


def contact_sheet(pairs: list[tuple[Path, Path]], target: Path) -> None:
    """Reference, candidate and four times their difference; three scenes to a row."""
    sheet = Image.new("RGB", (3 * 490, 124 * -(-len(pairs) // 3)), "white")
    for index, pair in enumerate(pairs):
        a, b = (np.asarray(Image.fromarray(load(p).astype(np.uint8)).resize((160, 120)), float) for p in pair)
        strip = np.hstack([a, b, np.minimum(255, 4 * np.abs(a - b))]).astype(np.uint8)
        sheet.paste(Image.fromarray(strip), (index % 3 * 490, index // 3 * 124))
    sheet.save(target)
