#!/usr/bin/env python3
"""Measure start-up, the gain from a second thread, and how time and memory grow with a scene. Needs GNU `time`."""

import argparse
import csv
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from generate import HEADER, loop, mesh2, spheres

BENCHMARKS = Path(__file__).resolve().parent


class Bench:
    def __init__(self, renderer: Path, folder: Path) -> None:
        self.renderer, self.folder = renderer, folder

    def run(self, scene: Path, switches: str, threads: int) -> tuple[float, float]:
        """Wall seconds and peak MiB."""
        start = time.perf_counter()
        said = subprocess.run(["time", "-f", "%M", self.renderer, scene, *switches.split(), f"+WT{threads}",
                               "--quiet", "-o", "out.png"], cwd=self.folder, check=True, capture_output=True).stderr
        return time.perf_counter() - start, int(said.split()[-1]) / 1024

    def best(self, scene: Path, switches: str = "+W320 +H240", threads: int = 2) -> tuple[float, float]:
        return min(self.run(scene, switches, threads) for _ in range(3))

    def write(self, lines: Iterable[str]) -> Path:
        with open(self.folder / "scene.pov", "w") as scene:
            scene.write(HEADER)
            scene.writelines(line + "\n" for line in lines)
        return self.folder / "scene.pov"


def collections(count: int) -> Iterable[str]:
    """Fills a dictionary and a growing array through a macro, and reads every entry back."""
    yield f"""
#macro Put(Store, Number)
  #declare Store.table[str(Number, 0, 0)] = dimension_size(Store.list, 1);
  #declare Store.list[dimension_size(Store.list, 1)] = Number;
#end
#declare Data = dictionary {{ .table: dictionary, .list: array }};
#for (I, 1, {count}) Put(Data, I) #end
#for (I, 1, {count})
  #if (Data.list[Data.table[str(I, 0, 0)]] != I) #error "an entry is wrong" #end
#end"""


def report_growth(what: str, small: tuple[float, float], large: tuple[float, float]) -> None:
    print(f"ten times {what}: {large[0] / small[0]:.1f}x the time, {large[1] / small[1]:.1f}x the memory"
          f" ({large[0]:.2f} s, {large[1]:.0f} MiB)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renderer", type=Path, default=BENCHMARKS.parent / "build/sdlrender")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as work:
        bench = Bench(args.renderer.resolve(), Path(work))
        print(f"start-up: {1000 * bench.best(bench.write(['sphere { z, 0.1 }']), '+W1 +H1')[0]:.0f} ms")
        with open(BENCHMARKS / "scenes.tsv") as table:
            rows = [row for row in csv.DictReader(table, delimiter="\t") if row["group"] in ("core", "effects")]
        for row in rows:
            one, two = (bench.best(BENCHMARKS / f"{row['scene']}.pov", row["switches"], n)[0] for n in (1, 2))
            print(f"two threads on {row['scene']}: {one / two:.2f}x one ({two:.2f} s)", flush=True)
        crystal = BENCHMARKS / "crystal.pov"
        report_growth("192,000 pixels", bench.best(crystal, "+W506 +H379"), bench.best(crystal, "+W1600 +H1200"))
        for what, scene, count in [("spheres", spheres, 100_000), ("loop turns", loop, 1_000_000),
                                   ("triangles", mesh2, 1_000_000), ("entries", collections, 100_000)]:
            small, large = (bench.best(bench.write(scene(size))) for size in (count, 10 * count))
            report_growth(f"{count:,} {what}", small, large)


if __name__ == "__main__":
    main()
