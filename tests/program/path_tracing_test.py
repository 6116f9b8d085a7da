"""Progressive rendering, alpha, tone mapping and denoising."""

import os
import re
import signal
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import HEAD, ROOT, ProgramTest

CORNELL = str(ROOT / "examples/cornell_box.sdl")


def processor_seconds(process: int) -> float:
    return int(Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11]) / os.sysconf("SC_CLK_TCK")


class PathTracing(ProgramTest):
    def cornell(self, options: str) -> NDArray[np.float64]:
        self.call(f"sdlrender --size 48x48 -o c.png {options}", CORNELL)
        return np.asarray(self.picture("c.png"), dtype=float)

    def test_threads_and_the_order_of_work_do_not_change_the_picture(self) -> None:
        by_passes = self.cornell("--samples 70 --threads 1")
        np.testing.assert_array_equal(self.cornell("--samples 70 --threads 3"), by_passes)
        self.call("sdlrender --size 48x48 -o c.png --samples 70 --frames 2", CORNELL)
        np.testing.assert_array_equal(np.asarray(self.picture("c1.png")), by_passes)

    def test_the_time_limit_leaves_the_picture_so_far(self) -> None:
        self.assertAlmostEqual(self.cornell("--samples 1000000 --time-limit 2").mean(),
                               self.cornell("--samples 32").mean(), delta=8)

    def test_the_time_limit_spares_a_picture_until_every_pixel_has_a_sample(self) -> None:
        self.write("s.png", "finished")
        self.refuses("sdlrender --size 2000x2000 --threads 1 --time-limit 0.3 -o s.png " + CORNELL, "time limit")
        self.assertEqual(self.read("s.png"), b"finished")

    def stop(self, options: str, how: signal.Signals, is_due: Callable[[int], bool]) -> str:
        with subprocess.Popen(["sdlrender", CORNELL, *f"--size 48x48 -o s.png {options}".split()],
                              cwd=self.folder, env=self.environment, stderr=subprocess.PIPE) as child:
            while child.poll() is None and not is_due(child.pid):
                time.sleep(0.01)
            child.send_signal(how)
            said = child.communicate()[1].decode()
        self.assertEqual(child.returncode, -how if how == signal.SIGKILL else 128 + how)
        return said

    def test_a_signal_leaves_the_picture_so_far_beside_the_finished_one(self) -> None:
        self.write("s.png", "finished")
        for how in signal.SIGINT, signal.SIGTERM:
            said = self.stop("--samples 1000000", how, lambda process: processor_seconds(process) > 0.4)
            self.assertRegex(said, r"(?s)Stopped after \d+ of 1000000 samples.*s\.partial\.png.*--continue")
            self.assertEqual(self.read("s.png"), b"finished")
            self.assertAlmostEqual(np.asarray(self.picture("s.partial.png")).mean(),
                                   self.cornell("--samples 32").mean(), delta=8)

    def test_stopped_passes_resume_to_the_same_picture(self) -> None:
        whole = self.cornell("--samples 1024")
        for _ in range(2):
            self.stop("--samples 1024 --continue", signal.SIGINT, lambda process: processor_seconds(process) > 0.2)
        self.assertIn("Continuing", self.says("sdlrender --size 48x48 -o s.png --samples 1024 --continue", CORNELL))
        np.testing.assert_array_equal(np.asarray(self.picture("s.png")), whole)
        self.assertEqual(self.files("*.state"), [])

    def test_passes_outlast_a_kill(self) -> None:
        self.stop("--samples 1000000", signal.SIGKILL, lambda _: bool(self.files("s.png.state")))
        self.assertGreater(len(self.read("s.png.state")), 48 * 48 * 36)
        said = self.says("sdlrender --size 48x48 -o s.png --samples 1000000 --continue --time-limit 1", CORNELL)
        self.assertRegex(said, r"Continuing.*\nStopped after [1-9]")

    def test_sampling_the_lamp_removes_most_of_the_noise(self) -> None:
        truth = self.cornell("--samples 256")
        sampled, by_chance = (np.mean((self.cornell(f"--samples 16 {option}") - truth) ** 2)
                              for option in ("", "--no-light-sampling"))
        self.assertLess(20 * sampled, by_chance)

    def test_pixels_without_noise_stop_early(self) -> None:
        self.write("s.pov", HEAD + "background { rgb 0.5 }")
        said = self.says("sdlrender s.pov --integrator path --size 10x10 --samples 512 --stats")
        self.assertEqual(re.findall(r"Rays +(\d+)", said), ["3200"])

    def test_alpha(self) -> None:
        self.write("s.pov", HEAD + "sphere { <-1, 0, 3>, 0.5 } disc { <1, 0, 3>, z, 0.5 pigment { rgbt 0.75 } }")
        self.call("sdlrender s.pov --integrator path --size 40x30 +UA")
        alpha = np.asarray(self.picture("s.png"))[15, :, 3]
        np.testing.assert_allclose(alpha[[10, 20, 30]], [255, 0, 64], atol=4)

    def test_tone_mapping_leaves_hdr_files_linear(self) -> None:
        self.write("s.pov", HEAD + "background { rgb 3 }")
        for name, option in ("plain", ""), ("mapped", "--tonemap"):
            for extension in "png", "hdr":
                self.call(f"sdlrender {option} s.pov --size 4x4 -o {name}.{extension}")
        self.assertEqual(self.read("mapped.hdr"), self.read("plain.hdr"))
        self.assertEqual(self.picture("mapped.png").getpixel((0, 0)), (244, 244, 244))
        self.refuses("sdlrender s.pov --tonemap vivid", "needs 'aces', 'neutral', 'reinhard' or 'clip'")

    def test_without_the_denoiser_the_flag_says_how_to_get_it(self) -> None:
        self.environment["SDLRENDER_OIDN"] = str(self.folder)
        self.write("s.pov", HEAD)
        self.refuses("sdlrender s.pov --denoise", "conda-forge openimagedenoise")

    @unittest.skipUnless(os.environ.get("SDLRENDER_OIDN"), "needs Open Image Denoise")
    def test_denoising_comes_nearer_to_the_converged_picture(self) -> None:
        truth = self.cornell("--samples 256")
        noisy, clean = (np.median(abs(self.cornell(f"--samples 2 {option}") - truth)) for option in ("", "--denoise"))
        self.assertLess(2 * clean, noisy)


if __name__ == "__main__":
    unittest.main()
