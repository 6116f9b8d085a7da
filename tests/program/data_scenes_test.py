"""Scenes that programs write: .npy grids, and JSON that gives the same picture as the language."""

import json
import struct
import unittest
from typing import Any

import numpy as np

from harness import HEAD, ProgramTest

GRID = np.arange(24).reshape(2, 3, 4)


class Grids(ProgramTest):
    def samples(self, source: str) -> list[float]:
        self.write("s.pov", HEAD + f"#declare F = function {{ pattern {{ density_file {source} }} }}\n"
                   "#for (X, 0.5, 2) #for (Y, 0.5, 3) #for (Z, 0.5, 4)\n"
                   '#debug concat(str(F(X / 2, Y / 3, Z / 4), 0, 6), " ") #end #end #end')
        return [float(word) for word in self.says("sdlrender s.pov --check --strict").split()]

    def test_npy_is_indexed_by_x_y_and_z_in_any_form(self) -> None:
        forms = [(GRID / 32, "<f8", 1), (GRID / 32, ">f4", 1), (GRID / 32, "f2", 1), (GRID, "u1", 255),
                 (GRID * 999, ">u2", 65535), (GRID % 2, "?", 1), (GRID % 5 == 0, "i8", 1)]
        for values, kind, most in forms:
            for order in np.ascontiguousarray, np.asfortranarray:
                with self.subTest(kind=kind, order=order):
                    np.save(self.folder / "grid.npy", order(values.astype(kind)))
                    np.testing.assert_allclose(self.samples('df3 "grid.npy"'), values.ravel() / most, atol=1e-6)

    def test_a_df3_laid_out_as_the_manual_says_is_the_same(self) -> None:
        np.save(self.folder / "grid.npy", GRID.astype("u2") * 2000)
        self.write("grid.df3", struct.pack(">3H", 2, 3, 4) + (GRID * 2000).astype(">u2").tobytes("F"))
        self.assertEqual(self.samples('"grid.npy"'), self.samples('df3 "grid"'))

    def test_faults_are_named(self) -> None:
        self.write("s.pov", HEAD + 'box { 0, 1 pigment { density_file "grid.npy" } }')
        for array, reason in [(GRID * np.nan, "not a finite number"), (GRID[None], "more than three dimensions"),
                              (GRID * 1j, "does not hold"), (np.zeros(2, "f4,f4"), "does not hold"),
                              (GRID[:0], "claims 0 x 3 x 4"), (GRID, "run from 0 to 23")]:
            np.save(self.folder / "grid.npy", array)
            self.refuses("sdlrender s.pov --check --strict", reason)
        whole = self.read("grid.npy")
        for size, reason in (20, "is cut short"), (-1, "its length does not match"):
            self.write("grid.npy", whole[:size])
            self.refuses("sdlrender s.pov --check", reason)


class Json(ProgramTest):
    def check(self, scene: dict[str, Any], text: str) -> None:
        scene.update(camera={"location": [0, 0, -5]}, lights=[{"location": [2, 3, -9]}])
        self.call("sdlrender - --strict --size 48x36 -o json.png", input=json.dumps(scene).encode("utf-8-sig"))
        self.write("s.sdl", "camera { location -5 * z } light_source { <2, 3, -9>, 1 }\n"
                   "#default { pigment { rgb 0.75 } }" + text)
        self.call("sdlrender s.sdl --size 48x36")
        self.assertGreater(np.count_nonzero(np.asarray(self.picture("s.png")).any(axis=2)), 20)
        np.testing.assert_array_equal(self.picture("json.png"), self.picture("s.png"))

    def test_cylinders_and_cones_between_points(self) -> None:
        ends = {"start": [-1, -1, 0], "end": [2, 1, 1], "radius": 0.3}
        self.check({"primitives": [{"type": "cylinder", **ends}, {"type": "cone", **ends, "position": [0, 1, 0]}]},
                   "cylinder { <-1, -1, 0>, <2, 1, 1>, 0.3 } cone { <-1, 0, 0>, 0.3, <2, 2, 1>, 0 }")

    def test_text_stays_text(self) -> None:
        self.check({"primitives": [{"type": "text", "text": 'é\\n"}', "size": 2, "position": [-2, 0, 0]}]},
                   r'text { ttf "DejaVuSans.ttf" "é\\n\"}" 0.1, 0 scale 2 translate -2 * x }')

    def test_instances(self) -> None:
        pair = [{"type": "sphere", "radius": 0.5, "material": "Red"}, {"type": "cube", "position": [0, -1, 0]}]
        self.check({"primitives": [{"type": "instance", "of": "pair", "position": [-1, 0, 0]},
                                   {"type": "instance", "of": "moved", "material": "Blue"}],
                    "definitions": {"pair": pair, "moved": {"type": "instance", "of": "pair", "position": [1, 0, 0]}}},
                   "#declare Pair = union { sphere { 0, 0.5 pigment { rgb x } } box { -0.5, 0.5 translate -y } }"
                   "object { Pair translate -x } object { Pair translate x pigment { rgb z } }")

    def test_media_from_a_npy_file(self) -> None:
        np.save(self.folder / "grid.npy", GRID / 24)
        glow = {"color": 1, "transmit": 1, "media": {"emission": 1, "density": {"density_file": "grid.npy"}}}
        self.check({"materials": {"glow": glow}, "primitives": [{"type": "cube", "size": 2, "material": "glow"}]},
                   'box { -1, 1 hollow pigment { rgbt 1 } interior { media { emission 1 '
                   'density { density_file df3 "grid.npy" } } } }')


if __name__ == "__main__":
    unittest.main()
