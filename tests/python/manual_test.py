"""Runs the code on the manual's Python page, and the examples, in a folder outside the checkout."""

import os
import re
import runpy
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
from ase.build import molecule

ROOT = Path(__file__).resolve().parents[2]


class Manual(unittest.TestCase):
    def setUp(self) -> None:
        work = tempfile.TemporaryDirectory()
        self.addCleanup(work.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(work.name)
        warnings.simplefilter("error", UserWarning)

    def test_the_page_runs_from_top_to_bottom(self) -> None:
        blocks = re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text(), re.MULTILINE | re.DOTALL)
        self.assertGreater(len(blocks), 3)
        names: dict[str, object] = {}
        for block in blocks:
            exec(block, names)
        self.assertEqual({Path(name).suffix for name in os.listdir()}, {".png", ".exr", ".jpg"})

    def test_the_molecule_has_red_oxygen_on_a_clear_ground(self) -> None:
        pixels = runpy.run_path(str(ROOT / "examples/python/molecule.py"))["figure"](molecule("H2O"), (40, 30)).srgb
        self.assertEqual(pixels[0, 0, 3], 0)
        self.assertGreater(np.count_nonzero((pixels[..., 0] > 150) & (pixels[..., 1] < 80)), 20)

    def test_the_orbital_shows_both_signs_both_ways(self) -> None:
        light = runpy.run_path(str(ROOT / "examples/python/orbital.py"))["figure"]((54, 30)).linear
        for half in np.split(light[..., 0] - light[..., 2], 2, axis=1):
            self.assertGreater(half.max(), 0.1)
            self.assertLess(half.min(), -0.1)


if __name__ == "__main__":
    unittest.main()
