"""`--watch` without a browser: its guards, the files that it watches, and what saving writes."""

import json
import os
import re
import unittest
from pathlib import Path
from typing import Any

from harness import HEAD
from watching import BLUE, GREEN, RED, STAGE, WatchTest, place_of

LIGHT = "light_source { <5, 9, -9> rgb 1 }\n"
LIT = HEAD + "camera { location <0, 0, -6> right 4/3*x look_at 0 }\n#default { pigment { rgb 1 } }\n" + LIGHT
ORBIT = json.dumps({"do": "orbit", "x": 0.1, "y": 0})


class Guards(WatchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.sdl", STAGE + "#ifndef (Size) #declare Size = 1; #end sphere { 0, Size }")
        self.watch("a.sdl")
        self.finished()

    def assert_refused(self, **headers: str | None) -> None:
        for path, body in ("/state", None), ("/picture", None), ("/picture.png", None), ("/command", ORBIT):
            self.assertEqual(self.ask(path, body, **headers)[0], 403, (path, headers))
        self.assertFalse(self.state()["scene"]["cameraMoved"])

    def test_it_listens_on_loopback_only(self) -> None:
        own = {os.readlink(link) for link in Path(f"/proc/{self.program.pid}/fd").iterdir() if link.exists()}
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])

    def test_a_foreign_host_is_refused(self) -> None:
        for host in "other.test", f"other.test:{self.port}", f"localhost.other.test:{self.port}", "localhost", "":
            self.assert_refused(Host=host)
            self.assertEqual(self.ask("/", Host=host)[0], 403)
        self.assertEqual(self.ask("/state", Host=f"localhost:{self.port}")[0], 200)

    def test_a_foreign_origin_is_refused(self) -> None:
        for origin in "http://other.test", "null", "http://127.0.0.1", f"http://127.0.0.1:{self.port}.other.test":
            self.assert_refused(Origin=origin)
        self.assertEqual(self.ask("/command", ORBIT, Origin=f"http://127.0.0.1:{self.port}")[0], 200)
        self.assertNotIn("Access-Control-Allow-Origin", self.reply_headers)

    def test_all_but_the_page_needs_the_token_of_this_run(self) -> None:
        earlier = self.token
        self.watch("a.sdl")
        self.finished()
        for token in None, "", earlier, self.token[:-1], self.token + "0":
            self.assert_refused(X_Token=token)
        status, page = self.ask("/", X_Token=None)
        self.assertEqual(status, 200)
        self.assertIn(b"<canvas", page)
        self.assertNotIn(self.token.encode(), page)
        self.assertIn("default-src 'none'", self.reply_headers["Content-Security-Policy"])

    def test_no_file_is_served_by_its_path(self) -> None:
        self.write("main.js", "private")
        self.write("notes.txt", "private")
        for path in "/a.sdl", "/notes.txt", "/../work/notes.txt", "/%2e%2e/work/notes.txt", f"{self.folder}/notes.txt":
            self.assertEqual(self.ask(path)[0], 404, path)
        self.assertIn(b"import ", self.ask("/main.js")[1])

    def test_bad_commands_change_nothing(self) -> None:
        before = self.state()
        for body in ("", "[", "[" * 4000, '{"do": "dance"}', '{"do": "orbit", "x": "1", "y": 0}',
                     '{"do": "zoom", "y": 1e300}', '{"do": "drag", "vertex": 7, "x": 0, "y": 0, "gesture": 0}',
                     '{"do": "number", "name": "Size=2; #debug Size", "value": 1}', '{"do": "save"}',
                     '{"do": "number", "name": "Size", "value": "1; #debug Size"}'):
            self.assertIn(self.ask("/command", body)[0], (400, 409), body)
        self.assertEqual(self.ask("/command")[0], 404)
        self.assertEqual(self.state(), before)

    def test_a_part_of_a_file_is_sent_as_one(self) -> None:
        self.assertEqual(self.ask("/", Range="bytes=0-8"), (206, b"<!DOCTYPE"))

    def test_overlong_requests_are_refused(self) -> None:
        self.assertEqual(self.ask("/" + "a" * 8000)[0], 404)
        self.assertEqual(self.ask("/command", " " * 5000 + ORBIT)[0], 413)
        self.assertFalse(self.state()["scene"]["cameraMoved"])

    def test_a_body_is_refused_unless_it_is_known_to_be_short(self) -> None:
        self.assertEqual(self.ask("/command", "", Transfer_Encoding="chunked")[0], 411)
        self.assertEqual(self.ask("/command", "", Content_Encoding="gzip")[0], 411)

    def test_a_port_is_never_shared_and_is_free_again_after_an_interruption(self) -> None:
        port = self.port
        self.refuses(f"sdlrender a.sdl --watch --port {port}", f"cannot listen on port {port}: Address already in use")
        self.assertEqual(self.interrupt(), 0)
        self.watch("a.sdl", "--port", str(port))
        self.assertEqual(self.port, port)
        self.assertEqual(self.files(), ["a.sdl"])


class Watching(WatchTest):
    def middle(self) -> Any:
        picture = self.served_picture()
        return picture.getpixel((picture.width // 2, picture.height // 2))

    def test_bad_options_are_refused(self) -> None:
        self.write("a.sdl", STAGE)
        self.refuses("sdlrender --watch missing.sdl", "missing.sdl")
        self.refuses("sdlrender --watch -", "--watch needs a file", input=b"")
        self.refuses("sdlrender a.sdl --watch --port 65536", "--port")
        self.refuses("sdlrender a.sdl --port 8000", "--port needs --watch")
        self.refuses("sdlrender a.sdl --watch --check", "--watch")

    def test_the_finished_picture_is_that_of_a_plain_render(self) -> None:
        self.write("a.sdl", LIT + """
            plane { y, -1 pigment { checker } finish { reflection 0.3 } }
            difference { box { -1, 1 } sphere { 0, 1.3 } rotate 30 }
            light_group { light_source { <-9, 2, -3> rgb x } sphere { 2.5*x, 1 } }
            sphere { 0, 9 hollow pigment { rgbt 1 } interior { media { emission 0.02 * z } } }""")
        self.watch("a.sdl", "+A", "--samples", "4")
        self.finished()
        self.assert_alike(self.served_picture(), self.plain_picture("a.sdl", "+A"))
        self.do("integrator", name="path")
        self.assert_alike(self.served_picture(), self.plain_picture("a.sdl", "+A", "--integrator=path", "--samples=4"))

    def test_the_camera_text_gives_the_same_view(self) -> None:
        things = "box { -1, <1, 0.5, 2> } sphere { <2, 1, 0>, 0.7 }\n"
        for camera in ("location <1, 2, -6> look_at 0", "orthographic location -6*z right 8*x up 6*y",
                       "location <6, 1, 2> sky z right -4/3*x angle 50 look_at 0", "fisheye location -4*z angle 150"):
            self.write("a.sdl", LIT + things + f"camera {{ {camera} }}")
            self.watch("a.sdl")
            self.finished()
            self.do("orbit", x=0.2, y=0.1)
            self.do("pan", x=0.05, y=-0.1)
            self.write("b.sdl", LIT + things + self.do("zoom", y=-0.3)["camera"])
            self.assert_alike(self.served_picture(), self.plain_picture("b.sdl"), odd_samples=12)

    def test_sliders_are_for_number_defaults_only(self) -> None:
        self.write("guarded.inc", "#ifndef (Guard) #declare Guard = 1; #declare Other = 2; #end")
        self.write("a.sdl", STAGE + """#include "guarded.inc"
            #ifndef (Count) #declare Count = 3; #end      #ifndef (Shift) #declare Shift = -0.5; #end
            #ifndef (Tint) #declare Tint = rgb y; #end    #declare Fixed = 1; #ifndef (Fixed) #declare Fixed = 2; #end
            sphere { 0, 1 pigment { rgb (Count = 7 ? z : frame_number = 5 ? y : x) } }""")
        self.watch("a.sdl", "--declare", "Count=7", "+KFF5", "+KF2")
        sliders = self.finished()["scene"]["sliders"]
        self.assertEqual([(slider["name"], slider["value"], slider["whole"]) for slider in sliders],
                         [("Count", 7, True), ("Shift", -0.5, False)])
        self.assertEqual((self.middle(), self.state()["clock"]["to"]), (BLUE, 2))
        self.do("number", name="Count", value=1)
        self.assertEqual(self.middle(), RED)
        self.do("clock", value=2)
        self.assertEqual(self.middle(), GREEN)
        self.write("a.sdl", self.read("a.sdl").replace(b"Count = 3", b"Count = 4"))
        self.until(self.middle, BLUE)

    def test_the_view_outlives_a_save_but_not_a_new_camera(self) -> None:
        self.write("a.sdl", STAGE + "background { rgb x }")
        self.watch("a.sdl")
        self.finished()
        moved = self.do("orbit", x=0.2, y=0.1)["camera"]
        self.write("a.sdl", STAGE + "background { rgb y }")
        self.until(self.middle, GREEN)
        self.assertEqual(self.state()["scene"]["camera"], moved)
        self.write("a.sdl", STAGE + "background { rgb z } camera { location <1, 2, 3> look_at 0 }")
        self.until(self.middle, BLUE)
        self.assertIn("location <1, 2, 3>", self.state()["scene"]["camera"])

    def test_a_file_that_was_missing_is_noticed(self) -> None:
        self.write("a.sdl", STAGE + '#include "later.inc"')
        self.watch("a.sdl")
        self.assertIn("later.inc", self.finished()["error"][0]["message"])
        self.assertIn("a.sdl:5:", self.messages())
        self.write("later.inc", "sphere { 0, 1 }")
        self.until(lambda: self.state()["picture"])
        self.until(self.middle, RED)

    def test_pictures_and_meshes_are_watched(self) -> None:
        self.write("map.ppm", "P3 1 1 255 0 255 0\n")
        self.write("flat.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
        self.write("a.sdl", STAGE + 'background { rgb x }\n'
                   'mesh { file "flat.obj" pigment { image_map { ppm "map.ppm" } } }')
        self.watch("a.sdl")
        self.finished()
        self.assertEqual(self.middle(), GREEN)
        self.write("map.ppm", "P3 1 1 255 0 0 255\n")
        self.until(self.middle, BLUE)
        self.write("flat.obj", "v 2 -1 0\nv 3 -1 0\nv 2 1 0\nf 1 2 3\n")
        self.until(self.middle, RED)

    def test_an_endless_reading_is_cancelled(self) -> None:
        self.write("a.sdl", '#debug "looping\\n" #while (1) #end')
        self.watch("a.sdl")
        self.until(lambda: "looping" in self.messages())
        self.write("a.sdl", STAGE + "sphere { 0, 1 }")
        self.assertIsNone(self.finished()["error"])
        self.assertEqual(self.middle(), RED)

    def test_a_file_that_the_scene_writes_does_not_read_it_again(self) -> None:
        self.write("a.sdl", STAGE + '#fopen Out "made.inc" write #write (Out, "sphere { 0, 1 }") #fclose Out\n'
                   '#include "made.inc"')
        self.watch("a.sdl")
        self.finished()
        for step in range(1, 9):
            self.do("clock", value=step)
        self.assertEqual(self.state()["revision"], 9)


class Saving(WatchTest):
    def select(self, name: str) -> Any:
        self.watch(name)
        self.assertIsNone(self.finished()["error"])
        return self.do("pick", x=0.5, y=0.5)["selection"]["handles"]

    def check_save(self, scene: str, file: str, vertex: int, axis: int, value: float, old: str, new: str) -> None:
        """The picture follows a move, saving changes one number, and a plain render then gives that picture."""
        before = self.read(file)
        self.assertIn(old.encode(), before)
        self.select(scene)
        unmoved = self.served_picture()
        self.do("place", vertex=vertex, axis=axis, value=value, gesture=1)
        moved = self.served_picture()
        self.assertNotEqual(moved.tobytes(), unmoved.tobytes())
        self.assertEqual(self.read(file), before)
        self.do("undo")
        self.assert_alike(self.served_picture(), unmoved)
        self.do("redo")
        self.do("save")
        self.assertEqual(self.read(file), before.replace(old.encode(), new.encode()))
        self.assert_alike(moved, self.plain_picture(scene), odd_samples=6)

    def test_each_kind_of_shape(self) -> None:
        patch = " ".join(f"<{x}, {y}, 0>," for y in (-2, -1, 1, 2) for x in (-2, -1, 1, 2))
        for shape, vertex, old, new in (
            ("triangle { <-2, -1, 0>, <2.0, -1e0, 0>, <0, 2, 0> rotate 20*y }", 1, "2.0, -1e0", "3.25, -1e0"),
            ("smooth_triangle { <-2, -1, 0>, -z, <2, -1, 0>, x-z, <0, 2, 0>, y-z }", 1, "<2, -1", "<3.25, -1"),
            ("polygon { 5, <-2, -1>, <-2, 1>, <2, 1>, <2, -1>, <-2, -1> }", 0, "<-2, -1>", "<3.25, -1>"),
            (f"bicubic_patch {{ type 1 u_steps 3 v_steps 3 {patch} }}", 15, "<2, 2, 0>", "<3.25, 2, 0>"),
            ("mesh { triangle { <-2, -1, 0>, <2, -1, 0>, <0, 2, 0> } triangle { <2, -1, 0>, <0, 2, 0>, <2, 2, 1> } }",
             1, "<2, -1, 0>", "<3.25, -1, 0>"),
            ("#declare M = mesh2 { vertex_vectors { 3, <-1, -1, 0>, <1, /* x */ -1, 0>, <0, 1, 0> }"
             " face_indices { 1, <0, 1, 2> } } object { M } object { M translate <-3, 2, 1> }",
             1, "<1, /*", "<3.25, /*"),
        ):
            with self.subTest(shape):
                self.write("a.sdl", LIT + shape)
                self.check_save("a.sdl", "a.sdl", vertex, 0, 3.25, old, new)

    def test_json_scenes(self) -> None:
        camera = {"location": [0, 0, -6], "look_at": [0, 0, 0]}
        corners = [[-2, -1, 0], [2, -1, 0], [0, 2, 0]]
        for shape in ({"type": "triangle", "vertex0": corners[0], "vertex1": corners[1], "vertex2": corners[2]},
                      {"type": "mesh", "vertices": corners, "faces": [[0, 1, 2]]},
                      {"type": "mesh", "vertices": sum(corners, []), "faces": [0, 1, 2]}):
            with self.subTest(shape):
                self.write("a.json", json.dumps({"camera": camera, "primitives": [shape]}))
                self.check_save("a.json", "a.json", 2, 0, -1.5, "0, 2, 0", "-1.5, 2, 0")

    def test_a_large_obj_mesh_is_refitted(self) -> None:
        side = 21
        points = [f"v {x / 5 - 2:.2f} {y / 5 - 2:.2f} 0.00" for y in range(side) for x in range(side)]
        faces = [f"f {i} {i + 1} {i + side + 1} {i + side}" for i in range(1, side * (side - 1)) if i % side]
        self.write("grid.obj", "\r\n".join(["# A grid", "vn 0 0 -1", *points, *faces]))
        self.write("a.sdl", LIT + 'mesh { file "grid.obj" }')
        self.check_save("a.sdl", "grid.obj", 220, 2, -3.5, "v 0.00 0.00 0.00", "v 0.00 0.00 -3.5")
        selection = self.state()["scene"]["selection"]
        self.assertEqual((len(selection["handles"]), selection["partial"]), (120, True))

    def test_a_file_keeps_its_other_bytes_its_mode_and_its_link(self) -> None:
        self.write("parts/real.inc", b"\xef\xbb\xbf// caf\xe9\r\ntriangle { <-2, -1, 0>, <2 1 0>, <0, 2, 0> }\r\n"
                   b"// No newline follows.")
        (self.folder / "parts/real.inc").chmod(0o640)
        (self.folder / "link.inc").symlink_to("parts/real.inc")
        self.write("a.sdl", LIT + 'union {\n#include "link.inc"\ntranslate -0.5*y }')
        with open(self.folder / "link.inc", "rb") as old_file:
            self.check_save("a.sdl", "link.inc", 1, 1, -1, "<2 1 0>", "<2 , -1 0>")
            self.assertIn(b"<2 1 0>", old_file.read(), "a reader of the old file saw it change")
        self.assertTrue((self.folder / "link.inc").is_symlink())
        self.assertEqual((self.folder / "parts/real.inc").stat().st_mode & 0o777, 0o640)
        self.assertEqual(self.files("parts/*"), ["parts/real.inc"])

    def test_a_file_that_changed_meanwhile_is_never_overwritten(self) -> None:
        self.write("flat.obj", "v -2 -1 0\nv 2 -1 0\nv 0 2 0\nf 1 2 3\n")
        for shape, file in (("triangle { <-2, -1, 0>, <2, -1, 0>, <0, 2, 0> }", "a.sdl"),
                            ('mesh { file "flat.obj" }', "flat.obj")):
            self.write("a.sdl", STAGE + '#include "other.inc"\n' + shape)
            self.write("other.inc", "")
            self.select("a.sdl")
            self.do("place", vertex=0, axis=0, value=-3, gesture=1)
            self.write("other.inc", "sphere { 3*x, 0.5 }")
            self.until(lambda: self.state()["revision"] > 2)
            self.assertEqual(self.finished()["scene"]["savable"], 1)
            # While the scene has an error, the moves outlive even a change to their own file.
            self.write("other.inc", "sphere {")
            self.until(lambda: self.state()["error"])
            changed = self.read(file) + b"\n"
            self.write(file, changed)
            status, reason = self.ask("/command", '{"do": "save"}')
            self.assertEqual((status, self.read(file)), (409, changed))
            self.assertIn(b"has changed since it was read", reason)
            self.write("other.inc", "")
            self.until(lambda: not self.state()["error"])
            self.do("save")
            self.assertEqual((self.files(".*"), self.read(file)), ([], changed.replace(b"-2", b"-3")))

    def test_a_move_stays_with_its_own_text(self) -> None:
        """Each edit is written as its result, with the vertex that should get the move as `@`."""
        own = "triangle { <-2, -1, 0>, @, <0, 2, 0> translate 0*x }"
        twin = own.replace("@", "<2, -1, 0>").replace("0*x", "9*x")
        lines, twin_lines = (re.sub(r" (?=[<@}]|translate)", "\n", text) for text in (own, twin))
        for before, after in (
            (own, f"{twin}\n{own}"), (own, f"{own}\n{twin}"), (own, f"{twin} {own}"),
            (f"{own}\n{twin}", f"{twin}\n{own}"),
            (lines, f"{twin_lines}\n{lines}"), (lines, f"{lines}\n{twin_lines}"), (own, lines),
            (own, own.replace("<-2, -1", "<3, -1").replace("<0, 2", "<0, -1")),
            (own, f"/* {own.replace('@', '<2, -1, 0>')} */\nunion {{ {own} rotate x }}"),
            (own, f"#if (0) {own} #end"), (own, f"#macro T() {own} #end T() T()"),
            (f"{own}\n{twin}", twin), (own, own.replace("@", "<2, -1, 0>*2")), (own, "// " + twin),
        ):
            with self.subTest(after):
                self.write("a.sdl", STAGE + before.replace("@", "<2, -1, 0>"))
                self.select("a.sdl")
                self.do("place", vertex=1, axis=0, value=3, gesture=1)
                self.edit("a.sdl", before.replace("@", "<2, -1, 0>"), after.replace("@", "<2, -1, 0>"))
                self.assertEqual(len(self.state()["losses"]), "@" not in after)
                self.ask("/command", '{"do": "save"}')
                self.assertEqual(self.read("a.sdl").decode(), STAGE + after.replace("@", "<3, -1, 0>"))
                self.program.kill()

    def test_a_move_waits_while_its_file_is_not_read(self) -> None:
        self.write("flat.obj", "v -2 -1 0\nv 2 -1 0\nv 0 2 0\nf 1 2 3\n")
        self.write("a.sdl", STAGE + '#ifndef (On) #declare On = 1; #end #if (On) mesh { file "flat.obj" } #end')
        self.select("a.sdl")
        self.do("place", vertex=0, axis=0, value=-3, gesture=1)
        moved = self.served_picture()
        self.assertEqual(self.do("number", name="On", value=0)["savable"], 1)
        self.do("number", name="On", value=1)
        self.assert_alike(self.served_picture(), moved)

    def test_a_move_for_an_earlier_selection_is_refused(self) -> None:
        self.write("a.sdl", STAGE + "triangle { <-2, -1, 0>, <2, -1, 0>, <0, 2, 0> }")
        self.select("a.sdl")
        earlier = self.state()["scene"]["selection"]["number"]
        self.do("pick", x=0.5, y=0.5)
        move = {"do": "place", "selection": earlier, "vertex": 0, "axis": 0, "value": 1, "gesture": 1}
        self.assertEqual(self.ask("/command", json.dumps(move))[0], 409)

    def test_a_saved_view_is_in_force(self) -> None:
        things = LIT + "box { -1, <1, 0.5, 2> }\n"
        library = "#macro View(P) camera { location P look_at 0 } #end"
        self.write("views.inc", library)
        cube = '"primitives": [{"type": "cube"}]'
        for name, text, kept in (
            ("a.sdl", things + '#include "views.inc"\nView(<1, 2, -6>)', "View(<1, 2, -6>)\n\ncamera {"),
            ("a.sdl", things + "camera { #if (1) location -6*z #end }\n", "#if (1) location -6*z #end }"),
            ("a.sdl", things + "#declare C = camera { sky x location -6*z look_at 0 }\ncamera { C rotate 9*y }",
             "  C\n"),
            ("a.sdl", things + "camera { location -6*z // back\r\n scale <1, 2, 1> rotate 9*x }\r\n",
             "\r\n  // back\r\n}"),
            ("a.json", f"{{{cube}}}", cube),
            ("a.json", '{"type": "cube"}', cube),
            ("a.json", f'{{"camera": {{"shutter": [0, 1], "position": [1, 2, -6], "type": "orthographic", '
                       f'"look_at": [0, 0, 0]}}, {cube}}}', '"shutter": [0, 1]'),
        ):
            with self.subTest(text):
                self.write(name, text)
                self.watch(name)
                self.finished()
                self.do("orbit", x=0.2, y=0.1)
                self.do("zoom", y=-0.3)
                view = self.served_picture()
                self.assertFalse(self.do("save_view")["cameraMoved"])
                self.assert_alike(self.served_picture(), view, odd_samples=12)
                self.assertIn(kept, self.read(name).decode())
                self.program.kill()
        self.assertEqual(self.read("views.inc").decode(), library)

    def test_comments_in_a_vertex_are_kept_and_may_nest(self) -> None:
        vertex = "<2, /* was /* 3, */ 4, */ -1, // 5>\n 0>"
        self.write("a.sdl", LIT + f"triangle {{ <-2, -1, 0>, {vertex}, <0, 2, 0> }}")
        self.check_save("a.sdl", "a.sdl", 1, 1, -2, vertex, vertex.replace("-1", "-2"))

    def test_only_plain_numbers_can_be_saved(self) -> None:
        points = ["<-2, -1>", "<1+1, -1>", "<1, 1>*2", "P", "<-2, 1> + 0", "< - 2.5, +0 >"]
        self.write("a.sdl", STAGE + f"#declare P = <0, 2.5>; polygon {{ 7, {', '.join(points)}, <-2, -1> }}")
        handles = self.select("a.sdl")
        self.assertEqual(["computed" in handle["obstacle"] for handle in handles], [0, 1, 1, 1, 1, 0])
        before = self.read("a.sdl")
        x, y = place_of(3, -2)
        self.assertEqual(self.do("drag", vertex=1, x=x, y=y, gesture=1)["unsavable"], 1)
        self.assertEqual(self.ask("/command", '{"do": "save"}')[0], 409)
        x, y = place_of(-3, 0.5)
        self.do("drag", vertex=5, x=x, y=y, gesture=2)
        self.do("save")
        self.assertEqual(self.read("a.sdl"), before.replace(b"< - 2.5, +0 >", b"< -3, 0.5 >"))


if __name__ == "__main__":
    unittest.main()
