"""The command line and INI files."""

import re
import unittest

from harness import BALL, GREY, HEAD, ROOT, ProgramTest

SHOW_SIZE = HEAD + '#debug concat("size ", str(image_width, 0, 0), "x", str(image_height, 0, 0), "\\n")\n'


class CommandLine(ProgramTest):
    def test_the_picture_lands_beside_the_scene(self) -> None:
        self.write("scenes/ball.sdl", BALL)
        self.call("sdlrender scenes/ball.sdl")
        self.assertEqual(self.files("scenes/*"), ["scenes/ball.png", "scenes/ball.sdl"])
        self.assertEqual(self.picture("scenes/ball.png").size, (800, 600))

    def test_long_options_and_switches_mean_the_same(self) -> None:
        self.write("lib/shade.inc", "background { rgb Shade }")
        self.write("s.pov", BALL + '#include "shade.inc"')
        self.call("sdlrender --size 40x30 -L lib --declare Shade=0.25 s.pov --threads=3 -o long.png")
        self.call("sdlrender +w40 +H30 +Llib declare=Shade=0.25 +Is +WT1 +oshort")
        self.assertEqual(self.read("long.png"), self.read("short.png"))

    def test_standard_input_and_output(self) -> None:
        result = self.call("sdlrender - --size 2x1 +FP -o -", input=GREY.encode())
        self.assertEqual(result.stdout, b"P6\n2 1\n255\n" + bytes([188] * 6))
        self.assertEqual(self.files(), [])

    def test_output_names(self) -> None:
        self.write("s.pov", GREY)
        (self.folder / "out").mkdir()
        for command, name, kind in [("sdlrender -o a.JPG", "a.JPG", "JPEG"), ("povray +Ob.jpg", "b.jpg.png", "PNG"),
                                    ("sdlrender -o c_0.5", "c_0.5.png", "PNG"),
                                    ("povray +Oout/ +FB", "out/s.bmp", "BMP"), ("povray +Oe.xyz", "e.xyz.png", "PNG"),
                                    ("sdlrender -o out", "out/s.png", "PNG"), ("povray +Od.ppm +FP", "d.ppm", "PPM")]:
            with self.subTest(command):
                self.call(f"{command} s.pov +W4 +H4")
                self.assertEqual(self.picture(name).format, kind)

    def test_check_and_no_output_write_nothing(self) -> None:
        self.write("s.pov", GREY)
        self.call("sdlrender s.pov --check")
        self.call("sdlrender s.pov +W4 +H4 -F")
        self.call("sdlrender s.pov +W4 +H4 -o /dev/null")
        self.assertEqual(self.files(), ["s.pov"])

    def test_a_partial_render_is_part_of_the_whole_on_black(self) -> None:
        self.write("s.pov", BALL + "background { rgb 1 }")
        self.call("sdlrender s.pov +W10 +H10 -o whole.png")
        for switches, box in [("+SC3 +EC5 +SR0.25 +ER0.75", (2, 2, 5, 7)), ("+SC1 +EC1 +SR0.3", (0, 3, 10, 10))]:
            self.call(f"sdlrender s.pov +W10 +H10 {switches}")
            self.assertEqual(self.picture("s.png").getbbox(), box)
            self.assertEqual(self.picture("s.png").crop(box).tobytes(), self.picture("whole.png").crop(box).tobytes())

    def test_a_header_is_read_first(self) -> None:
        self.write("first.inc", "#declare Shade = 1;")
        self.write("s.pov", "background { rgb Shade }")
        self.call("sdlrender s.pov +HIfirst.inc +W1 +H1")
        self.assertEqual(self.picture("s.png").getpixel((0, 0)), (255, 255, 255))

    def test_a_second_scene_gets_a_warning(self) -> None:
        self.write("a.pov", GREY)
        self.write("b.pov", GREY)
        self.write("a.ini", "+Ia.pov")
        self.assertIn("'a.pov' is left out", self.says("sdlrender a.pov b.pov --check"))
        self.assertNotIn("warning", self.says("sdlrender a.ini b.pov --check"))

    def test_an_extension_may_be_in_capitals(self) -> None:
        for name, text in ("A.SDL", "background { rgb 0.5 }"), ("A.Json", '{"background": 0.5}'):
            self.write(name, text)
            self.call(f"sdlrender {name} --size 4x4")
            self.assertEqual(self.picture("A.png").getpixel((0, 0)), (188, 188, 188))

    def test_messages_start_a_line_after_debug_text(self) -> None:
        self.write("s.pov", GREY + '#debug "a" #debug "" #debug "b" #warning "c" #debug "d"')
        lines = self.says("povray s.pov +W4 +H4 -GR").splitlines()
        self.assertEqual((lines[0], lines[-2:]), ("ab", ["d", "POV-Ray finished"]))

    def test_bad_options_are_named(self) -> None:
        self.write("s.pov", GREY)
        for option, reason in [("+Z", "unknown switch '+Z'"), ("+W", "needs a value"), ("+Wwide", "Width needs"),
                               ("+W0", "from 1 to"), ("Widht=4", "did you mean 'Width'"), ("+FQ", "one of the letters"),
                               ("Antialias=maybe", "on or off"), ("+A0,3", "'0,3'"), ("--size 4", "WIDTHxHEIGHT"),
                               ("--colour", "--colour"), ("--samples 0", "--samples"), ("--threads", "--threads"),
                               ("+W100000 +H100000", "too large"), ("+SR9 +ER3", "no pixel"), ("no.ini", "no.ini"),
                               ("--frames 0", "--frames needs"), ("--threads 0", "--threads needs"),
                               ("Declare=A", "NAME=VALUE"), ("+KFF3 +SF5", "none of the frames"), ("no.pov", "no.pov")]:
            with self.subTest(option):
                self.refuses(f"sdlrender s.pov {option}", reason)
        self.refuses("sdlrender", "no scene")

    def test_messages_go_where_they_are_sent(self) -> None:
        self.write("s.pov", HEAD + '#debug "one\\n"\n#warning "two"')
        self.assertEqual(self.says("sdlrender s.pov +W1 +H1 --quiet"), "")
        self.assertNotIn("two", self.says("sdlrender s.pov --check +WL0"))
        self.assertNotIn("one", self.says("sdlrender s.pov --check -GDdebug.txt"))
        self.call("sdlrender s.pov --check +GDdebug.txt +GP")
        self.assertEqual(self.read("debug.txt"), b"one\none\n")
        self.assertIn("Peak memory", self.says("sdlrender s.pov +W1 +H1 --stats"))
        self.refuses("sdlrender s.pov --strict", "two")


class EveryOption(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.long_options = set(re.findall(r"--[a-z][a-z-]+", self.call("sdlrender --help").stdout.decode()))
        self.assertIn("--size", self.long_options)

    def completes(self, previous: str, word: str = "") -> set[str]:
        script = 'source "$0"; _sdlrender sdlrender "$1" "$2"; echo "${COMPREPLY[@]}"'
        result = self.call("bash -c", script, str(ROOT / "packaging/completion.bash"), word, previous)
        return set(result.stdout.decode().split())

    def test_the_manuals_name_every_long_option(self) -> None:
        for manual in "packaging/sdlrender.1", "docs/command-line.md":
            named = set(re.findall(r"--[a-z][a-z-]+", (ROOT / manual).read_text().replace("\\-", "-")))
            self.assertEqual(self.long_options - named, set(), manual)

    def test_the_manual_names_every_key_that_does_something(self) -> None:
        rows = re.findall(r'IniKey\{"(\w+)"(.*)', (ROOT / "app/options/table.cpp").read_text())
        keys = {key for key, rest in rows if not re.search(r" (ignore|unsupported|refuse_command),", rest)}
        self.assertIn("Width", keys)
        named = {word for page in ROOT.glob("docs/*.md") for word in re.findall(r"`(\w+)", page.read_text())}
        self.assertEqual(keys - named, set())

    def test_the_shell_completes_options_and_their_values(self) -> None:
        self.write("lib/a.inc", "")
        self.write("s.pov", "")
        self.write("s.png", "")
        self.assertEqual(self.completes("sdlrender", "--"), self.long_options)
        for previous, offered in [("--integrator", "path classic"), ("--tonemap", "aces neutral reinhard clip"),
                                  ("--port", ""),
                                  ("-L", "lib"), ("--library", "lib"), ("-o", "lib s.pov s.png"),
                                  ("--watch", "lib s.pov"), ("-A", "lib s.pov"), ("sdlrender", "lib s.pov")]:
            self.assertEqual(self.completes(previous), set(offered.split()), previous)


class IniFiles(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.pov", SHOW_SIZE)
        self.write("my scenes/it's here.pov", SHOW_SIZE)

    def test_spellings(self) -> None:
        for text in [b"Input_File_Name=s.pov\nWidth=12\nHeight=7\n",
                     b"\xef\xbb\xbf; caf\xe9\r\ninput_file_name = s \r\n\tWIDTH = 12 ; wide\r\n\r\nheight=7.9\r\n\x1a",
                     b"+Is.pov +W12 -D Height=7\r",
                     b"Input_File_Name=s.pov  # the scene\nWidth=12\t# +W3\nHeight=7 #",
                     b"Width=12 Height = 7 Input_File_Name=my scenes/it's here.pov ; unquoted",
                     b'+I"my scenes/it\'s here.pov" +W12 +H"7"',
                     b"Input_File_Name='s.pov'\nWidth=1\nWidth=12\n# a comment\n+H7\nInitial_Clock = -1"]:
            with self.subTest(text):
                self.write("a.ini", text)
                self.assertIn("size 12x7", self.says("sdlrender a.ini --check"))

    def test_paths_with_spaces_need_no_quotes_but_may_have_them(self) -> None:
        self.call("povray +W2 +H2", "+Imy scenes/it's here.pov", "+Oone two.png")
        self.call("povray +W2 +H2", '+I"my scenes/it\'s here.pov"', 'Output_File_Name="three four.png"')
        self.assertEqual(self.files("*.png"), ["one two.png", "three four.png"])

    def test_sections_nesting_and_order(self) -> None:
        self.write("sizes.ini", "Height=7\n[Small, no AA]\nWidth=12\n[Large]\nWidth=99\n")
        self.write("outer.ini", "sizes.ini[Large]\n+Is.pov")
        self.assertIn("size 12x7", self.says("sdlrender s.pov --check", "sizes.ini[small, no aa]"))
        self.assertIn("size 800x7", self.says("sdlrender s.pov --check sizes"))
        self.assertIn("size 99x3", self.says("sdlrender +W5 outer.ini +H3 --check"))
        self.refuses("sdlrender s.pov sizes[Huge]", "no section [Huge]")

    def test_errors_have_a_place(self) -> None:
        self.write("a.ini", "Width=4\n+H4 Qualty=3\n")
        self.refuses("sdlrender s.pov a.ini", "a.ini:2:5: error: ")
        self.write("loop.ini", "loop.ini\nloop.ini\n")
        self.refuses("sdlrender s.pov loop.ini", "include itself")

    def test_shell_commands_are_refused(self) -> None:
        self.write("a.ini", "Post_Scene_Command=touch -a ran; touch ran\nPost_Scene_Return=F")
        self.assertIn("Post_Scene_Command is refused", self.says("povray s.pov a.ini +W1 +H1"))
        self.assertEqual(self.files("ran"), [])

    def test_a_created_ini_repeats_the_render(self) -> None:
        self.write("a ball.pov", BALL)
        self.call("sdlrender --size 20x10 +A0.1 -J +K0.5 +GIagain.ini", "a ball.pov")
        self.call("sdlrender again +Oagain.png")
        self.assertEqual(self.read("again.png"), self.read("a ball.png"))

    def test_only_povray_reads_povray_ini(self) -> None:
        self.write("povray.ini", "Width=12")
        self.assertIn("size 12x600", self.says("povray s.pov --check"))
        self.assertIn("size 800x600", self.says("sdlrender s.pov --check"))


if __name__ == "__main__":
    unittest.main()
