"""Each kind of work that threads share gives the same picture on one thread as on several."""

import unittest

from harness import HEAD, ProgramTest

STAGE = HEAD + """
camera { location <0, 2, -5> look_at y }
light_source { <4, 8, -4>, 1 area_light x, z, 2, 2 jitter }
plane { y, 0 pigment { granite } }
"""
GLASS = "sphere { y, 1 pigment { rgbt 1 } interior { ior 1.5 } photons { target refraction on } }\n"
TRIANGLES = "mesh { #for (I, 1, 9000) #local P = <sin(I), I/4e3, cos(I*I)>; triangle { P, P + x/20, P + y/20 } #end }"

# A scene and its options.
WORK = {
    "tiles": ("isosurface { function { x*x + y*y + z*z - 1 } max_gradient 4 }", "+A0.3 +AM2 +R1"),
    "photons": ("global_settings { photons { count 5000 } }" + GLASS, ""),
    "radiosity": ("global_settings { radiosity { count 8 recursion_limit 1 } } box { 0, 1 }", ""),
    "a large tree": (TRIANGLES, "+Q3"),
    "paths": ("sky_sphere { pigment { bozo } }" + GLASS, "--integrator path --samples 3"),
}


class Threads(ProgramTest):
    def test_threads_do_not_change_a_picture(self) -> None:
        for name, (scene, options) in WORK.items():
            with self.subTest(name):
                self.write("scene.pov", STAGE + scene)
                command = f"sdlrender scene.pov --size 70x40 -o - {options} --threads"
                self.assertEqual(self.call(command, "1").stdout, self.call(command, "3").stdout)


if __name__ == "__main__":
    unittest.main()
