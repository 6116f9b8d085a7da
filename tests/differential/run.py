#!/usr/bin/python3
"""Vary every item of every block, render each scene with povray and with build/sdlrender, and compare.

A scene fails if only povray accepts it, if the pictures or the #debug lines that start with "=" differ, or if
sdlrender crashes or hangs. known.toml lists the differences that are meant. Needs Debian's povray and povray-includes.
"""

import argparse
import hashlib
import os
import re
import shutil
import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from catalogue import HERE, gaps, read_blocks
from variations import Case, all_cases, rank

sys.path.insert(0, str(HERE.parent.parent / "scripts"))
from pictures import RENDERER, contact_sheet, load, run  # noqa: E402

WIDTH, HEIGHT = 32, 24
QUICK_COUNT = 1200
SECONDS = 40
FAULTS = ("refused", "differs", "crashes")


def write_inputs(folder: Path) -> None:
    """The files that the samples name."""
    rows, columns = np.mgrid[0:6, 0:8]
    colours = np.dstack([32 * columns, 45 * rows, 255 - 20 * (rows + columns), 255 - 30 * rows]).astype(np.uint8)
    Image.fromarray(colours).save(folder / "alpha.png")
    for name in ("colours.png", "colours.tga", "colours.ppm"):
        Image.fromarray(colours[..., :3]).save(folder / name)
    indexed = Image.fromarray(((rows // 2 + columns // 2) % 4).astype(np.uint8))
    indexed.putpalette([250, 40, 40, 40, 200, 40, 60, 60, 250, 240, 240, 90])
    indexed.save(folder / "palette.gif")
    (folder / "cloud.df3").write_bytes(bytes([0, 3] * 3 + [47 * i % 256 for i in range(27)]))


@dataclass
class Verdict:
    case: Case
    outcome: str
    detail: str = ""
    pictures: tuple[Path, Path] | None = None


def printed(output: str) -> list[str]:
    return [line.strip().replace("-nan", "nan") for line in output.splitlines() if re.match(r"=(?!=)", line)]


def picture_fault(theirs: Path, ours: Path, estimated: bool) -> str:
    """The pictures are so small that a few pixels on an edge must be free to fall the other way."""
    side = 4 if estimated else 1
    error = (load(theirs) - load(ours)).reshape(HEIGHT // side, side, WIDTH // side, side, 3).mean(axis=(1, 3))
    error = np.abs(error).max(axis=2)
    typical, wrong = float(np.minimum(error, 16).mean()), float((error > 16).mean())
    if typical <= (4 if estimated else 1.5) and wrong <= (0.05 if estimated else 0.02):
        return ""
    return f"{wrong:.0%} of the picture, {error.mean():.1f} levels"


class Judge:
    def __init__(self, renderer: Path, folder: Path) -> None:
        self.renderer, self.folder = renderer, folder

    def render(self, program: str, scene: Path, picture: Path) -> tuple[int | None, str]:
        result = run([program, f"+I{scene.name}", f"+O{picture.name}", f"+W{WIDTH}", f"+H{HEIGHT}", "-D", "+WT1"],
                     self.folder, SECONDS)
        return result.status, result.output if result.status == 0 else result.first_error()

    def __call__(self, case: Case) -> Verdict:
        scene = self.folder / f"{hashlib.sha1(case.scene.encode()).hexdigest()[:12]}.pov"
        theirs, ours, answer = (scene.with_suffix(end) for end in (".theirs.png", ".ours.png", ".txt"))
        if not answer.exists():
            scene.write_text(case.scene)
            status, output = self.render("povray", scene, theirs)
            answer.write_text("\n".join([str(status), *(printed(output) if status == 0 else [output])]))
        their_status, *their_lines = answer.read_text().splitlines()
        status, output = self.render(str(self.renderer), scene, ours)
        if status not in (0, 1):
            return Verdict(case, "crashes", f"{scene.name}: {output}")
        if their_status != "0" or not theirs.exists():
            return Verdict(case, "both refuse" if status else "only we accept")
        if status:
            return Verdict(case, "refused", output)
        if printed(output) != their_lines:
            return Verdict(case, "differs", f"{scene.name}: prints {printed(output)}, not {their_lines}")
        if fault := picture_fault(theirs, ours, case.estimated):
            return Verdict(case, "differs", f"{scene.name}: {fault}", (theirs, ours))
        return Verdict(case, "same")


def read_known() -> re.Pattern[str]:
    tables = tomllib.loads((HERE / "known.toml").read_text())
    return re.compile("|".join(f"(?:{pattern})" for patterns in tables.values() for pattern in patterns))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="matched against 'BLOCK: KIND: ITEMS'")
    parser.add_argument("--seed", type=int, default=1, help="chooses the mixtures of items, and what --count keeps")
    parser.add_argument("--count", type=int, help="try only this many of the scenes")
    parser.add_argument("--quick", dest="count", action="store_const", const=QUICK_COUNT, help="about a minute")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="leave the scenes and pictures here; a later run reuses povray's")
    parser.add_argument("--known", action="store_true", help="report the known differences too")
    parser.add_argument("--sheet", type=Path, metavar="PNG", help="a picture of the first 24 mismatches")
    parser.add_argument("--renderer", type=Path, default=RENDERER)
    args = parser.parse_args()

    blocks = read_blocks()
    if messages := gaps(blocks):
        sys.exit("\n".join(messages))
    if not shutil.which("povray"):
        sys.exit("install povray and povray-includes first")
    cases = [case for case in all_cases(blocks, args.seed) if re.search(args.only, str(case))]
    chosen = set(sorted(cases, key=lambda case: rank(f"{args.seed} {case}"))[:args.count])
    known = read_known()
    counts: Counter[str] = Counter()
    pictures = []
    # povray idles for nearly all of so small a render.
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(16 * (os.cpu_count() or 1)) as pool:
        folder = args.keep or Path(work)
        folder.mkdir(parents=True, exist_ok=True)
        write_inputs(folder)
        for verdict in pool.map(Judge(args.renderer.resolve(), folder), [case for case in cases if case in chosen]):
            is_known = verdict.outcome in ("refused", "differs") and known.search(str(verdict.case))
            if is_known and not args.known:
                verdict.outcome = "known differences"
            counts[verdict.outcome] += 1
            if verdict.outcome in FAULTS:
                print(f"{verdict.case}  [{verdict.outcome}: {verdict.detail}]", flush=True)
                pictures += [verdict.pictures] if verdict.pictures else []
        if args.sheet and pictures:
            contact_sheet(pictures[:24], args.sheet)
    print(f"{counts.total()} scenes: " + ", ".join(f"{outcome} {count}" for outcome, count in counts.most_common()))
    return 0 if counts["same"] and not any(counts[fault] for fault in FAULTS) else 1


if __name__ == "__main__":
    sys.exit(main())
