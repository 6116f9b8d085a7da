"""Loading and rendering."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from . import _core
from ._arguments import Fields, choice, finite, finite_or_none, whole, wholes
from ._values import entries_of
from .errors import Cancelled, RenderError, SceneError, SceneWarning
from .picture import Picture

PathName = str | os.PathLike[str]


def _watcher(cancel: threading.Event | None, progress: Callable[[float], object] | None = None
             ) -> Callable[[float], None]:
    """What the library calls on this thread, now and then, while it works."""
    reported = 0.0

    def watch(share: float) -> None:
        nonlocal reported
        if progress is not None and share > reported:
            reported = share
            progress(share)
        if cancel is not None and cancel.is_set():
            raise Cancelled()

    return watch


class Scene:
    """A loaded scene, from `from_text` or `from_file`. It never changes, so threads may render it at once."""

    def __init__(self, scene: _core.Scene) -> None:
        self._scene = scene

    @classmethod
    def from_text(cls, text: str | bytes, *, size: tuple[int, int] = (800, 600),
                  declare: Mapping[str, object] | None = None, name: PathName | None = None,
                  library_folders: Iterable[PathName] = (), header: PathName | None = None,
                  version: float | None = None, clock: float | None = None, frame: tuple[int, int] | None = None,
                  strict: bool = False, sandbox: bool = False, time_limit: float | None = None, threads: int = 0,
                  cancel: threading.Event | None = None) -> Scene:
        """Loads scene text, or a JSON scene. Raises `SceneError`, and warns with `SceneWarning`.

        size: the picture's width and height, which a scene can read.
        declare: values for the scene's names. A number or a string stays one, a tuple is a vector, a list or an array
            is an array, and `Spheres`, `Cylinders`, `Mesh`, `Volume` and `Image` are objects, functions and images.
        name: the file's name in messages. Its extension and folder count as a file's would.
        library_folders: more places to look for files.
        header: a file to include first.
        version: the `#version` to start with.
        clock: the value of `clock`.
        frame: a frame's number from 1, and how many there are; `clock` then runs from 0 to 1.
        strict: makes warnings errors.
        sandbox: the scene may write nothing, and read only under its folder and the library folders.
        time_limit: seconds, after which loading fails.
        threads: 0 for one per core.
        cancel: set it from another thread to raise `Cancelled`.
        """
        if not isinstance(text, (str, bytes)):
            raise TypeError(f"text must be a string, not {type(text).__name__}; from_file takes a path")
        return cls._load(name or "", text.encode() if isinstance(text, str) else text, size, declare, library_folders,
                         header, version, clock, frame, strict, sandbox, time_limit, threads, cancel)

    @classmethod
    def from_file(cls, path: PathName, *, size: tuple[int, int] = (800, 600),
                  declare: Mapping[str, object] | None = None, library_folders: Iterable[PathName] = (),
                  header: PathName | None = None, version: float | None = None, clock: float | None = None,
                  frame: tuple[int, int] | None = None, strict: bool = False, sandbox: bool = False,
                  time_limit: float | None = None, threads: int = 0, cancel: threading.Event | None = None) -> Scene:
        """Loads any file that the program takes as a scene. The options are those of `from_text`."""
        return cls._load(path, None, size, declare, library_folders, header, version, clock, frame, strict, sandbox,
                         time_limit, threads, cancel)

    @classmethod
    def _load(cls, path: PathName, text: bytes | None, size: tuple[int, int], declare: Mapping[str, object] | None,
              library_folders: Iterable[PathName], header: PathName | None, version: float | None, clock: float | None,
              frame: tuple[int, int] | None, strict: bool, sandbox: bool, time_limit: float | None, threads: int,
              cancel: threading.Event | None) -> Scene:
        width, height = wholes("size", size, 2, least=1)
        folders = [library_folders] if isinstance(library_folders, (str, os.PathLike)) else library_folders
        settings: Fields = {
            "width": width, "height": height, "values": entries_of("declare", {} if declare is None else declare),
            "library_folders": [os.fsencode(folder) for folder in folders], "header": os.fsencode(header or ""),
            "version": finite_or_none("version", version), "clock": finite_or_none("clock", clock),
            "frame": None if frame is None else wholes("frame", frame, 2, least=1), "strict": bool(strict),
            "sandbox": bool(sandbox), "time_limit": finite_or_none("time_limit", time_limit),
            "threads": whole("threads", threads)}
        scene = _core.Scene(os.fsencode(path), text, settings, _watcher(cancel))
        diagnostics = scene.diagnostics()
        for said, *_ in diagnostics if scene else diagnostics[:-1]:
            warnings.warn(said.decode(errors="replace").rstrip(), SceneWarning, stacklevel=3)
        if scene:
            return cls(scene)
        said, message, file, line, column = diagnostics[-1]
        error = SceneError(said.decode(errors="replace").rstrip())
        error.message, error.file = message.decode(errors="replace"), os.fsdecode(file)
        error.line, error.column = line, column
        raise error

    @property
    def debug_text(self) -> str:
        """What the scene printed with `#debug`."""
        return self._scene.debug_text().decode(errors="replace")

    def render(self, *, alpha: bool = False, antialias: bool | float = False, antialias_method: int = 1,
               antialias_depth: int = 3, antialias_gamma: float = 2.5, jitter: float = 1, quality: int = 9,
               antialias_confidence: float = 0.9, seed: int = 0,
               region: tuple[int, int, int, int] | None = None, integrator: Literal["classic", "path"] | None = None,
               samples: int | None = None, light_sampling: bool = True, denoise: bool = False,
               clamp: float | None = None, passes: Iterable[str] = (), exposure: float = 0,
               tonemap: Literal["clip", "reinhard", "aces", "neutral"] = "clip", device: Literal["cpu", "cuda"] = "cpu",
               time_limit: float | None = None, threads: int = 0, progress: Callable[[float], object] | None = None,
               cancel: threading.Event | None = None) -> Picture:
        """Renders the scene. Other threads run meanwhile, and Ctrl-C stops it.

        alpha: where nothing is seen, the picture is transparent (+UA).
        antialias: True, or the threshold (+A), for the classic integrator.
        antialias_method, antialias_depth, antialias_gamma, jitter, quality: as +AM, +R, +AG, +J and +Q.
        antialias_confidence, seed: as +AC and +SS, for method 3.
        region: the pixels to render: left, top, and just past them right and bottom. The rest stay black.
        integrator, samples: these override the scene.
        light_sampling: without it, paths find emitters and the sky by chance alone.
        denoise: removes noise with Open Image Denoise.
        clamp: limits the indirect light in a path, against fireflies.
        passes: any of "depth", "normal", "albedo" and "id", for `Picture.passes`.
        exposure: doubles the light this many times.
        tonemap: how bright light is fitted into `srgb`, and into files of whole numbers.
        device: "cuda" renders on an NVIDIA GPU.
        time_limit: seconds. The path tracer then gives the picture so far; without one, `RenderError` is raised.
        threads: 0 for one per core.
        progress: gets the share done, up to 1, on the calling thread. Whatever it raises stops the render.
        cancel: set it from another thread to raise `Cancelled`.
        """
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function of the share done, not {progress!r}")
        threshold = None if antialias is False else 0.3 if antialias is True else finite_or_none("antialias", antialias)
        settings: Fields = {
            "alpha": bool(alpha), "antialias_threshold": threshold,
            "antialias_method": whole("antialias_method", antialias_method),
            "antialias_depth": whole("antialias_depth", antialias_depth),
            "antialias_gamma": finite("antialias_gamma", antialias_gamma), "jitter": finite("jitter", jitter),
            "antialias_confidence": finite("antialias_confidence", antialias_confidence), "seed": whole("seed", seed),
            "quality": whole("quality", quality), "region": None if region is None else wholes("region", region, 4),
            "integrator": choice("integrator", integrator, [None, "classic", "path"]),
            "samples": None if samples is None else whole("samples", samples, least=1),
            "light_sampling": bool(light_sampling), "denoise": bool(denoise),
            "tone_map": choice("tonemap", tonemap, ["clip", "reinhard", "aces", "neutral"]),
            "exposure": finite("exposure", exposure), "clamp": finite_or_none("clamp", clamp),
            "passes": passes.split(",") if isinstance(passes, str) else [str(name) for name in passes],
            "device": choice("device", device, ["cpu", "cuda"]),
            "time_limit": finite_or_none("time_limit", time_limit), "threads": whole("threads", threads)}
        try:
            picture = self._scene.render(settings, _watcher(cancel, progress))
        except _core.Error as error:
            raise RenderError(str(error)) from None
        for warning in picture.warnings:
            warnings.warn(warning, SceneWarning, stacklevel=2)
        return Picture(picture)
