"""No run writes over a file that it reads, and none loses what it writes in silence."""

import os
import random
import resource
import shutil
import signal
import subprocess
import unittest

from PIL import Image

from harness import BALL, FEEDBACK, GREY, HEAD, ProgramTest

SIZE = "+W8 +H6"
MAPPED = HEAD + "plane { z, 1 pigment { image_map { png %s } } finish { emission 1 } }\n"


class Inputs(ProgramTest):
    def refuses_to_replace(self, options: str, output: str, read_as: str) -> None:
        before = {name: (self.read(name), (self.folder / name).stat().st_mtime_ns) for name in self.files("*.*")}
        self.assertRegex(self.says(f"sdlrender {SIZE} {options}", status=1),
                         rf"'{output}' would replace '\S*{read_as}'")
        after = {name: (self.read(name), (self.folder / name).stat().st_mtime_ns) for name in self.files("*.*")}
        self.assertEqual(after, before)

    def texture(self, name: str) -> None:
        Image.new("RGB", (4, 4), "orange").save(self.folder / name, "PNG")

    def test_a_picture_spares_a_texture_by_any_name(self) -> None:
        self.texture("s.png")
        (self.folder / "soft.png").symlink_to("s.png")
        os.link(self.folder / "s.png", self.folder / "hard.png")
        for written, found in [("s.png", "s.png"), ("s", "s.png"), ("../work/s.png", "s.png"), ("S.PNG", "s.png"),
                               ("soft.png", "soft.png"), ("hard.png", "hard.png")]:
            with self.subTest(written):
                self.write("s.pov", MAPPED % f'"{written}"')
                self.refuses_to_replace("s.pov", "s.png", found)
        self.write("s.pov", MAPPED % '"s.png"')
        self.refuses_to_replace("s.pov -o soft.png", "soft.png", "s.png")
        self.call(f"sdlrender s.pov {SIZE} -o other.png")

    def test_asking_whether_the_picture_exists_is_not_reading_it(self) -> None:
        self.write("s.pov", GREY + '#declare Again = file_exists("s.png");')
        for _ in range(2):
            self.call(f"sdlrender s.pov {SIZE}")

    def test_logs_and_ini_files_spare_every_kind_of_input(self) -> None:
        self.texture("map.png")
        self.write("a.ini", "+Is.pov")
        self.write("first.inc", "// first")
        self.write("part.inc", "// part")
        self.write("data.txt", "1, 2")
        self.write("cloud.df3", b"\0\1\0\1\0\1\5")
        self.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("m.mtl", "newmtl a\nKd 1 0 0\n")
        font = subprocess.check_output(["fc-match", "--format=%{file}", "DejaVu Sans"], text=True)
        shutil.copy(font, self.folder / "face.ttf")
        self.write("s.pov", MAPPED % '"map.png"' + """#debug "early\\n" #include "part"
            #fopen F "data.txt" read #read (F, A) mesh { file "m.obj" } text { ttf "face" "a" 1, 0 }
            box { 0, 1 pigment { density_file df3 "cloud" } }""")
        for name in self.files():
            for switch in "+GA", "+GP +GD", "+GI":
                with self.subTest(switch + name):
                    self.refuses_to_replace(f"a.ini +HIfirst {switch}{name}", name, name)

    def test_a_log_spares_the_scene_on_standard_input(self) -> None:
        self.write("s.pov", GREY)
        with open(self.folder / "s.pov") as scene:
            self.refuses("sdlrender - +GAs.pov", "would replace", stdin=scene)
        self.assertEqual(self.read("s.pov"), GREY.encode())

    def test_what_only_a_later_frame_reads_is_spared(self) -> None:
        self.write("s.pov", GREY + '#debug "frame\\n" #if (frame_number = 3) #include Late #end')
        for name, option in ("late.inc", "+GAlate.inc"), ("late.inc", "+GIlate.inc"), ("s1.png.state", ""):
            with self.subTest(option):
                self.write(name, "// late")
                self.refuses(f'sdlrender s.pov {SIZE} --frames 3 --declare Late="{name}" {option}', "would replace")
                self.assertEqual(self.read(name), b"// late")

    def test_a_frame_that_is_still_to_come_is_spared_at_once(self) -> None:
        self.texture("s3.png")
        self.write("s.pov", MAPPED % '"s3.png"')
        self.refuses_to_replace("s.pov --frames 4", "s3.png", "s3.png")

    @unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")
    def test_a_film_spares_a_texture(self) -> None:
        self.texture("s.gif")
        self.write("s.pov", MAPPED % '"s.gif"')
        self.refuses_to_replace("s.pov --frames 2 -o s.gif", "s.gif", "s.gif")

    def test_an_animation_may_read_its_earlier_frames(self) -> None:
        self.write("s.pov", FEEDBACK)
        for _ in range(2):
            self.call(f"sdlrender s.pov {SIZE} --frames 3")
            shades = [self.picture(f"s{frame}.png").getpixel((0, 0))[0] for frame in (1, 2, 3)]
            self.assertEqual(shades, sorted(set(shades)))

    def test_a_watched_scene_is_spared(self) -> None:
        self.write("s.pov", '#include "part.inc"')
        self.write("part.inc", GREY)
        self.refuses_to_replace("s.pov --watch +GAs.pov", "s.pov", "s.pov")
        with subprocess.Popen("sdlrender s.pov --watch +GApart.inc".split(), cwd=self.folder, env=self.environment,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
            assert server.stderr
            error = next(line for line in server.stderr if "error" in line)
            server.send_signal(signal.SIGINT)
        self.assertIn("would replace", error)
        self.assertEqual(self.read("part.inc"), GREY.encode())

    def test_other_logs_and_ini_files_are_replaced(self) -> None:
        self.write("s.pov", GREY + '#debug "new\\n" #if (Fails) #error "no" #end')
        for fails in 0, 1:
            self.write("log.txt", "old\n" * 50000)
            self.write("again.ini", "old")
            self.call(f"sdlrender s.pov {SIZE} --frames 2 Declare=Fails={fails} +GDlog.txt +GIagain.ini", status=fails)
            self.assertEqual(self.read("log.txt"), b"new\n" * (2 - fails))
            self.assertEqual(b"Width=8" in self.read("again.ini"), not fails)


class Outputs(ProgramTest):
    def test_a_replaced_file_keeps_its_permissions(self) -> None:
        self.write("s.pov", GREY)
        for name in ["s.png", "s.mp4"] if shutil.which("ffmpeg") else ["s.png"]:
            for mode in 0o600, 0o664:
                self.write(name, "old")
                (self.folder / name).chmod(mode)
                self.call(f"sdlrender s.pov {SIZE} -o {name}")
                self.assertNotEqual(self.read(name), b"old")
                self.assertEqual((self.folder / name).stat().st_mode & 0o777, mode)

    def test_a_log_that_cannot_be_written_is_an_error(self) -> None:
        self.write("s.pov", GREY)
        self.refuses(f"sdlrender s.pov {SIZE} +GA/dev/full", "cannot write '/dev/full'")
        self.assertEqual(self.picture("s.png").size, (8, 6))

    def test_a_write_that_fails_is_an_error_however_the_file_is_closed(self) -> None:
        for ending in "#fclose F", "", "#undef F", '#fopen F "other.txt" write':
            with self.subTest(ending):
                self.write("s.pov", f'#fopen F "data.txt" write #write (F, "text") {ending}')
                said = self.says("sdlrender s.pov --check", status=1,
                                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
                self.assertRegex(said, r"s\.pov:1:\d+: error: cannot write '.*data\.txt'")

    def on_small_disk(self, kibibytes: int, command: str) -> str:
        """Runs the command with a small disk of its own at `disk`, and copies what it leaves there to `kept`."""
        mount = f"mount -t tmpfs -o size={kibibytes}k tmpfs disk"
        (self.folder / "disk").mkdir(exist_ok=True)
        if subprocess.run(["sh", "-c", f"unshare -rm {mount}"], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("needs to mount a file system")
        return self.says("unshare -rm sh -c", f"{mount} && {command} && cp -r disk kept")

    def test_the_state_gives_way_to_the_picture(self) -> None:
        self.write("s.pov", BALL)
        said = self.on_small_disk(1000, "printf 'sdlrender state, format 1\\n' | cat - /dev/zero >disk/s.bmp.state;"
                                        "sdlrender s.pov +W400 +H300 -o disk/s.bmp")
        self.assertIn("No space left", said)
        self.assertEqual(self.files("kept/*"), ["kept/s.bmp"])

    @unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")
    def test_the_state_gives_way_to_a_film(self) -> None:
        Image.frombytes("RGB", (128, 128), random.Random(1).randbytes(3 * 128 * 128)).save(self.folder / "noise.png")
        self.write("s.pov", MAPPED % '"noise.png"' + "camera { translate clock * x }")
        said = self.on_small_disk(1500, "sdlrender s.pov +W128 +H128 --frames 40 -o disk/s.gif")
        self.assertIn("deleted to make room", said)
        self.assertEqual(self.files("kept/*"), ["kept/s.gif"])

    def test_an_unknown_extension_is_an_error_that_lists_the_formats(self) -> None:
        self.write("s.pov", GREY)
        self.assertRegex(self.says("sdlrender s.pov -o q.xyz", status=1), r"'\.xyz' is not.* \.png .* \.exr.* \.mp4")
        self.assertEqual(self.files(), ["s.pov"])

    def test_pgm_is_grey(self) -> None:
        self.write("s.pov", GREY)
        self.call("sdlrender s.pov +W2 +H1 -o s.pgm")
        self.assertEqual(self.read("s.pgm"), b"P5\n2 1\n255\n" + bytes([188] * 2))

    @unittest.skipUnless(shutil.which("ffmpeg"), "needs ffmpeg")
    def test_alpha_is_kept_or_earns_a_warning(self) -> None:
        self.write("s.pov", BALL)
        command = "sdlrender s.pov +W41 +H31 +UA --frames 2 -o"
        for film, decoder in ("s.mov", ""), ("s.mkv", ""), ("s.gif", ""), ("s.webm", "-codec:v libvpx-vp9"):
            with self.subTest(film):
                self.assertNotIn("warning", self.says(f"{command} {film}"))
                self.call(f"ffmpeg -y {decoder} -i {film} -frames:v 1 -pix_fmt rgba first.png")
                alpha = self.picture("first.png").getchannel("A")
                self.assertEqual((alpha.getpixel((0, 0)), alpha.getpixel((20, 15))), (0, 255))
        for name in "s.mp4", "s.jpg":
            self.assertIn("has no alpha", self.says(f"{command} {name}"))


class DataFiles(ProgramTest):
    def test_a_sign_needs_its_number(self) -> None:
        self.write("data.txt", "1,20-,1200")
        self.write("s.pov", '#fopen F "data.txt" read #read (F, A, B, C)')
        self.refuses("sdlrender s.pov --check", "data.txt:1:6: error: expected a number")


if __name__ == "__main__":
    unittest.main()
