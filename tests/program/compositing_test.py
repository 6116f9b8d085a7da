"""Alpha for cut-outs, passes, and 32-bit EXR."""

import os
import shutil
import struct
import unittest
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import HEAD, ROOT, ProgramTest

CAMERA = HEAD + "camera { orthographic location -5 * z right 4 * x up 4 * y }\n"
# At 40x40, a unit is 10 pixels.
OBJECTS = CAMERA + """
light_source { -9 * z rgb 1 }
sphere { <-0.95, -0.05, 0>, 0.5 pigment { rgb <0.25, 0.5, 1> } motion { translate x } }
union { box { <0.52, 0, 1>, <1.5, 1, 2 + clock> } box { <0.52, -1, 3>, <1.5, 0, 4> } pigment { rgb 0.75 } }
box { <-9, -9, -2>, <9, 9, -1> pigment { rgbt 1 } }
plane { -z, -9 shadow_catcher }
"""
SHADOW = CAMERA + """
background { rgb 0 no_image }
light_source { <-900, 0, -900> rgb 3 }
light_source { <900, 0, -900> rgb 1 }
plane { -z, 0 pigment { rgb 1 } shadow_catcher }
sphere { -z, 0.3 pigment { rgb x } }
"""
ALL = "--size 40x40 --pass depth,normal,albedo,id"


def read_exr(data: bytes) -> dict[str, NDArray[np.floating]]:
    """The channels of a file of zipped scan lines."""
    header, rest = {}, data[8:]
    while rest[0]:
        name, _, rest = rest.split(b"\0", 2)
        end = 4 + int.from_bytes(rest[:4], "little")
        header[name], rest = rest[4:end], rest[end:]
    width, height = (last + 1 for last in struct.unpack("<8x2i", header[b"dataWindow"]))
    fields, channels = [], header[b"channels"]
    while channels[0]:
        name, channels = channels.split(b"\0", 1)
        fields.append((name.decode(), "<f2" if channels[0] == 1 else "<f4", (width,)))
        channels = channels[16:]
    row, pixels = np.dtype(fields), b""
    for block, offset in enumerate(struct.unpack_from(f"<{(height + 15) // 16}Q", rest, 1)):
        stored = data[offset + 8:offset + 8 + struct.unpack_from("<i", data, offset + 4)[0]]
        if len(stored) < row.itemsize * min(16, height - 16 * block):
            steps = np.frombuffer(zlib.decompress(stored), np.uint8)
            stored = (np.cumsum(steps ^ 128, dtype=np.uint8) ^ 128).reshape(2, -1).T.tobytes()
        pixels += stored
    return {name: np.frombuffer(pixels, row)[name] for name, _, _ in fields}


class Compositing(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.pov", OBJECTS)

    def test_shadows_go_into_alpha(self) -> None:
        self.write("s.pov", SHADOW)
        for integrator in "classic", "path":
            with self.subTest(integrator):
                self.call(f"sdlrender s.pov --size 40x40 +UA --samples 4 --integrator {integrator}")
                row = np.asarray(self.picture("s.png"))[20]
                np.testing.assert_allclose(row[[2, 10, 30]], [[0, 0, 0, 0], [0, 0, 0, 64], [0, 0, 0, 191]], atol=1)
                self.assertEqual(row[20, 3], 255)

    def test_passes_are_layers_of_an_exr_picture(self) -> None:
        for options in "", "+A", "--integrator path --samples 1":
            with self.subTest(options):
                self.call(f"sdlrender s.pov {ALL} -o s.exr {options}")
                layers = read_exr(self.read("s.exr"))
                self.assertEqual((layers["R"].dtype, layers["normal.X"].dtype), (np.float16, np.float32))
                places = [20, 15, 25, 2], [10, 30, 30, 2]
                np.testing.assert_allclose(layers["depth.Z"][places], [4.5, 6, 8, np.inf], rtol=1e-6)
                np.testing.assert_array_equal(layers["id.V"][places], [1, 2, 2, 0])
                np.testing.assert_allclose(layers["normal.Z"][places], [-1, -1, -1, 0], atol=0.01)
                np.testing.assert_allclose(layers["albedo.R"][places], [0.25, 0.75, 0.75, 0])
                self.assertAlmostEqual(layers["normal.X"][20, 13], 0.6, delta=0.01)
                self.assertEqual(set(layers["id.V"].flat), {0, 1, 2})
                self.assertAlmostEqual(layers["albedo.R"][15, 25], 0.6 if options else 0.75, delta=0.05)
        self.assertEqual(self.files(), ["s.exr", "s.pov"])

    def test_beside_another_format_each_pass_is_a_file(self) -> None:
        self.call(f"sdlrender s.pov {ALL} -o layered.exr")
        self.call(f"sdlrender s.pov {ALL} --exposure 2")
        layers = read_exr(self.read("layered.exr"))
        for name, channel in ("depth", "Z"), ("normal", "Y"), ("albedo", "G"), ("id", "V"):
            np.testing.assert_array_equal(read_exr(self.read(f"s.{name}.exr"))["G"], layers[f"{name}.{channel}"])

    def test_colour_in_32_bits(self) -> None:
        self.write("s.pov", HEAD + "background { rgb <100001, 0.123456, 0> }")
        for options in "+FE32", "--bits 32 -o s.exr":
            self.call(f"sdlrender s.pov --size 3x3 {options}")
            picture = read_exr(self.read("s.exr"))
            self.assertEqual((picture["R"][1, 1], picture["G"][1, 1]), (100001, np.float32(0.123456)))

    def test_a_frame_that_lacks_a_pass_is_rendered_again(self) -> None:
        command = f"sdlrender s.pov {ALL} --frames 3"
        self.call(command)
        whole = {name: self.read(name) for name in self.files()}
        self.assertEqual(len(whole), 1 + 3 * 5)
        (self.folder / "s2.id.exr").unlink()
        self.assertIn("Skipping 2 of 3", self.says(f"{command} --continue"))
        self.assertEqual({name: self.read(name) for name in self.files()}, whole)

    @unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")
    def test_a_film_has_passes_for_each_frame(self) -> None:
        self.call("sdlrender s.pov --size 40x40 --pass id --frames 2 -o s.gif")
        self.assertEqual(self.files(), ["s.gif", "s.pov", "s1.id.exr", "s2.id.exr"])

    def test_a_pass_never_replaces_what_the_scene_reads(self) -> None:
        self.call(f"sdlrender s.pov {ALL}")
        self.write("s.pov", HEAD + 'plane { z, 1 pigment { image_map { exr "s.albedo.exr" } } }')
        self.refuses(f"sdlrender s.pov {ALL}", "would replace")

    def test_what_cannot_be_done_is_refused(self) -> None:
        self.refuses("sdlrender s.pov --pass depth,fog", "'fog' is not a pass")
        self.refuses("sdlrender s.pov --pass depth -o -", "--pass needs a picture with a file name")
        self.assertIn("depth.Z", read_exr(self.call("sdlrender s.pov --size 4x4 --pass depth +FE -o -").stdout))

    @unittest.skipUnless(os.environ.get("SDLRENDER_OIDN"), "needs Open Image Denoise")
    def test_the_fetched_denoiser_is_found_and_cleans_shadows(self) -> None:
        self.environment.pop("XDG_DATA_HOME", None)
        usual = Path(self.environment["HOME"], ".local/share/sdlrender/oidn")
        usual.parent.mkdir(parents=True)
        usual.symlink_to(self.environment.pop("SDLRENDER_OIDN"))
        self.assertIn(str(usual), self.call(str(ROOT / "scripts/get-denoiser")).stdout.decode())
        self.write("s.pov", CAMERA + "background { rgb 1 no_image } plane { -z, 0 shadow_catcher } sphere { -z, 1 }")

        def alpha(options: str) -> NDArray[np.float64]:
            self.call(f"sdlrender s.pov --size 48x48 +UA --integrator path {options}")
            return np.asarray(self.picture("s.png"), dtype=float)[:, :, 3]

        truth = alpha("--samples 32")
        noisy, clean = (np.median(abs(alpha(f"--samples 2 {option}") - truth)) for option in ("", "--denoise"))
        self.assertLess(1.5 * clean, noisy)


if __name__ == "__main__":
    unittest.main()
