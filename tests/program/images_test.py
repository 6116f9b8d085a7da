"""Pictures written, as Pillow reads them, and images read, as Pillow writes them."""

import resource
import unittest
from typing import Any

import numpy as np
from PIL import Image

from harness import BALL, GREY, HEAD, ProgramTest


def showing(image: str) -> str:
    """A scene that the image fills exactly."""
    return (HEAD + "camera { orthographic location <0.5, 0.5, -1> right x up y }\n"
            f"plane {{ z, 0 pigment {{ image_map {{ {image} }} }} finish {{ emission 1 diffuse 0 ambient 0 }} }}")


class Writing(ProgramTest):
    def test_formats_hold_the_same_picture(self) -> None:
        self.write("s.pov", BALL)
        self.call("sdlrender s.pov +W45 +H31")
        expected = np.asarray(self.picture("s.png"), float)
        for switch, name, tolerance in [("+FT", "s.tga", 0), ("+FC", "s.tga", 0), ("+FB", "s.bmp", 0),
                                        ("+FP", "s.ppm", 0), ("+FJ", "s.jpg", 2), ("+FN16", "s.png", 0.5)]:
            with self.subTest(switch):
                self.call(f"sdlrender s.pov +W45 +H31 {switch}")
                self.assertLessEqual(np.abs(np.asarray(self.picture(name), float) - expected).mean(), tolerance)

    def test_gamma_and_its_tags(self) -> None:
        for scene, option, value, gamma, srgb in [(GREY, "", 188, 0.45455, True), (GREY, "File_Gamma=1", 128, 1, False),
                                                  (GREY, "File_Gamma=2", 180, 0.5, False),
                                                  ("background { rgb 0.5 }", "File_Gamma=2", 128, 0.45455, True)]:
            self.write("s.pov", scene)
            self.call(f"sdlrender s.pov +W1 +H1 {option}")
            picture = self.picture("s.png")
            self.assertEqual((picture.getpixel((0, 0)), picture.info["gamma"], "srgb" in picture.info),
                             ((value,) * 3, gamma, srgb))

    def test_sixteen_bit_grey(self) -> None:
        self.write("s.pov", GREY)
        self.call("sdlrender s.pov +W1 +H1 +FNg File_Gamma=1")
        self.assertAlmostEqual(float(np.asarray(self.picture("s.png"))[0, 0]), 32767.5, delta=0.5)

    def test_alpha_is_straight(self) -> None:
        self.write("s.pov", HEAD + "background { rgbt <0.5, 0.5, 0.5, 0.75> }")
        for name in "s.png", "s.tga":
            self.call(f"sdlrender s.pov +W4 +H4 +UA -o {name}")
            self.assertEqual(self.picture(name).getpixel((0, 0)), (188, 188, 188, 64))

    def test_dither_keeps_the_mean(self) -> None:
        self.write("s.pov", "background { rgb 100.25 / 255 }")
        self.call("sdlrender s.pov +W64 +H64 +TH")
        self.assertEqual(np.asarray(self.picture("s.png")).mean(), 100.25)

    def test_depth_gamma_and_compression_follow_options_and_version(self) -> None:
        self.write("old.pov", GREY)
        self.write("new.pov", GREY + "#version 3.8;")
        for options, expected in [("old.pov +FP", b"P6\n1 1\n255\n\xbc\xbc\xbc"),
                                  ("new.pov +FP Compression=0", b"P3\n1 1\n255\n180 180 180\n"),
                                  ("new.pov +FPg File_Gamma=sRGB", b"P5\n1 1\n255\n\xbc"),
                                  ("old.pov +FP8 Greyscale_Output=on File_Gamma=bt2020", b"P5\n1 1\n255\n\xb4"),
                                  ("old.pov +FPg2", b"P5\n1 1\n255\n\xaa")]:
            with self.subTest(options):
                self.assertEqual(self.call(f"sdlrender {options} +W1 +H1 -o -").stdout, expected)
        sizes = [len(self.call(f"sdlrender old.pov +W64 +H1 +FT Compression={n} -o -").stdout) for n in (0, 1)]
        self.assertLess(4 * sizes[1], sizes[0])
        self.refuses("sdlrender old.pov +THXY", "one of BN, BNX")

    def test_method_3_finds_coverage_and_repeats_by_its_seed(self) -> None:
        self.write("s.pov", """#version 3.8; camera { orthographic location -z right 8 * x up 8 * y }
            box { <-9, -9, 0>, <0.3, 9, 1> finish { emission 1 } }""")

        def render(options: str) -> bytes:
            return self.call(f"sdlrender s.pov +W8 +H8 +FPg8 File_Gamma=1 +AM3 {options} -o -").stdout[-64:]

        fine = np.frombuffer(render("+A0.02 +R5 +AC0.99"), np.uint8).reshape(8, 8)
        self.assertLess(np.abs(fine / 255 - [1, 1, 1, 1, 0.3, 0, 0, 0]).max(), 0.02)
        self.assertEqual(render("+A +R1 +SS1 +WT1"), render("+A +R1 +SS1 +WT3"))
        self.assertNotEqual(render("+A +R1 +SS1"), render("+A +R1 +SS2"))
        self.assertLessEqual(set(render("+A +R1")), {0, 64, 128, 191, 255})

    def test_hdr_and_exr_keep_bright_light(self) -> None:
        self.write("s.pov", HEAD + "background { rgb <4, 2, 0> }")
        for kind in "hdr", "exr":
            self.call(f"sdlrender s.pov +W9 +H2 -o s.{kind}")
            self.write("show.pov", showing(f'{kind} "s.{kind}"').replace("emission 1", "emission 0.25"))
            self.call("sdlrender show.pov +W1 +H1")
            self.assertEqual(self.picture("show.png").getpixel((0, 0)), (255, 188, 0))

    def test_an_unwritable_path_is_found_before_the_scene_is_read(self) -> None:
        self.write("s.pov", "#while (1) #end")
        self.refuses("sdlrender s.pov -o absent/s.png", "cannot write 'absent/s.png'")

    def test_a_failed_write_leaves_the_older_picture(self) -> None:
        self.write("s.pov", BALL)
        self.write("s.ppm", "older")
        for room in 100, 10_000:  # Too little for the check beforehand, and too little for the picture.
            self.refuses("sdlrender s.pov +W200 +H200 +FP", "cannot write 's.ppm'",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
            self.assertEqual(self.read("s.ppm"), b"older")
            self.assertEqual(self.files(), ["s.pov", "s.ppm"])


class Reading(ProgramTest):
    def test_images_show_as_they_were_saved(self) -> None:
        source = Image.fromarray(np.random.default_rng(1).integers(0, 256, (18, 21, 3), dtype=np.uint8))
        cases: list[tuple[str, str, dict[str, Any]]] = [
            ("png", "RGB", {}), ("png", "L", {}), ("png", "1", {}), ("png", "P", {}), ("png", "RGBA", {}),
            ("jpeg", "RGB", {}), ("jpeg", "L", {"progressive": True}), ("gif", "P", {"interlace": True}),
            ("gif", "P", {"interlace": False}), ("bmp", "RGB", {}), ("bmp", "P", {}), ("bmp", "1", {}),
            ("tga", "RGB", {"orientation": 1}), ("tga", "P", {"compression": "tga_rle"}), ("tga", "L", {}),
            ("jpeg", "CMYK", {}), ("ppm", "RGB", {}), ("tiff", "RGB", {"compression": "tiff_lzw"})]
        for kind, mode, options in cases:
            with self.subTest(kind=kind, mode=mode):
                name = f"image.{kind}"
                source.convert(mode).save(self.folder / name, **options)
                self.write("s.pov", showing(f'{kind} "{name}" gamma srgb'))
                self.call("sdlrender s.pov +W21 +H18")
                saved = np.asarray(self.picture(name).convert("RGB"), float)
                self.assertLessEqual(np.abs(np.asarray(self.picture("s.png")) - saved).max(), 2 * (kind == "jpeg"))
                self.write(name, self.read(name)[:len(self.read(name)) // 2])
                self.refuses("sdlrender s.pov --check", "s.pov:4:")


if __name__ == "__main__":
    unittest.main()
