#!/usr/bin/env python3
"""A ball-and-stick figure of a molecule from ASE, with a label on each atom.

    scripts/python examples/python/molecule.py CH3CONH2 molecule.png
"""

import argparse

import numpy as np
from ase import Atoms
from ase.build import molecule
from ase.data import covalent_radii
from ase.data.colors import jmol_colors

import sdlrender

SCENE = """
#declare Reach = max_extent(Atoms) - min_extent(Atoms);
camera {
  orthographic
  #declare Width = 1.15 * max(Reach.x, Reach.y * image_width / image_height);
  right Width * x  up Width * image_height / image_width * y
  location (min_extent(Atoms) + max_extent(Atoms)) / 2 - 50 * z
}
light_source { <-20, 25, -50>, 0.9 area_light 12 * x, 12 * y, 5, 5 }
light_source { <30, -10, -50>, 0.3 shadowless }
union { object { Atoms } object { Bonds } finish { ambient 0.12 diffuse 0.7 specular 0.4 roughness 0.01 } }

#for (I, 0, dimension_size(Labels, 1) - 1)
  #declare Label = text { ttf "DejaVuSans-Bold.ttf" Labels[I] 0.01, 0 }
  object {
    Label
    translate -(min_extent(Label) + max_extent(Label)) / 2
    scale 0.2
    translate Places[I]
    pigment { rgb 0 } no_shadow
  }
#end
"""


def figure(atoms: Atoms, size: tuple[int, int] = (800, 600)) -> sdlrender.Picture:
    centred = atoms.positions - atoms.positions.mean(axis=0)
    axes = np.linalg.svd(centred)[2]
    # The widest axes lie across the picture. ASE's coordinates are right-handed, and a scene's are left-handed.
    positions = centred @ axes.T * [1, 1, -np.linalg.det(axes)]
    reaches = covalent_radii[atoms.numbers]
    radii = 0.14 + 0.3 * reaches
    colours = sdlrender.from_srgb(jmol_colors[atoms.numbers])

    # Each atom draws its own half of each bond.
    distances = atoms.get_all_distances()
    own, other = np.nonzero((distances > 0) & (distances < 1.2 * (reaches + reaches[:, None])))
    halves = sdlrender.Cylinders(positions[own], (positions[own] + positions[other]) / 2, 0.09, colours[own])

    scene = sdlrender.Scene.from_text(SCENE, size=size, declare={
        "Atoms": sdlrender.Spheres(positions, radii, colours),
        "Bonds": halves,
        "Labels": [f"{symbol}{number}" for number, symbol in enumerate(atoms.symbols, 1)],
        "Places": positions - np.outer(radii + 0.02, [0, 0, 1])})
    return scene.render(alpha=True, antialias=0.05)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", nargs="?", default="CH3CONH2", help="one of the molecules that ASE knows")
    parser.add_argument("picture", nargs="?", default="molecule.png")
    args = parser.parse_args()
    figure(molecule(args.name)).save(args.picture)
