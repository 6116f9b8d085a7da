"""The limits are documented as they are, and what lies past them is refused cheaply."""

import os
import re
import resource
import struct
import unittest

from harness import ROOT, ProgramTest

CAP_MEBIBYTES = 500
CAP_PROCESSOR_SECONDS = 20
SANITIZED = "ASAN_OPTIONS" in os.environ

needs_cap = unittest.skipIf(SANITIZED, "a sanitizer maps terabytes, so memory cannot be capped")


def limits_in_code() -> dict[str, int]:
    limits = {}
    for name, text in re.findall(r"constexpr \S+ (\w+) = (.*?);", (ROOT / "core/limits.h").read_text()):
        number, _, shift = re.sub(r"std::size_t|[{}']", "", text).partition("<<")
        limits[name] = int(float(number)) << int(shift or 0)
    return limits


LIMITS = limits_in_code()


def past(name: str) -> int:
    return LIMITS[name] + 1


def nested(opening: str, middle: str, closing: str, name: str) -> str:
    return opening * past(name) + middle + closing * past(name)


def repeated(first: str, next_from_last: str, times: int) -> str:
    return f"#declare A = {first} #for (I, 1, {times}) #declare A = {next_from_last} #end"


def in_box(text: str) -> str:
    return f"box {{ 0, 1 {text} }}"


# For each limit, a scene that passes it. The error must quote the limit.
REFUSED = {
    "bracket_depth": "#declare F = function { " + nested("(", "x", ")", "bracket_depth") + " }",
    "directive_depth": nested("#if (1) ", "", "#end ", "directive_depth"),
    "macro_depth": "#macro M() M() #end M()",
    "include_depth": '#include "scene.pov"',
    "block_depth": nested("union { ", "", "}", "block_depth"),
    "object_depth": repeated("sphere { 0, 1 }", "union { object { A } }", past("object_depth")),
    "array_dimensions": "#declare A = array" + "[1]" * past("array_dimensions"),
    "array_elements": f"#declare A = array[{past('array_elements')}]",
    "string_length": repeated('"a";', "concat(A, A);", 99),
    "function_instructions": "#declare F = function { x #for (I, 1, 2e6) + sin(x + I) #end }",
    "function_registers": "#declare F = function { x #for (J, 1, 2) #for (I, 1, 5000) + sin(x + I) #end #end }",
    "function_loop_turns": f"#declare F = function {{ sum(i, 1, {past('function_loop_turns')}, i*x) }}",
    "scene_shapes": repeated("sphere { 0, 1 }", "union { object { A } object { A } }", 99),
    "face_corners": 'mesh { file "polygon.obj" }',
    "spline_points": f"lathe {{ {past('spline_points')}, <0, 0> }}",
    "polynomial_order": f"poly {{ {past('polynomial_order')}, <1> }}",
    "fractal_iterations": f"julia_fractal {{ 0 max_iteration {past('fractal_iterations')} }}",
    "mandelbulb_power": f"mandelbulb {{ power {past('mandelbulb_power')} }}",
    "texture_patterns": repeated("pigment { bozo }", "pigment { checker pigment { A } pigment { A } }", 99),
    "texture_layers": in_box("texture {} " * past("texture_layers")),
    "fractal_pattern_iterations": in_box(f"pigment {{ mandel {past('fractal_pattern_iterations')} }}"),
    "media_aa_level": f"media {{ aa_level {past('media_aa_level')} }}",
    "dispersion_samples": in_box(f"interior {{ dispersion_samples {past('dispersion_samples')} }}"),
    "area_light_side": f"light_source {{ 0, 1 area_light x, y, {past('area_light_side')}, 1 }}",
    "samples": f"media {{ samples {past('samples')} }}",
    "picture_side": 'height_field { "wide.pgm" }',
    "picture_pixels": "height_field { function 20000, 20000 { x } }",
    "jpeg_scans": 'height_field { "scans.jpg" }',
    "image_tile_side": 'height_field { "tiles.tif" }',
    "patch_steps": f"bicubic_patch {{ u_steps {past('patch_steps')} }}",
    "trace_level": f"global_settings {{ max_trace_level {past('trace_level')} }}",
}


def jpeg_with_scans(count: int) -> bytes:
    def segment(marker: int, body: bytes) -> bytes:
        return struct.pack(">BBH", 0xff, marker, len(body) + 2) + body
    return (b"\xff\xd8" + segment(0xdb, bytes(65)) + segment(0xc2, b"\x08\0\2\0\2\1\1\x11\0")
            + segment(0xc4, b"\0\1" + bytes(16)) + segment(0xda, b"\1\1\0\0\0\0") * count + b"\xff\xd9")


def tiff_with_tiles(side: int) -> bytes:
    tags = {256: 2, 257: 2, 258: 8, 262: 1, 322: side, 323: side, 324: 8, 325: 4}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def cap() -> None:
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_MEBIBYTES << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_PROCESSOR_SECONDS,) * 2)


class Limits(ProgramTest):
    def refusal(self, scene: str, options: str = "") -> str:
        self.write("scene.pov", scene)
        return self.says(f"sdlrender scene.pov --size 8x6 --threads 2 --strict {options}", status=1, preexec_fn=cap)

    def test_the_table_matches_the_code(self) -> None:
        rows = re.findall(r"^\| `(\w+)` \| ([\d,e]+) \|", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
        self.assertEqual({name: int(float(value.replace(",", ""))) for name, value in rows}, LIMITS)

    def test_scenes_past_a_limit(self) -> None:
        self.write("polygon.obj", "v 0 0 0\nf" + " 1" * past("face_corners"))
        self.write("wide.pgm", f"P5 {past('picture_side')} 1 255\n")
        self.write("scans.jpg", jpeg_with_scans(past("jpeg_scans")))
        self.write("tiles.tif", tiff_with_tiles(16 * LIMITS["image_tile_side"]))
        for name, scene in REFUSED.items():
            with self.subTest(name):
                self.assertRegex(self.refusal(scene), rf"\Ascene.pov:1:\d+: error: .*\b{LIMITS[name]}\b")

    def test_claims_past_a_limit(self) -> None:
        self.write("huge.df3", b"\xff" * 7)
        for scene, reason in (("mesh2 { vertex_vectors { 2e9 } }", "must be from 0 to"),
                              ("mesh2 { vertex_vectors { 5e8 } }", "ends after 0"),
                              (in_box('pigment { density_file df3 "huge.df3" }'), "claims 65535 x"),
                              ("lathe { 2, <0, 0>, <1e31, 1> }", "1e+30"),
                              ("#declare A = " + "(" * 2_000_000, "nested more than 1000 deep"),
                              ("#declare A = " + "-<" * 2_000_000, "nested too deeply")):
            with self.subTest(reason):
                self.assertRegex(self.refusal(scene), r"\Ascene.pov:1:\d+: error: .*" + re.escape(reason))

    def test_options_past_a_limit(self) -> None:
        self.write("loop.ini", "loop.ini")
        for name, options in (("picture_side", "--size {}x1"), ("picture_pixels", "--size 20000x20000"),
                              ("threads", "+WT{}"), ("frame_number", "+KFF{}"), ("path_samples", "--samples {}"),
                              ("ini_files", "loop.ini")):
            with self.subTest(name):
                self.assertRegex(self.refusal("", options.format(past(name))), rf"error: .*\b{LIMITS[name]}\b")
        for kind in "jpg", "tga":
            self.assertIn("pixels a side", self.refusal("#error", f"--size 70000x1 -o wide.{kind}"))

    @unittest.skipIf(SANITIZED, "two million cells take a sanitized build too long")
    def test_a_parametric_surface_names_its_limit(self) -> None:
        scene = "parametric { function { u }, function { v }, function { sin(1e9*u*v) } <0, 0>, <1, 1> }"
        self.assertRegex(self.refusal(scene), r"\Ascene.pov:1:1: error: .*parametric_cells")

    @needs_cap
    def test_running_out_of_memory_is_a_message(self) -> None:
        hoard = '#declare A = array[1000]\n#for (I, 0, 999) #declare A[I] = str(I, 9e6, 0); #end'
        self.assertRegex(self.refusal(hoard), r"\Ascene.pov:2:\d+: error: out of memory")
        self.assertIn("error: out of memory", self.refusal("sphere { 0, 1 }", "--size 16000x16000"))
        self.write("scene.pov", "#while (1)\nsphere { 0, 1 }\n#end")
        self.assertRegex(self.says("sdlrender scene.pov --threads 2 --memory-limit 50", status=1),
                         r"(?s)\Ascene.pov:\d:\d+: error: out of memory.*--memory-limit is 50 MiB")
        self.write("scene.pov", "")
        self.refuses("sdlrender scene.pov --threads 2 --size 16000x16000 --sandbox", "--memory-limit is 2048 MiB")

    @needs_cap
    def test_running_out_of_threads_is_a_message(self) -> None:
        # Work for long enough that threads are still being started.
        self.write("scene.pov", "camera { aperture 1 blur_samples 200, 200 } sphere { 3*z, 1 }")
        self.refuses("sdlrender scene.pov --threads 4000", "error: ", preexec_fn=cap)


if __name__ == "__main__":
    unittest.main()
