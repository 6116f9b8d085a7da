"""Animation, films, resuming and MPI."""

import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BALL, HEAD, SDLRENDER, ProgramTest

SHOW_CLOCK = HEAD + '#debug concat("[", str(frame_number, 0, 0), " ", str(clock, 0, 2), "]")\n'

SLOW = (BALL + '#include "floor.inc"\n'
        "light_source { <-5, 9, 0> rgb 0.5 area_light 4 * x, 4 * z, 6, 6 jitter }\n")
FLOOR = "plane { y, -1 pigment { granite } }"

needs_ffmpeg = unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")


class Animation(ProgramTest):
    def test_frames_and_clocks_are_those_of_povray(self) -> None:
        self.write("s.pov", SHOW_CLOCK)
        for switches, clocks, numbers in [
                ("+K3", "[0 3.00]", [""]),
                ("--frames 3", "[1 0.00][2 0.50][3 1.00]", ["1", "2", "3"]),
                ("+KFF2 +KC", "[1 0.00][2 0.50]", ["1", "2"]),
                ("+KFI0 +KFF2 +KI2 +KF4", "[0 2.00][1 3.00][2 4.00]", ["0", "1", "2"]),
                ("+KFF10 +SF0.3 +EF0.5", "[3 0.22][4 0.33][5 0.44]", ["03", "04", "05"]),
                ("+KFI3 +KFF9 +SF4 +STP3", "[4 0.17][7 0.67]", ["4", "7"]),
                ("+KFF1", "[1 0.00]", ["1"])]:
            with self.subTest(switches):
                said = self.says(f"povray s.pov +W2 +H2 {switches}")
                self.assertEqual("".join(re.findall(r"\[.*?\]", said)), clocks)
                self.assertEqual(self.files(), sorted(["s.pov", *(f"s{number}.png" for number in numbers)]))
            for picture in self.folder.glob("*.png"):
                picture.unlink()

    def test_a_frame_is_the_still_at_its_clock(self) -> None:
        self.write("s.pov", BALL)
        self.call("sdlrender s.pov +W40 +H30 --frames 3")
        self.call("sdlrender s.pov +W40 +H30 +K0.5")
        self.assertEqual(self.read("s2.png"), self.read("s.png"))

    @needs_ffmpeg
    def test_films(self) -> None:
        self.write("s.pov", BALL)
        self.call("sdlrender s.pov +W41 +H31 --frames 5 --fps 10 -o", "a: $(film).gif")
        self.call("sdlrender s.pov +W41 +H31 --frames 5 -o s.mp4")
        self.assertEqual(self.files(), ["a: $(film).gif", "s.mp4", "s.pov"])
        self.assertEqual(self.picture("a: $(film).gif").info["duration"], 100)
        for film, size in ("a: $(film).gif", 41 * 31), ("s.mp4", 42 * 32):
            frames = self.call("ffmpeg -i", f"file:{film}", *"-f rawvideo -pix_fmt gray -".split()).stdout
            self.assertEqual(len(frames), 5 * size)

    def test_a_film_without_ffmpeg_is_refused(self) -> None:
        self.write("s.pov", BALL)
        self.environment["PATH"] = self.environment["PATH"].split(":")[0]
        self.refuses("sdlrender s.pov --frames 2 -o s.mp4", "needs ffmpeg")


class Resuming(ProgramTest):
    PICTURE = "sdlrender s.pov +W320 +H240 +A0.1 +WT1"

    def setUp(self) -> None:
        super().setUp()
        self.write("s.pov", SLOW)
        self.write("floor.inc", FLOOR)

    def interrupt(self, command: str, state: str, how: signal.Signals) -> int:
        """Lets the program run in short bursts until it has saved tiles, so that it is caught half way."""
        with subprocess.Popen(command.split(), cwd=self.folder, env=self.environment, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and not (self.files(state) and len(self.read(state)) > 1000):
                time.sleep(0.002)
                run.send_signal(signal.SIGSTOP)
                time.sleep(0.1)
                run.send_signal(signal.SIGCONT)
            run.send_signal(how)
        self.assertEqual(self.files(state), [state])
        return run.returncode

    def test_a_picture_resumes_to_the_same_bytes(self) -> None:
        self.call(f"{self.PICTURE} -o unbroken.png")
        for how, status in (signal.SIGINT, 130), (signal.SIGKILL, -9):
            with self.subTest(how.name):
                self.write("s.png", "older")
                self.assertEqual(self.interrupt(self.PICTURE, "s.png.state", how), status)
                self.assertEqual(self.read("s.png"), b"older")
                self.write("s.png.state", self.read("s.png.state")[:-5])  # As if killed while writing.
                self.assertRegex(self.says(f"{self.PICTURE} +WT2 --continue"), r"Continuing from s\.png\.state")
                self.assertEqual(self.read("s.png"), self.read("unbroken.png"))
                self.assertEqual(self.files("*.state"), [])

    def test_a_state_that_does_not_fit_is_refused(self) -> None:
        self.interrupt(self.PICTURE, "s.png.state", signal.SIGINT)
        state = self.read("s.png.state")
        self.refuses(f"{self.PICTURE} +C +Q3", "options")
        self.write("floor.inc", FLOOR.replace("-1", "-2"))
        self.refuses(f"{self.PICTURE} +C", "floor.inc' has changed")
        self.write("floor.inc", FLOOR)
        for damaged, reason in [(state.replace(b"format 1", b"format 9"), "format version"), (b"junk", "not a state"),
                                (state[:900] + bytes([state[900] ^ 1]) + state[901:], "damaged")]:
            self.write("s.png.state", damaged)
            self.refuses(f"{self.PICTURE} +C", reason)

    def test_the_time_limit_stops_a_render(self) -> None:
        self.refuses("sdlrender s.pov +W4000 +H3000 +A0 +R9 --time-limit 0.5", "time limit")
        self.assertEqual(self.files("*.png"), [])

    def test_the_time_limit_stops_a_pixel_that_would_take_days(self) -> None:
        ball = "light_source { <3, 4, -5> 1 } sphere { 3 * z, 2 pigment { rgb 1 } %s }"
        air = "light_source { <3, 4, -5> 1 } plane { z, 9 hollow } media { scattering { 1, 0.1 } %s }"
        many = "intervals 1000000 samples 1000000"
        for scene in [
            ball % "" + "camera { aperture 1 blur_samples 2000000000, 2000000000 }",
            ball % "finish { subsurface { translucency 9 } }" + "global_settings { subsurface { samples 1e6, 1 } }"
            "camera { aperture 0.1 blur_samples 1e6, 1e6 }",
            air % f"method 2 {many}",
            air % f"method 3 {many}",
            air % f"method 3 {many} density {{ granite }}",
        ]:
            with self.subTest(scene):
                self.write("s.pov", HEAD + scene)
                self.refuses("sdlrender s.pov +W2 +H2 --time-limit 0.2", "time limit")

    def resume_at_frame_three(self, output: str) -> None:
        """The scene fails at frame 3 until a file exists."""
        self.write("s.pov", BALL + SHOW_CLOCK + '#if (frame_number = 3 & !file_exists("go")) #error "stop" #end')
        command = "sdlrender s.pov +W40 +H30 --frames 4 -o"
        self.refuses(f"{command} broken{output}", "stop")
        self.write("go", "")
        self.assertEqual(re.findall(r"\[(\d)", self.says(f"{command} broken{output} +C")), ["3", "4"])
        self.call(f"{command} whole{output}")
        self.assertEqual([self.read(name) for name in self.files("broken*")],
                         [self.read(name) for name in self.files("whole*")])

    def test_an_animation_skips_its_finished_frames(self) -> None:
        self.resume_at_frame_three(".png")

    @needs_ffmpeg
    def test_a_film_resumes_to_the_same_bytes(self) -> None:
        self.resume_at_frame_three(".mp4")


@unittest.skipUnless(shutil.which("mpirun") and (Path(SDLRENDER).parent / "modules/sdlrender_mpi.so").exists(),
                     "needs MPI")
class Ranks(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        # Shared memory only, so that nothing leaves this machine.
        self.mpirun = "mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader -n 3"
        # From Open MPI 5 on, mpirun refuses to listen on loopback alone.
        if b") 4." in subprocess.check_output(["mpirun", "--version"]):
            self.mpirun += " --mca oob_tcp_if_include lo"
        else:
            self.mpirun += " --output :raw"
        self.write("s.pov", SLOW + '#warning "said once"')
        self.write("floor.inc", FLOOR)

    def test_shared_tiles_give_the_same_bytes(self) -> None:
        command = "sdlrender s.pov +W200 +H150 +A0.1 --frames 2 -o"
        self.call(f"{command} one.png")
        self.assertEqual(self.says(f"{self.mpirun} {command} three.png").count("warning: "), 2)
        for frame in "12":
            self.assertEqual(self.read(f"three{frame}.png"), self.read(f"one{frame}.png"))

    def test_shared_frames_give_the_same_bytes_in_order(self) -> None:
        command = "sdlrender s.pov +W64 +H48 --frames 12 -o -"
        self.assertEqual(self.call(f"{self.mpirun} {command}").stdout, self.call(command).stdout)

    def test_an_error_on_any_rank_ends_them_all(self) -> None:
        self.write("s.pov", BALL + '#if (frame_number = 2) #error "bad frame" #end')
        for frames in 2, 12:
            self.refuses(f"{self.mpirun} sdlrender s.pov +W64 +H48 --frames {frames}", "bad frame")


if __name__ == "__main__":
    unittest.main()
