"""`--profile`. In each scene, one line has all but a trifle of the work."""

import re
import unittest

from harness import BALL, HEAD, ProgramTest


class Profile(ProgramTest):
    def costliest(self, scene, table, switches="--size 120x90"):
        self.write("s.sdl", HEAD + "light_source { <5, 9, -9> rgb 1 }\n" + scene)
        report = self.says("sdlrender s.sdl --profile " + switches)
        return re.search(table + r".*\n +\d+%  (.*)", report)[1]

    def test_reading_is_told_by_macro(self):
        scene = "#macro Quick() #end\n#macro Slow() #for (I, 1, 99999) #local J = sin(I); #end #end\nQuick() Slow()"
        self.assertRegex(self.costliest(scene, "Macros, loops and includes"), r"^s.sdl:5:\d+: .*(Slow|#for)")

    def test_rendering_is_told_by_the_scenes_own_lines(self):
        wall = "plane { z, 9 pigment { rgb 1 } hollow }\n"
        heavy = {
            "Objects": "isosurface { function { sum(i, 1, 900, sin(i * x)) / 9999 + z } max_gradient 50 translate z }",
            "Textures": "plane { z, 5 pigment { function { sum(i, 1, 2000, sin(i * x)) } } }",
            "Lights": "light_source { 0 rgb 1 area_light x, y, 30, 30 area_illumination }",
            "Media": "media { emission 0.1 samples 300 density { granite } }",
        }
        for table, line in heavy.items():
            with self.subTest(table):
                self.assertRegex(self.costliest(wall + line, table), r"^s.sdl:5:\d+: ")

    def test_rays_are_counted_by_kind_and_the_picture_stays(self):
        self.write("s.sdl", BALL + "plane { z, 9 finish { reflection 1 } }")
        self.call("sdlrender s.sdl --size 20x10 -o plain.png")
        report = self.says("sdlrender s.sdl --size 20x10 --profile")
        self.assertRegex(report, r" 200  camera\n +\d+  reflected\n +\d+  shadow\n")
        self.assertEqual(self.read("s.png"), self.read("plain.png"))


if __name__ == "__main__":
    unittest.main()
