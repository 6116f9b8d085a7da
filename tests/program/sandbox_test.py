"""What a scene from a stranger can and cannot do under --sandbox."""

import json
import struct
import unittest

from harness import GREY, ProgramTest

RENDER = "sdlrender --size 8x6 upload/scene.pov"
SANDBOX = RENDER + " --sandbox"
TRIANGLE = "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3\n"


class Sandbox(ProgramTest):
    """The upload is a folder in the working directory; everything else there is private."""

    def link(self, name: str, target: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).symlink_to(self.folder / target)

    def test_reads_under_the_scene_and_library_folders(self) -> None:
        self.write("upload/parts/a.inc", '#include "../b.inc"')
        self.write("upload/b.inc", '#include "c.inc"')
        self.write("library/c.inc", '#include "colors.inc" #debug "all read"')
        self.link("upload/alias.inc", "upload/parts/a.inc")
        self.write("upload/scene.pov", '#include "parts/a.inc" #include "alias.inc"')
        self.assertEqual(self.says(SANDBOX + " -L library").count("all read"), 2)
        self.assertEqual(self.files("upload/scene*"), ["upload/scene.png", "upload/scene.pov"])

    def test_loads_no_library_from_the_working_directory(self) -> None:
        for name in "libc.so.6", "libtbb.so.12", "libOpenEXR-3_1.so.30", "sdlrender_exr.so":
            self.write(name, "not a library")
        self.write("upload/scene.pov", GREY)
        self.call(SANDBOX + " -o grey.exr")
        self.assertEqual(self.files("*.exr"), ["grey.exr"])

    def test_no_name_or_link_leads_out(self) -> None:
        self.write("private.inc", '#debug "secret"')
        self.write("upload_2/private.inc", '#debug "secret"')
        self.link("upload/link.inc", "private.inc")
        self.link("upload/door", "upload_2")
        for name in ("private.inc", "../private.inc", "..\\PRIVATE.inc", self.folder / "private.inc", "link.inc",
                     "door/private.inc", "door/../private.inc", "../upload_2/private.inc"):
            with self.subTest(name):
                self.write("upload/scene.pov", f'#if (file_exists("{name}")) #debug "secret" #end\n#include "{name}"')
                self.assertEqual(self.says(RENDER + " +WL0").count("secret"), 2)
                message = self.says(SANDBOX, status=1)
                self.assertRegex(message, "(?s)scene.pov:2:.*cannot find.*sandbox")
                self.assertNotIn("secret", message)

    def test_every_kind_of_file_is_confined(self) -> None:
        self.write("private.pgm", "P2 2 2 1 0 1 1 0\n")
        self.write("private.df3", struct.pack(">3HB", 1, 1, 1, 9))
        self.write("private.obj", TRIANGLE)
        self.write("private.txt", "1")
        for scene in ('height_field { "private.pgm" }', 'box { 1, 2 pigment { image_map { "private.pgm" } } }',
                      'box { 1, 2 pigment { density_file df3 "private.df3" } }', 'mesh { file "private.obj" }',
                      '#fopen F "private.txt" read'):
            with self.subTest(scene):
                self.write("upload/scene.pov", scene)
                self.call(RENDER)
                self.refuses(SANDBOX, "cannot find the file 'private.")
        self.write("upload/scene.pov", 'text { ttf "private.txt" "a" 1, 0 }')
        self.refuses(RENDER, "is not a TrueType")
        self.assertIn("cannot find the font", self.says(SANDBOX))

    def test_files_named_inside_mesh_files_are_confined(self) -> None:
        self.write("private.mtl", "newmtl a\nKd 1 0 0\n")
        self.write("private.pgm", "P2 1 1 1 0\n")
        self.write("upload/own.mtl", "newmtl b\nmap_Kd ../private.pgm\n")
        self.write("upload/a.obj", "mtllib ../private.mtl own.mtl\n" + TRIANGLE)
        self.write("upload/scene.pov", 'mesh { file "a.obj" }')
        self.call(RENDER + " --strict")
        self.refuses(SANDBOX + " --strict", "cannot find its materials")
        self.write("upload/a.obj", "mtllib own.mtl\nusemtl b\n" + TRIANGLE)
        self.refuses(SANDBOX + " --strict", "cannot find its image")

        self.write("private.bin", struct.pack("<9f", 0, 0, 1, 1, 0, 1, 0, 1, 1))
        self.write("upload/a.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": "../private.bin"}]}))
        self.write("upload/scene.pov", 'mesh { file "a.gltf" }')
        self.call(RENDER)
        self.refuses(SANDBOX, "private.bin")

    def test_the_scene_itself_may_not_be_a_link_out(self) -> None:
        self.write("private.txt", "secret")
        self.link("upload/scene.pov", "private.txt")
        self.assertNotIn("secret", self.says(SANDBOX, status=1))

    def test_standard_input_has_no_folder(self) -> None:
        self.write("private.inc", "")
        self.refuses("sdlrender - --check --sandbox", "cannot find", input=b'#include "private.inc"')

    def test_writes_only_the_picture(self) -> None:
        self.write("upload/scene.pov", '#fopen F "upload/new.txt" write')
        self.refuses(SANDBOX, "scene.pov:1:10: error: cannot write")
        self.write("upload/scene.pov", GREY)
        for option in "+GAlog.txt", "+GIsaved.ini", "--continue":
            self.refuses(f"{SANDBOX} {option}", "writes only the picture")
        self.write("private.txt", "kept")
        self.link("upload/scene.png", "private.txt")
        self.link("upload/scene2.png", "private.txt")
        self.refuses(SANDBOX, "does not write through a link")
        self.refuses(SANDBOX + " --frames 3", "does not write through a link")
        self.assertEqual(self.read("private.txt"), b"kept")
        self.assertEqual(self.files("**/*"), ["private.txt", "upload", "upload/scene.png", "upload/scene.pov",
                                              "upload/scene1.png", "upload/scene2.png"])

    def test_an_ini_file_cannot_widen_it(self) -> None:
        self.write("private.pov", GREY)
        self.write("upload/scene.pov", GREY)
        self.write("upload/other.ini", "")
        for line in "+L.", "+Oelsewhere.png", "+WT99", "+Iprivate.pov", "Include_INI=other.ini":
            with self.subTest(line):
                self.write("upload/job.ini", f"+Iscene.pov\n{line}\n")
                self.refuses("sdlrender upload/job.ini --sandbox", "in the sandbox")
        self.write("upload/job.ini", "+Iscene.pov +W5 +H4")
        self.call("sdlrender upload/job.ini --sandbox")
        self.assertEqual(self.picture("upload/scene.png").size, (5, 4))

    def test_time_runs_out_even_where_nothing_watches_the_clock(self) -> None:
        self.write("upload/scene.pov", "height_field { function 9000, 9000 { sum(i, 1, 9e6, sin(i*x + y)) } }")
        self.refuses(SANDBOX + " --time-limit 0.1", "time limit")


if __name__ == "__main__":
    unittest.main()
