"""Animation, films, resuming and MPI."""

import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BALL, FEEDBACK, HEAD, SDLRENDER, ProgramTest

SHOW_CLOCK = HEAD + '#debug concat("[", str(frame_number, 0, 0), " ", str(clock, 0, 2), "]")\n'

SLOW = (BALL + '#include "floor.inc"\n'
        "light_source { <-5, 9, 0> rgb 0.5 area_light 4 * x, 4 * z, 6, 6 jitter }\n")
FLOOR = "plane { y, -1 pigment { granite } }"

# Each frame takes a count from the one before. The scene waits, so that ranks which ran it at once would clash.
COUNTER = HEAD + """#declare X = 0;
#if (frame_number > 1) #fopen F "x.txt" read #read (F, X) #fclose F #end
#for (I, 1, 20000) #end
#fopen F "x.txt" write #write (F, X + 1) #fclose F
#fopen F "all.txt" append #write (F, X, ",") #fclose F
background { rgb X / 12 }
"""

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

    @needs_ffmpeg
    def test_a_film_is_tone_mapped(self) -> None:
        self.write("s.pov", HEAD + "background { rgb 3 }")
        self.call("sdlrender s.pov +W4 +H4 --frames 2 --tonemap -o s.gif")
        self.assertAlmostEqual(self.picture("s.gif").convert("L").getpixel((0, 0)), 244, delta=2)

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

    def test_a_state_follows_its_folder_and_its_library(self) -> None:
        self.write("s.pov", SLOW + '#include "extra.inc"')
        self.write("lib/extra.inc", "// A library that moves on its own.")
        self.call(f"{self.PICTURE} -L lib -o unbroken.png")
        self.interrupt(f"{self.PICTURE} -L lib", "s.png.state", signal.SIGINT)
        self.folder = shutil.copytree(self.folder, self.folder.with_name("copy"))
        self.write("floor.inc", FLOOR + " ")
        self.refuses(f"{self.PICTURE} -L lib +C", "copy/floor.inc' has changed")
        self.write("floor.inc", FLOOR)
        shutil.rmtree(self.folder.with_name("work"))
        (self.folder / "lib").rename(self.folder / "../library")
        self.write("other/extra.inc", "// Another.")
        self.refuses(f"{self.PICTURE} -L other +C", "extra.inc' has changed")
        self.assertIn("Continuing", self.says(f"{self.PICTURE} -L ../library +C"))
        self.assertEqual(self.read("s.png"), self.read("unbroken.png"))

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

    def test_without_a_state_a_frame_that_has_a_file_is_finished(self) -> None:
        self.write("s.pov", SHOW_CLOCK)
        for name, contents in ("s1.png", "kept"), ("s2.png", ""), ("s3.png", "kept"), ("s.png", "a still"):
            self.write(name, contents)
        self.assertEqual(re.findall(r"\[(\d)", self.says("povray s.pov +W4 +H4 +KFF4 +C")), ["2", "4"])
        self.assertEqual([self.read(f"s{frame}.png") == b"kept" for frame in "1234"], [True, False, True, False])
        self.assertNotIn("Wrote", self.says("povray s.pov +W4 +H4 +KFF4 +C"))
        self.call("povray s.pov +W4 +H4 +C")
        self.assertEqual(self.picture("s.png").size, (4, 4))

    def test_frames_that_pass_state_resume_as_they_would_have_gone_on(self) -> None:
        self.write("s.pov", COUNTER + '#if (frame_number = 3 & !file_exists("go")) #error "stop" #end')
        command = "sdlrender s.pov +W4 +H4 --frames 4 -o"
        self.refuses(f"{command} saved.png", "stop")
        self.write("go", "")
        self.call(f"{command} saved.png +C")
        self.call(f"{command} found.png +EF2")
        self.call(f"{command} whole.png")
        self.call(f"{command} found.png +C")
        for name in "saved", "found":
            self.assertEqual([*map(self.read, self.files(f"{name}*"))], [*map(self.read, self.files("whole*"))])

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

    def test_passes_are_those_of_one_process(self) -> None:
        self.write("s.pov", BALL)
        for frames in 1, 8:
            for name, launcher in ("one", ""), ("many", self.mpirun):
                self.call(f"{launcher} sdlrender s.pov +W64 +H48 --frames {frames} --pass depth -o {name}{frames}.png")
            passes = [[self.read(file) for file in self.files(f"{name}{frames}*.depth.exr")]
                      for name in ("one", "many")]
            self.assertEqual(len(passes[0]), frames)
            self.assertEqual(passes[1], passes[0])

    def test_an_error_on_any_rank_ends_them_all(self) -> None:
        self.write("s.pov", BALL + '#if (frame_number = 2) #error "bad frame" #end')
        for frames in 2, 12:
            self.refuses(f"{self.mpirun} sdlrender s.pov +W64 +H48 --frames {frames}", "bad frame")

    def same_frames_as_one_process(self, scene: str, frames: int) -> None:
        results = []
        for launcher in "", self.mpirun:
            for name in self.files("*.txt") + self.files("*.png"):
                (self.folder / name).unlink()
            self.write("s.pov", scene)
            self.call(f"{launcher} sdlrender s.pov +W200 +H150 +A0 --frames {frames}")
            results.append({name: self.read(name) for name in self.files()})
        self.assertEqual(results[1], results[0])

    def test_frames_that_pass_state_through_a_file(self) -> None:
        for frames in 3, 8:
            self.same_frames_as_one_process(COUNTER, frames)

    def test_state_that_begins_in_a_later_frame(self) -> None:
        self.same_frames_as_one_process(HEAD + """
            #if (frame_number = 4) #for (I, 1, 500000) #end #fopen F "x.txt" write #fclose F #end
            background { rgb file_exists("x.txt") }""", 8)

    def test_frames_that_read_earlier_frames(self) -> None:
        self.same_frames_as_one_process(FEEDBACK, 8)

    def test_a_rank_spares_what_another_reads(self) -> None:
        self.write("s.pov", BALL + '#if (frame_number > 1) #include "floor.inc" #end')
        self.refuses(f"{self.mpirun} sdlrender s.pov +W64 +H48 --frames 8 +GAfloor.inc", "would replace")
        self.assertEqual(self.read("floor.inc"), FLOOR.encode())

    def test_ranks_go_on_from_saved_passes(self) -> None:
        command = "sdlrender s.pov +W96 +H64 --integrator path --samples 512"
        self.call(f"{command} -o whole.png")
        self.call(f"{command} --time-limit 0.2 --threads 1")
        self.assertIn("Continuing", self.says(f"{self.mpirun} {command} --continue"))
        self.assertEqual(self.read("s.png"), self.read("whole.png"))

    def test_a_call_from_a_ranks_script_renders_alone(self) -> None:
        for rank in range(3):
            self.write(f"r{rank}.pov", HEAD + f"background {{ rgb {rank % 2} }}")
        self.write("script/sdlrender", f"#!/bin/sh\n'{SDLRENDER}' r$OMPI_COMM_WORLD_RANK.pov +W64 +H64\ntrue\n")
        (self.folder / "script/sdlrender").chmod(0o755)
        for command, ranks in [(["sh", "-c", "exec povray r$OMPI_COMM_WORLD_RANK.pov +W64 +H64"], [0, 1, 2]),
                               (["sh", "-c", "[ $OMPI_COMM_WORLD_RANK != 1 ] || sdlrender r1.pov +W64 +H64"], [1]),
                               (["script/sdlrender"], [0, 1, 2])]:
            with self.subTest(command):
                self.call(self.mpirun, *command)
                self.assertEqual(self.files("*.png"), [f"r{rank}.png" for rank in ranks])
                for rank in ranks:
                    self.assertEqual(self.picture(f"r{rank}.png").convert("L").getcolors(), [(4096, rank % 2 * 255)])
                    (self.folder / f"r{rank}.png").unlink()

    def test_ranks_that_disagree_are_refused(self) -> None:
        for rank in range(3):
            self.write(f"{rank}/s.pov", SLOW + " " * rank)
            self.write(f"{rank}/t.pov", SLOW)
            self.write(f"{rank}/floor.inc", FLOOR + " " * rank)
        for script, reason in [("cd $R; sdlrender --mpi s.pov", "another scene"),
                               ("sdlrender --mpi s.pov +Q$R", "other options"),
                               ("cd $R; sdlrender --mpi t.pov", "reads other files"),
                               ("cd $R; sdlrender --mpi t.pov --frames 60 -o t.mp4", "reads other files")]:
            if ".mp4" in script and not shutil.which("ffmpeg"):
                continue
            with self.subTest(script):
                said = self.says(f"{self.mpirun} sh -c", f"R=$OMPI_COMM_WORLD_RANK; {script} +W64 +H48", status=1)
                self.assertIn(reason, said)
                self.assertEqual(self.files("**/*.png"), [])


if __name__ == "__main__":
    unittest.main()
