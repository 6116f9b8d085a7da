"""Scenes that grow, redeclare or copy a great deal keep their picture, and only what is still in use."""

import unittest

import numpy as np

from harness import HEAD, ProgramTest
from limits_test import needs_cap

# Copies share their parts once the scene has placed many. Those that `Crowd` adds are out of sight.
COPIES = HEAD + """
camera { location <0, 9, -11> look_at 0 }
light_source { <9, 19, -9> rgb 1 }
plane { y, -1 pigment { rgb 0.7 } finish { reflection 0.2 } }
#declare Dots = union { #for (I, 1, 1000) sphere { <I, -9, 0>, 0.1 } #end }
#for (I, 1, Crowd) object { Dots translate -I * y } #end

#declare Chequer = texture { pigment { checker rgb x rgb 1 scale 0.25 translate 0.01 } }
#declare Twig = union { #for (I, 0, 5) cylinder { 0, <sin(I), 1, cos(I)> * 0.6, 0.07 } #end }
#declare Thing = union {
  object { Twig translate y * 0.3 }
  sphere { x, 0.4 pigment { marble turbulence 0.4 } normal { bumps 0.5 scale 0.2 } rotate 20 * y }
  sphere { -x, 0.4 uv_mapping texture { Chequer } }
  difference { box { -0.4, 0.4 } sphere { 0, 0.5 pigment { rgb y } } }
  mesh { triangle { z, z + x, z + y texture { Chequer } } triangle { z, z - x, z + y } rotate 10 * z }
  sphere { -z, 0.3 pigment { rgbf <1, 1, 0, 0.7> } }
  sphere { -z - x, 0.3 pigment { rgbf 0.9 } interior { ior 1.4 } }
  sphere { x - z, 0.3 no_shadow }
  isosurface { function { x*x + y*y + z*z - 0.04 } contained_by { sphere { 0, 0.3 } } translate y * 1.3 }
}
#declare Die = difference { box { -0.7, 0.7 } #for (I, 0, 7) sphere { <sin(I), 0.7, cos(I)> * 0.8, 0.3 } #end }
#for (I, -2, 2)
  object { Thing pigment { bozo scale 0.2 } rotate I * 40 * y scale <1, 1 + I / 9, 1> translate <3 * I, 0, 2> }
  intersection { object { Thing } plane { x, 0.2 } pigment { rgb z } translate <3 * I, 0, -1> }
  object { Die pigment { rgbt <1, 0.5, 0, (I > 0) * 0.5> } rotate I * 20 translate <2.3 * I, 0, -4> }
#end
"""

REDECLARED = {
    "objects": "union { sphere { 0, I pigment { rgb I } } box { 0, I pigment { bozo scale I } } }",
    "textures": "texture { pigment { wood color_map { [0 rgb I] [1 rgb 0] } } finish { phong I } }",
    "measured meshes": "mesh { triangle { 0, x, I * y } } #declare P = trace(A, -z, z);",
}


class LargeScenes(ProgramTest):
    def test_shared_copies_look_like_plain_ones(self) -> None:
        self.write("s.pov", COPIES)
        pictures = []
        for crowd in 0, 150:
            self.call(f"sdlrender s.pov --size 240x180 Declare=Crowd={crowd}")
            pictures.append(np.asarray(self.picture("s.png"), dtype=int))
        self.assertGreater(pictures[0].std(), 30)
        self.assertLess((abs(pictures[0] - pictures[1]).max(axis=2) > 2).mean(), 0.002)

    @needs_cap
    def test_copies_share_their_parts(self) -> None:
        self.write("s.pov", COPIES)
        self.call("sdlrender s.pov --size 8x6 --threads 1 --memory-limit 150 Declare=Crowd=30000")

    @needs_cap
    def test_redeclared_values_are_freed(self) -> None:
        for name, value in REDECLARED.items():
            with self.subTest(name):
                self.write("s.pov", HEAD + f"#for (I, 1, 150000) #declare A = {value} #end")
                self.call("sdlrender s.pov --size 8x6 --threads 1 --memory-limit 40")

    def test_objects_grow_a_part_at_a_time(self) -> None:
        for kind in "union", "merge":
            with self.subTest(kind):
                self.write("s.pov", HEAD + f"""#declare A = sphere {{ 0, 0.4 }}
                    #for (I, 1, 20000) #declare A = {kind} {{ object {{ A translate x }} sphere {{ 0, 0.4 }} }} #end
                    #if (!inside(A, 20000 * x) | inside(A, 0.5 * x) | max_extent(A).x < 20000) #error "lost" #end
                    object {{ A }}""")
                self.call("sdlrender s.pov --size 8x6")

    def test_a_limit_that_changes_the_picture_is_named_once(self) -> None:
        glow = "hollow pigment { rgbt 1 } interior { media { emission 0.001 } }"
        scenes = {
            "volumes_at_a_point": f"#for (I, 1, 40) sphere {{ 9 * z, 1 + I / 9 {glow} }} #end",
            "media_at_a_point": "#for (I, 1, 40) media { emission 0.001 } #end plane { -z, -9 }",
            "visible_layers": "plane { -z, -9 #for (I, 1, 40) texture { pigment { rgbt 0.99 } } #end }",
            "blended_textures": "blob { #for (I, 1, 20) sphere { 4 * z, 2, 1 pigment { rgb I / 20 } } #end }",
        }
        for limit, scene in scenes.items():
            with self.subTest(limit):
                self.write("s.pov", HEAD + scene)
                self.assertEqual(self.says("sdlrender s.pov --size 64x48").count(f"the limit '{limit}'"), 1)


if __name__ == "__main__":
    unittest.main()
