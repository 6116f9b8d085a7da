"""Folders depend one way, in the order in which CMakeLists.txt lists them."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORDER = re.findall(r"foreach\(folder ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())[0].split()


def included_by(folder: str) -> dict[str, Path]:
    """Each folder that this one includes, with a file that does so."""
    return {name: file for file in (ROOT / folder).rglob("*") if file.suffix in (".h", ".cpp")
            for name in re.findall(r'#include "(\w+)/', file.read_text()) if (ROOT / name).is_dir()}


class Folders(unittest.TestCase):
    def test_each_includes_only_those_before_it(self) -> None:
        self.assertIn("core", included_by("geometry"))
        for index, folder in enumerate(ORDER):
            for name, file in included_by(folder).items():
                self.assertIn(name, ORDER[:index + 1], file)

    def test_the_renderer_knows_nothing_of_the_language(self) -> None:
        self.assertFalse({"grammar", "library", "interpreter"} & included_by("render").keys())

    def test_the_integrators_share_only_shading(self) -> None:
        allowed = {"film": [], "camera": [], "shading": ["film"], "photons": ["shading"],
                   "classic": ["camera", "film", "photons", "shading"],
                   "path": ["camera", "film", "photons", "shading"]}
        for part, below in allowed.items():
            files = list((ROOT / "render" / part).rglob("*.*"))
            self.assertTrue(files, part)
            for file in files:
                for name in re.findall(r'#include "render/(\w+)/', file.read_text()):
                    self.assertIn(name, [part, *below], file)


if __name__ == "__main__":
    unittest.main()
