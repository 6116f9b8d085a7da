"""Renders scenes in POV-Ray's language: NumPy arrays go in as declared values, and pictures come out as arrays.

    scene = sdlrender.Scene.from_text(text, size=(800, 600), declare={"Atoms": sdlrender.Spheres(centres, radii)})
    scene.render(antialias=True).save("atoms.png")
"""

from typing import TYPE_CHECKING

from ._core import version as __version__
from .errors import Cancelled, RenderError, SceneError, SceneWarning
from .picture import Picture
from .scene import Scene

__all__ = ["Cancelled", "Cylinders", "Image", "Mesh", "Picture", "RenderError", "Scene", "SceneError", "SceneWarning",
           "Spheres", "Volume", "__version__", "from_srgb"]

if TYPE_CHECKING:
    from .data import Cylinders, Image, Mesh, Spheres, Volume, from_srgb
else:
    def __getattr__(name: str) -> object:
        """Only the data classes need NumPy, so rendering and saving work without it."""
        if name not in __all__:
            raise AttributeError(f"module 'sdlrender' has no attribute '{name}'")
        from . import data
        return getattr(data, name)

    def __dir__() -> list[str]:
        return __all__
