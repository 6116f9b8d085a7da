#!/usr/bin/env python3
"""Hydrogen's 3d orbital along z, from one grid: as two isosurfaces, and as a glowing cloud.

    scripts/python examples/python/orbital.py orbital.png
"""

import argparse

import numpy as np

import sdlrender

SCENE = """
camera { location <0, 0.7, -3.2> look_at 0 angle 34 }
light_source { <-4, 5, -6>, 1 }
light_source { <5, -1, -6>, 0.3 shadowless }
background { rgb <0.01, 0.012, 0.02> }
#declare Colours = array[2] { <1, 0.35, 0.08>, <0.08, 0.4, 1> }
#declare Glow = function(A) { min(pow(max(A, 0), 2), 1) }
#declare Upright = transform { translate -0.5 rotate <-90, 0, -20> }

#for (I, 0, 1)
  #declare Sign = 1 - 2 * I;
  isosurface {
    function { 0.18 - Sign * Psi(x, y, z) }
    contained_by { box { 0, 1 } }  max_gradient Slope  accuracy 0.0005
    pigment { rgb Colours[I] } finish { ambient 0.1 diffuse 0.75 specular 0.4 roughness 0.01 }
    transform Upright translate -0.5 * x
  }
#end

box {
  0, 1 hollow pigment { rgbt 1 }
  interior {
    #for (I, 0, 1)
      #declare Sign = 1 - 2 * I;
      media { emission 14 * Colours[I] samples 40 density { function { Glow(Sign * Psi(x, y, z)) } } }
    #end
  }
  transform Upright translate 0.5 * x
}
"""


def figure(size: tuple[int, int] = (900, 500)) -> sdlrender.Picture:
    x, y, z = np.meshgrid(*[np.linspace(-24, 24, 96)] * 3, indexing="ij")  # In Bohr radii.
    r = np.sqrt(x ** 2 + y ** 2 + z ** 2)
    psi = (3 * z ** 2 - r ** 2) * np.exp(-r / 3)
    volume = sdlrender.Volume(psi / psi.max(), "cubic")
    scene = sdlrender.Scene.from_text(SCENE, size=size, declare={"Psi": volume, "Slope": volume.max_gradient})
    return scene.render(antialias=0.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("picture", nargs="?", default="orbital.png")
    figure().save(parser.parse_args().picture)
