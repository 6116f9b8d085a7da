"""What must hold for whole pictures of the classic integrator."""

import unittest

from harness import HEAD, ProgramTest

# Everything that draws random numbers, or is worked out before the tiles.
BUSY = HEAD + """
global_settings { radiosity { count 20 } photons { count 3000 media 4 } subsurface { samples 8, 2 } mm_per_unit 10 }
camera { location <0, 3, -6> look_at y aperture Blur focal_point y blur_samples 4 * Blur shutter 0, Blur }
light_source { <4, 9, -3> rgb 1 area_light x, z, 3, 3 jitter }
plane { y, 0 pigment { rgb 0.8 } finish { crand 0.1 } }
sphere { <-2, 1, 0>, 1 pigment { rgbf 1 } interior { ior 1.5 dispersion 1.05 } photons { target refraction on } }
sphere { y, 0.8 pigment { rgb 1 } finish { subsurface { translucency 2 } } motion { translate 0.3 * y } }
sphere { <2, 1, 0>, 1 hollow pigment { rgbt 1 } interior { media { scattering { 1, 0.3 } method 1 samples 2 } } }
"""


class Classic(ProgramTest):
    def test_threads_do_not_change_the_picture(self) -> None:
        self.write("s.pov", BUSY)
        for options in "Declare=Blur=0 +A0.3", "Declare=Blur=0 +A0.3 +AM2 +R2", "Declare=Blur=1 --samples 4":
            with self.subTest(options):
                for threads in 1, 5:
                    self.call(f"sdlrender s.pov --size 72x40 +FP16 {options} --threads {threads} -o {threads}.ppm")
                self.assertEqual(self.read("1.ppm"), self.read("5.ppm"))
                self.assertGreater(len(set(self.read("1.ppm"))), 200)


if __name__ == "__main__":
    unittest.main()
