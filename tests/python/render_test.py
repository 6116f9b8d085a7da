"""Loading, rendering and saving from Python, beside the program."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from sdlrender import Cancelled, RenderError, Scene, SceneError, SceneWarning, Spheres

BALL = """camera { location -4 * z } light_source { <5, 9, -9>, 2 } background { rgb <0.1, 0.2, 0.3> }
sphere { clock * x, 1 pigment { rgb <1, 0.5, 0> } } box { <-3, -2, -1>, <1, -1, 3> pigment { rgb 1 } }"""
ENDLESS: dict[str, Any] = {"integrator": "path", "samples": 1_000_000}
# No pixel of this settles, so the path tracer takes all of its samples.
NOISE = "camera { aperture 9 focal_point z blur_samples 999999 variance 0 } sky_sphere { pigment { granite } }"


class Rendering(unittest.TestCase):
    def setUp(self) -> None:
        work = tempfile.TemporaryDirectory()
        self.addCleanup(work.cleanup)
        self.folder = Path(work.name)

    def test_files_are_those_of_the_program(self) -> None:
        (self.folder / "s.sdl").write_text(BALL)
        cases: list[tuple[str, str, dict[str, Any], dict[str, Any]]] = [
            ("png", "+UA +A0.1 +AM2 +R2 +J0.5 +AG2",
             dict(alpha=True, antialias=0.1, antialias_method=2, antialias_depth=2, jitter=0.5, antialias_gamma=2), {}),
            ("png", "+Q3 +SC5 +SR3 +EC30 +ER20 +A", dict(quality=3, region=(4, 2, 30, 20), antialias=True), {}),
            ("png", "--integrator path --samples 3 --no-light-sampling --tonemap aces",
             dict(integrator="path", samples=3, light_sampling=False, tonemap="aces"), {}),
            ("png", "+FNg16 File_Gamma=2", {}, dict(bits=16, grey=True, gamma=2)),
            ("png", "--integrator path --samples 2 --clamp 0.1 --exposure -1 --tonemap neutral",
             dict(integrator="path", samples=2, clamp=0.1, exposure=-1, tonemap="neutral"), {}),
            ("exr", "--pass depth,id --bits 32", dict(passes=["id", "depth"]), dict(bits=32)),
            ("png", "--pass normal", dict(passes=["normal"]), {}),
            ("png", "+TH", {}, dict(dither=True)),
            ("jpg", "Compression=50", {}, dict(jpeg_quality=50))]
        cases += [(kind, "", {}, {}) for kind in ("png", "jpg", "tga", "bmp", "ppm", "pgm", "hdr", "exr")]
        if os.environ.get("SDLRENDER_OIDN"):
            cases.append(("png", "--denoise", dict(denoise=True), {}))
        scene = Scene.from_file(self.folder / "s.sdl", size=(40, 30), clock=0.5)
        for kind, switches, rendering, saving in cases:
            with self.subTest(kind=kind, switches=switches):
                subprocess.run([os.environ["SDLRENDER"], "s.sdl", "+W40", "+H30", "+K0.5", "--quiet", "-o",
                                f"theirs.{kind}", *switches.split()], cwd=self.folder, check=True)
                picture = scene.render(**rendering)
                picture.save(self.folder / f"ours.{kind}", **saving)
                self.assertEqual((self.folder / f"ours.{kind}").read_bytes(),
                                 (self.folder / f"theirs.{kind}").read_bytes())
                self.assertEqual(picture.encode(kind, **saving), (self.folder / f"ours.{kind}").read_bytes())
        self.assertEqual((self.folder / "ours.normal.exr").read_bytes(),
                         (self.folder / "theirs.normal.exr").read_bytes())

    def test_passes(self) -> None:
        scene = Scene.from_text("sphere { -9 * z, 1 } object { A }", size=(9, 7),
                                declare={"A": Spheres([[0, 0, 5]], 1, [0.25, 0.5, 1])})
        passes = scene.render(passes=["depth", "normal", "albedo", "id"]).passes
        self.assertEqual({name: rows[3, 4].round(4).tolist() for name, rows in passes.items()},
                         {"depth": 4, "normal": [0, 0, -1], "albedo": [0.25, 0.5, 1], "id": 2})
        self.assertEqual((passes["depth"][0, 0], passes["id"][0, 0]), (np.inf, 0))

    def test_a_gpu_gives_the_same_picture_or_a_reason(self) -> None:
        scene = Scene.from_text(BALL, size=(16, 12))
        try:
            np.testing.assert_allclose(scene.render(device="cuda").linear, scene.render().linear, atol=0.01)
        except RenderError as error:
            self.assertIn("cuda", str(error).lower())

    def test_arrays_are_rows_from_the_top(self) -> None:
        picture = Scene.from_text("box { <-9, 0, 1>, 9 pigment { rgb <2, 0.5, 0> } finish { emission 1 ambient 0 } }",
                                  size=(6, 4)).render(alpha=True)
        self.assertEqual(picture.srgb.shape, (4, 6, 4))
        self.assertEqual(picture.srgb[[0, 3], 5].tolist(), [[255, 188, 0, 255], [0, 0, 0, 0]])
        self.assertEqual(picture.linear[0, 5].tolist(), [2, 0.5, 0, 1])
        (self.folder / "shown.png").write_bytes(picture._repr_png_())
        with PIL.Image.open(self.folder / "shown.png") as shown:
            np.testing.assert_array_equal(shown, picture)

    def test_loading_options(self) -> None:
        (self.folder / "first.inc").write_text('#debug "first "')
        scene = Scene.from_text('#debug vstr(4, <version, clock, frame_number, image_width>, " ", 0, 2)', size=(7, 5),
                                library_folders=[self.folder], header="first.inc", version=3.5, frame=(2, 5))
        self.assertEqual(scene.debug_text, "first 3.50 0.25 2.00 7.00")
        self.assertTrue(Scene.from_text('{"type": "cube"}', size=(8, 8)).render().srgb[4, 4, :3].all())

    def test_diagnostics(self) -> None:
        with self.assertRaisesRegex(SceneError, r"^ball.sdl:2:13: error: ") as raised:
            Scene.from_text("\nsphere { 0, Radius }", name="ball.sdl")
        self.assertEqual((raised.exception.file, raised.exception.line, raised.exception.column), ("ball.sdl", 2, 13))
        with self.assertWarnsRegex(SceneWarning, "scene.sdl:1:1: warning: careful") as warned:
            Scene.from_text('#warning "careful"')
        self.assertEqual(warned.filename, __file__)
        self.assertRaisesRegex(SceneError, "careful", Scene.from_text, '#warning "careful"', strict=True)
        self.assertRaisesRegex(SceneError, "absent", Scene.from_file, "absent.sdl")
        self.assertRaises(SceneError, Scene.from_text, b"\xff\xfe\xe9")
        self.assertRaisesRegex(SceneError, "time limit", Scene.from_text, "#while (1) #end", time_limit=0.01)

    def test_wrong_options_are_named(self) -> None:
        scene = Scene.from_text(BALL, size=(8, 8))
        wrong: dict[str, Any] = dict(samples=0, quality=12, integrator="gpu", region=(0, 0, 9, 9), antialias="yes",
                                     threads=1.5, tonemap="filmic", progress=True, device="tpu", exposure=99)
        for name, value in wrong.items():
            self.assertRaisesRegex((TypeError, ValueError), name, scene.render, **{name: value})
        self.assertRaisesRegex(ValueError, "albedo", scene.render, passes=["height"])
        self.assertRaisesRegex(ValueError, "size", Scene.from_text, BALL, size=(0, 5))
        self.assertRaisesRegex(ValueError, "'.xyz' is not a known format", scene.render().save, "a.xyz")
        self.assertRaisesRegex(OSError, "cannot write", scene.render().save, self.folder / "absent/a.png")

    def test_progress_rises_to_1_on_the_calling_thread(self) -> None:
        for integrator in "classic", "path":
            calls: list[tuple[float, int]] = []
            options: dict[str, Any] = {"integrator": integrator, "samples": 4}
            Scene.from_text(BALL, size=(99, 99)).render(
                progress=lambda share: calls.append((share, threading.get_ident())), **options)
            self.assertEqual(calls, sorted(set(calls)))
            self.assertEqual(calls[-1], (1, threading.get_ident()))

    def test_other_threads_run_and_can_stop_a_render(self) -> None:
        scene = Scene.from_text(NOISE, size=(64, 64))
        cancel = threading.Event()
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for stop, exception in [(cancel.set, Cancelled),
                                (lambda: os.kill(os.getpid(), signal.SIGINT), KeyboardInterrupt)]:
            begun = threading.Event()
            cancel.clear()
            other = threading.Thread(target=lambda: begun.wait() and stop())  # type: ignore
            other.start()
            self.assertRaises(exception, scene.render, progress=lambda _: begun.set(), cancel=cancel, **ENDLESS)
            other.join()
        self.assertRaises(ZeroDivisionError, scene.render, progress=lambda _: 1 / 0, **ENDLESS)
        cancel.set()
        self.assertRaises(Cancelled, Scene.from_text, "#while (1) #end", cancel=cancel)

    def test_a_time_limit_gives_the_picture_so_far_if_there_is_one(self) -> None:
        scene = Scene.from_text(NOISE, size=(16, 16))
        self.assertRaisesRegex(RenderError, "time limit", scene.render, time_limit=0.01)
        for seconds in 0.05, 1, 20:
            try:
                return self.assertTrue(scene.render(time_limit=seconds, **ENDLESS).linear.all())
            except RenderError:
                continue
        self.fail("no picture")

    def test_renders_in_a_loop_keep_nothing(self) -> None:
        def status() -> list[int]:
            text = Path("/proc/self/status").read_text()
            return [int(re.findall(r"VmRSS:\s*(\d+)", text)[0]) // 1024, len(os.listdir("/proc/self/fd"))]

        points = np.random.default_rng(1).random((4000, 3)) + [0, 0, 9]
        for turn in range(110):
            if turn == 10:
                mebibytes, files = status()
            declare = {"A": Spheres(points, 0.01, points), "B": points}
            Scene.from_text("object { A }", size=(200, 150), declare=declare, threads=1).render(threads=1).linear
        # Keeping each scene, or each picture, would take over 60 MiB.
        self.assertLess(status()[0], mebibytes + 30)
        self.assertEqual(status()[1], files)

    def test_rendering_and_saving_need_no_numpy(self) -> None:
        subprocess.run([sys.executable, "-B", "-c", "import sys; sys.modules['numpy'] = None; import sdlrender\n"
                        "sdlrender.Scene.from_text('background { A[0] }', size=(2, 2), declare={'A': [(1, 0, 0)]})"
                        ".render().save('red.ppm')"], cwd=self.folder, check=True)
        self.assertTrue((self.folder / "red.ppm").read_bytes().endswith(b"\xff\0\0"))
