"""`--device cuda`, with the kernels running in the stand-in for a GPU that wire.h describes."""

import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from harness import BALL, HEAD, ROOT, SDLRENDER, ProgramTest

BUILD = Path(os.environ.get("SDLRENDER_BUILD", ROOT / "build"))
SAMPLES = Path("/usr/share/doc/povray/examples")
LIT = HEAD + "light_source { <5, 9, -9> rgb 1 }\n"


class StandInTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment.update(LD_LIBRARY_PATH=str(BUILD / "tests/gpu"), STAND_IN_LOG="device.log")

    def logged(self, what):
        return [int(line.split()[1]) for line in self.read("device.log").decode().splitlines() if what in line]

    def assert_alike(self, scene, switches):
        """Noise is in single precision on both, but not rounded alike, so a rare ray goes another way."""
        self.call(f"sdlrender {switches} -o cpu.png", str(scene))
        self.assertNotIn("the CPU renders", self.says(f"sdlrender {switches} --device cuda -o gpu.png", str(scene)))
        cpu, gpu = (np.asarray(self.picture(name), dtype=int) for name in ("cpu.png", "gpu.png"))
        self.assertLess((abs(cpu - gpu).max(axis=2) > 2).mean(), 0.01)


class Pictures(StandInTest):
    def test_examples(self):
        for scene in sorted((ROOT / "examples").glob("*.sdl")):
            for switches in "--integrator classic +A --samples 4", "--integrator path --samples 2":
                with self.subTest(scene.name, switches=switches):
                    self.assert_alike(scene, "--size 40x30 " + switches)

    def test_models(self):
        self.write("points.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                                 "property float z\nend_header\n0 0 0\n1 0 0\n0 1 1\n")
        for model in ROOT / "examples/lamp.glb", ROOT / "examples/star.obj", "points.ply":
            for switches in "--integrator classic", "--integrator path --samples 2":
                with self.subTest(model, switches=switches):
                    self.assert_alike(model, "--size 40x30 " + switches)

    def test_every_shape(self):
        shapes = sorted((ROOT / "tests/interpreter/shapes").glob("*.sdl"))
        self.assertGreater(len(shapes), 15)
        for shape in shapes:
            with self.subTest(shape.name):
                self.write("s.sdl", LIT + "camera { location <2, 3, -5> look_at 0 }\n"
                           + shape.read_text() + "object { #ifdef (Solid) Solid #else Sheet #end pigment { rgb 1 } }")
                self.assert_alike("s.sdl", f"--size 32x24 +L{shape.parent}")

    @unittest.skipUnless(SAMPLES.is_dir(), "needs povray-examples")
    def test_samples(self):
        folders = ("camera", "interior", "lights", "objects", "radiosity", "textures")
        scenes = [scene for folder in folders for scene in sorted((SAMPLES / folder).rglob("*.pov"))]
        for scene in scenes:
            with self.subTest(str(scene.relative_to(SAMPLES))):
                self.assert_alike(scene, "--size 24x18")

    def test_antialiasing_and_blur_in_several_tiles(self):
        self.write("s.sdl", BALL + "plane { y, -1 pigment { checker } }")
        self.write("blurred.sdl", BALL + "camera { aperture 0.5 focal_point 2 * z blur_samples 20 }")
        for switches in "+A0.1", "+A0.1 +AM2 +R3", "+A0.1 +AM3 +R2", "+A0 +R2 -J +UA", "--integrator path --samples 70":
            with self.subTest(switches):
                self.assert_alike("s.sdl", "--size 70x40 " + switches)
        self.assert_alike("blurred.sdl", "--size 70x40 +A")

    def test_the_cpu_takes_the_samples_that_a_thread_has_no_room_for(self):
        sheets = "#for (I, 1, 9) box { <-9, -9, I>, <9, 9, I + 0.5> texture { average texture_map { #for (J, 1, 12) " \
                 "[1 pigment { rgbt 0.9 } normal { bumps J / 20 } finish { reflection 0.02 }] #end } } " \
                 "interior { ior 1.1 } } #end"
        self.write("s.sdl", LIT + "global_settings { max_trace_level 5 adc_bailout 0.7 }\n" + sheets)
        self.assert_alike("s.sdl", "--size 1x1")

    def test_deep_nesting_gets_the_stack_that_it_needs_or_the_cpu(self):
        nests = {"patterns that are nested": ("pigment { rgb 1 }", "pigment { bozo pigment_map { [0 Inner] } }",
                                              "sphere { 4 * z, 1 pigment { Inner } }"),
                 "CSG that is nested": ("sphere { 4 * z, 1 }",
                                        "difference { sphere { 4 * z, 1 + I / 999 } object { Inner } }",
                                        "object { Inner pigment { rgb 1 } }")}
        for name, (first, step, use) in nests.items():
            for depth in 24, 400:
                self.write("s.sdl",
                           f"{LIT}#declare Inner = {first} #for (I, 1, {depth}) #declare Inner = {step} #end {use}")
                if depth == 24:
                    self.assert_alike("s.sdl", "--size 16x12")
                    continue
                self.assertRegex(self.says("sdlrender s.sdl --size 8x6 --device cuda"), name + ".*the CPU renders")
                self.call("sdlrender s.sdl --size 8x6 -o cpu.png")
                self.assertEqual(self.read("s.png"), self.read("cpu.png"))


class Running(StandInTest):
    def test_frames_reuse_the_large_parts_that_have_not_changed(self):
        self.write("s.sdl", BALL + "height_field { function 600, 600 { x * y } translate <0, -1, 3> }")
        self.call("sdlrender s.sdl --size 16x12 --frames 3 --device cuda")
        self.assertEqual(self.logged("write").count(2 * 600 * 600), 1)
        self.assertEqual(len({self.read(name) for name in self.files("s*.png")}), 3)

    def test_a_stopped_render_goes_on_to_the_same_picture(self):
        self.write("s.sdl", BALL + "plane { y, -1 pigment { checker } }")
        command = "sdlrender s.sdl --size 64x48 --integrator path --samples 1000 --device cuda"
        self.call(command + " -o whole.png")
        self.assertIn("Stopped after", self.says(command + " --time-limit 0.2"))
        self.call(command + " --continue")
        self.assertEqual(self.read("s.png"), self.read("whole.png"))

    def test_ctrl_c_ends_a_launch_that_would_take_days(self):
        self.write("s.sdl", LIT + "media { scattering { 1, 0.1 } intervals 100000 samples 100000 } plane { z, 5 }")
        with subprocess.Popen([SDLRENDER, "s.sdl", "--device", "cuda"], cwd=self.folder, env=self.environment,
                              stderr=subprocess.PIPE) as child:
            # The tables, the scene and the first tasks take six writes.
            while child.poll() is None and (not self.files("device.log") or len(self.logged("write")) < 6):
                time.sleep(0.01)
            child.send_signal(signal.SIGINT)
            self.assertEqual(child.wait(timeout=60), 128 + signal.SIGINT)
        self.assertEqual(self.files("*.png"), [])

    @unittest.skipUnless(shutil.which("mpirun") and (BUILD / "modules/sdlrender_mpi.so").exists(), "needs Open MPI")
    def test_each_rank_opens_a_gpu_of_its_own(self):
        self.write("s.sdl", BALL)
        self.call("sdlrender s.sdl --size 100x70 --device cuda -o alone.png")
        self.call("mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader -n 2 "
                  "sdlrender s.sdl --size 100x70 --device cuda")
        self.assertEqual(sorted(self.logged("open")), [0, 0, 1])
        self.assertEqual(self.read("s.png"), self.read("alone.png"))

    def test_each_failure_is_named_and_harms_no_file(self):
        self.write("s.sdl", BALL)
        self.write("s.png", "an earlier picture")
        for fault, reason in [("no_gpu", "there is no NVIDIA GPU"), ("no_memory", "too little free memory"),
                              ("failed_launch", "the GPU failed to start threads")]:
            self.environment["STAND_IN_FAULT"] = fault
            self.refuses("sdlrender s.sdl --device CUDA", reason)
        self.refuses("sdlrender s.sdl --device metal", "'cpu' or 'cuda'")
        shutil.copy(SDLRENDER, self.folder / "bare")
        del self.environment["LD_LIBRARY_PATH"]
        self.refuses("./bare s.sdl --device cuda", "no CUDA module")
        self.assertEqual(self.read("s.png"), b"an earlier picture")
        self.assertEqual(self.files("s.*"), ["s.png", "s.sdl"])


if __name__ == "__main__":
    unittest.main()
