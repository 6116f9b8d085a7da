"""Radiosity and photons that are saved and loaded."""

import unittest

import numpy as np
from harness import HEAD, ROOT, ProgramTest

ROOM = HEAD + """camera { location <clock / 4, 2, -6> look_at <clock / 4, 1, 0> }
light_source { <3, 7, -4> rgb Power }
plane { y, 0 pigment { rgb 0.8 } finish { ambient 0 } }
box { <-4, 0, 2>, <4, 4, 3> pigment { rgb <0.9, 0.3, 0.2> } finish { ambient 0 } }
sphere { 1.5 * y, 1 pigment { rgbf 1 } interior { ior 1.5 } photons { target refraction on } }
"""
KINDS = {"radiosity": "count 35", "photons": "count 5000"}


class LightFiles(ProgramTest):
    def scene(self, kind, files, power=1):
        self.write("s.sdl",
                   f"#declare Power = {power};\n{ROOM}global_settings {{ {kind} {{ {KINDS[kind]} {files} }} }}")

    def render(self, switches=""):
        messages = self.says("sdlrender s.sdl --size 64x48 " + switches)
        return np.asarray(self.picture("s.png"), dtype=float), messages

    def test_loaded_light_gives_the_picture_that_saved_it(self):
        for kind in KINDS:
            with self.subTest(kind):
                self.scene(kind, f'save_file "{kind}"')
                saved, _ = self.render()
                self.assertTrue(self.read(kind).startswith(f"sdlrender {kind}, format 1\n".encode()))
                self.scene(kind, f'load_file "{kind}"')
                loaded, _ = self.render("--strict --threads 1")
                self.assertLess(abs(saved - loaded).mean(), 0.02)
                # With the lamp off, only the file can light the scene.
                self.scene(kind, f'load_file "{kind}"', power=0)
                self.assertGreater(self.render()[0].max(), 60)

    def test_files_of_format_1_load(self):
        for kind in KINDS:
            with self.subTest(kind):
                self.scene(kind, "")
                afresh, _ = self.render()
                self.scene(kind, f'load_file "{ROOT}/tests/program/states/{kind}-1"')
                self.assertLess(abs(afresh - self.render("--strict")[0]).mean(), 1)

    def test_switches_name_the_file_of_radiosity(self):
        self.scene("radiosity", "")
        self.render("+RFO +RFroom.rca")
        self.scene("radiosity", "", power=0)
        self.assertEqual(self.render()[0].max(), 0)
        self.assertGreater(self.render("+RFI +RFroom.rca --strict")[0].max(), 60)

    def test_a_wall_keeps_still_in_a_fly_through(self):
        self.write("s.sdl", "#declare Power = 1;\n" + ROOM + """global_settings { radiosity { } }
            camera { orthographic location <clock / 8, 2, -6> direction z right 8 * x up 6 * y }""")
        first, _ = self.render("+RFO")
        second, _ = self.render("+RFI +K1")  # The view has moved by one pixel.
        self.assertLess(abs(first[:, 1:] - second[:, :-1]).mean(), 0.1)

    def test_a_wall_keeps_still_while_the_camera_closes_in(self):
        self.write("s.sdl", "#declare Power = 1;\n" + ROOM + """global_settings { radiosity { } }
            camera { location <2.5, 2, -4 + 4 * clock> direction z * (6 - 4 * clock) right 8 * x up 6 * y }
            """)  # It zooms out as it goes, so that the wall stays on the same pixels.
        first, _ = self.render("+RFO")
        changes = [abs(first - self.render(switches + " +K0.2")[0])[10:38, 28:42].mean() for switches in ("+RFI", "")]
        self.assertLess(changes[0], min(0.1, changes[1] / 3))

    def test_a_bad_file_is_named_and_the_light_worked_out_afresh(self):
        for kind in KINDS:
            self.scene(kind, f'save_file "{kind}"')
            afresh, _ = self.render()
            good = self.read(kind)
            self.scene(kind, 'load_file "bad"')
            for contents, reason in [(good[:-7], "damaged"), (good[:-1] + bytes([good[-1] ^ 1]), "damaged"),
                                     (b"", "cut short"), (b"B 0.1 0.2\n", "not sdlrender's"),
                                     (good.replace(b"format 1", b"format 2"), "version")]:
                with self.subTest(kind, reason=reason):
                    self.write("bad", contents)
                    picture, messages = self.render()
                    self.assertRegex(messages, f"bad'.*{reason}.*afresh")
                    self.assertTrue((picture == afresh).all())

    def test_saving_harms_no_other_file(self):
        for kind in KINDS:
            self.scene(kind, 'save_file "s.sdl"')
            before = self.read("s.sdl")
            self.assertIn("left alone", self.render()[1])
            self.assertEqual(self.read("s.sdl"), before)

    def test_frames_may_load_and_save_one_file(self):
        self.scene("radiosity", 'load_file "light" save_file "light"')
        self.call("sdlrender s.sdl --size 32x24 --frames 3 --strict")
        self.assertEqual(self.files("light*"), ["light"])


if __name__ == "__main__":
    unittest.main()
