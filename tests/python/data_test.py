"""Data from Python gives what the same scene gives as text."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from sdlrender import Cylinders, Image, Mesh, Scene, SceneError, Spheres, Volume

STAGE = "camera { location <0.5, 0.5, -2> angle 45 } light_source { <-3, 4, -5>, 1 } background { rgb 0.2 }\n"
RANDOM = np.random.default_rng(1)
POINTS, ENDS, COLOURS = RANDOM.random((3, 40, 3))
RADII = RANDOM.uniform(0.02, 0.1, 40)
SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])


def vector(terms: Any) -> str:
    return "<" + ", ".join(map(str, terms)) + ">"


def light(text: str, integrator: Any = None, **declare: object) -> NDArray[np.float32]:
    scene = Scene.from_text(STAGE + text, size=(48, 36), declare=declare, strict=True)
    return scene.render(integrator=integrator, samples=2).linear


def numbers(*expressions: str, **declare: object) -> list[float]:
    text = "".join(f'#debug concat(str({expression}, 0, 9), " ")' for expression in expressions)
    return [float(word) for word in Scene.from_text(text, declare=declare).debug_text.split()]


class Data(unittest.TestCase):
    def assert_alike(self, ours: NDArray[np.float32], theirs: NDArray[np.float32]) -> None:
        self.assertGreater(np.ptp(ours[..., :3]), 0.1)
        self.assertLess(np.mean(np.abs(ours - theirs).max(axis=2) > 1e-3), 0.005)

    def test_plain_values(self) -> None:
        self.assertEqual(numbers("A", "B", "C.z", "D.transmit", "E[1]", "F[1][0].y", "G.key", "dimension_size(H, 1)",
                                 A=np.float32(0.5), B=np.bool_(True), C=(1, 2, 3), D=(0, 0, 0, 0, 4), E=range(4, 6),
                                 F=[[], [(7, 8)]], G={"key": 9}, H=[]), [0.5, 1, 3, 4, 5, 8, 9, 0])

    def test_arrays_of_floats_and_vectors(self) -> None:
        grid = np.arange(36)
        self.assertEqual(numbers("A[2]", "B[5].y", "C[1][2]", "D[1][2].t", "E[1][2]", "dimension_size(F, 1)",
                                 A=grid[:3], B=grid.reshape(12, 3), C=grid.reshape(6, 6).T, D=grid.reshape(3, 3, 4),
                                 E=grid.reshape(12, 3, 1), F=np.zeros((0, 3))), [2, 16, 13, 23, 5, 0])

    def test_strings_stay_strings(self) -> None:
        text = '"\\n #error é\n'
        scene = Scene.from_text("#debug concat(A, B[1], C)", declare={"A": text, "B": np.array(["", text]),
                                                                      "C": Path("a/b")})
        self.assertEqual(scene.debug_text, text + text + "a/b")
        for name in "A = 1; #declare B", "sphere", "2nd", "":
            with self.assertRaisesRegex(SceneError, "cannot declare"):
                numbers("1", **{name: 1})

    def test_spheres_and_cylinders_are_unions(self) -> None:
        balls = "".join(f"sphere {{ {vector(p)}, {r} pigment {{ rgb {vector(c)} }} Look }}"
                        for p, r, c in zip(POINTS, RADII, COLOURS))
        rods = "".join(f"cylinder {{ {vector(p)}, {vector(q)}, {r / 2} pigment {{ rgb {vector(c)} }} Look }}"
                       for p, q, r, c in zip(POINTS, ENDS, RADII, COLOURS))
        look = "finish { phong 1 reflection 0.2 }"
        for parts, data in [(balls, Spheres(POINTS, RADII, COLOURS)),
                            (rods, Cylinders(POINTS, ENDS, RADII / 2, COLOURS))]:
            declared = f"#declare A = union {{ {parts.replace('Look', look)} }}"
            for use in ("object { A Look rotate 20 * y scale <1, 0.8, 1> }",
                        "difference { box { 0.2, 0.8 pigment { rgb 1 } } object { A Look } }"):
                for integrator in "classic", "path":
                    with self.subTest(type(data).__name__, use=use, integrator=integrator):
                        self.assert_alike(light(use.replace("Look", look), integrator, A=data),
                                          light(declared + use.replace("Look", ""), integrator))

    def test_colours_are_optional_and_may_be_bytes_or_clear(self) -> None:
        for colours, pigment in [(None, "rgb y"), ((1, 0, 0.5), "rgb <1, 0, 0.5>"),
                                 (np.array([[255, 51, 0]], np.uint8), "srgb <1, 0.2, 0>"),
                                 ([1, 0, 0, 0.75], "rgbt <1, 0, 0, 0.25>")]:
            self.assert_alike(light("object { A pigment { rgb y } }", A=Spheres([[0.5, 0.5, 0]], 0.4, colours)),
                              light(f"sphere {{ <0.5, 0.5, 0>, 0.4 pigment {{ {pigment} }} }}"))

    def test_parts_without_size_are_left_out(self) -> None:
        radii = np.where(np.arange(40) % 2, RADII, 0)
        self.assert_alike(light("A B C", A=Spheres(POINTS, radii, COLOURS), B=Cylinders(POINTS, POINTS), C=Spheres([])),
                          light("A", A=Spheres(POINTS[1::2], RADII[1::2], COLOURS[1::2])))

    def test_any_dtype_order_or_stride(self) -> None:
        centres = RANDOM.integers(0, 9, (20, 3))
        unaligned = np.frombuffer(b"\0" + centres.astype(float).tobytes(), float, offset=1).reshape(20, 3)
        forms = [*(centres.astype(kind) for kind in ("u1", ">i2", "f2", ">f8", "g", "O")), centres.tolist(),
                 np.asfortranarray(centres), np.repeat(centres, 2, axis=1)[::-1, ::2], unaligned]
        scene = "object { A pigment { rgb 1 } scale 1 / 8 }"
        for form in forms:
            self.assert_alike(light(scene, A=Spheres(form, np.broadcast_to(0.5, 20))),
                              light(scene, A=Spheres(centres, 0.5)))

    def test_meshes(self) -> None:
        normals = SQUARE - [0.5, 0.5, 1]
        lists = {name: f"{name}_vectors {{ 4, {', '.join(map(vector, values))} }}"
                 for name, values in [("vertex", SQUARE), ("normal", normals), ("uv", SQUARE[:, :2] * 2)]}
        paints = "texture_list { 4" + "".join(f" texture {{ pigment {{ rgb {vector(c)} }} }}" for c in SQUARE) + "}"
        faces = [[0, 1, 2], [0, 2, 3]]
        checker = "uv_mapping pigment { checker rgb 1 rgb x translate 0.1 }"
        for mesh, look, items, first, second in [
                (Mesh(SQUARE, [[0, 1, 2, 3]], uv=SQUARE[:, :2] * 2), checker, lists["uv"], "", ""),
                (Mesh(SQUARE, faces, normals=normals, colours=SQUARE), "", lists["normal"] + paints,
                 "0, 1, 2,", "0, 2, 3"),
                (Mesh(SQUARE, np.array(faces, float), face_colours=SQUARE[1:3]), "", paints, "1,", "2")]:
            indices = f"face_indices {{ 2, <0, 1, 2>, {first} <0, 2, 3>, {second} }}"
            self.assert_alike(light(f"object {{ A {look} }}", A=mesh),
                              light(f"mesh2 {{ {lists['vertex']} {items} {indices} {look} }}"))

    def test_a_solid_mesh_has_an_inside(self) -> None:
        corners, faces = [[0, 0, 0], *np.eye(3)], [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]
        self.assertEqual(numbers("inside(A, 0.2)", "inside(A, 0.4)", "inside(B, 0.2)",
                                 A=Mesh(corners, faces, solid=True), B=Mesh(corners, faces)), [1, 0, 0])

    def test_a_volume_spans_the_unit_cube(self) -> None:
        x, y, z = np.meshgrid(*(np.linspace(0, 1, size) for size in (5, 6, 11)), indexing="ij")
        grid = np.asfortranarray(100 * x - 10 * y + z - 30)
        places = "0, 0, 0", "1, 1, 1", "0.4, 0.55, 0.33", "0.5, 0.5, 1.01"
        for interpolation, middle in ("linear", 4.83), ("cubic", 4.83), ("nearest", 14.3):
            got = numbers(*(f"F({place})" for place in places), F=Volume(grid, interpolation))  # type: ignore
            np.testing.assert_allclose(got, [-30, 61, middle, 0], atol=1e-4)
        self.assertAlmostEqual(Volume(grid).max_gradient, (100 ** 2 + 10 ** 2 + 1) ** 0.5, 3)

    def test_a_volume_serves_isosurfaces_and_media(self) -> None:
        ramp = Volume(np.arange(2).reshape(1, 2, 1))
        for scene in ("isosurface { function { F(x, y, z) - 0.3 * x } contained_by { box { 0, 1 } } max_gradient 2 "
                      "pigment { rgb 1 } }",
                      "box { 0, 1 hollow pigment { rgbt 1 } interior { media { emission 1 "
                      "density { function { F(x, y, z) } } } } }"):
            for integrator in "classic", "path":
                self.assert_alike(light(scene, integrator, F=ramp),
                                  light(scene.replace("F(x, y, z)", "y"), integrator))

    def test_images_are_like_files(self) -> None:
        pixels = RANDOM.integers(0, 256, (5, 7, 4), np.uint8)
        uses = ["box { 0, 1 pigment { image_map { png A interpolate 2 } } }",
                "box { 0, 1 pigment { rgb 1 } normal { bump_map { A interpolate 2 } } }",
                "height_field { A pigment { rgb 1 } rotate -90 * x }"]
        with tempfile.TemporaryDirectory() as folder:
            PIL.Image.fromarray(pixels).save(f"{folder}/a.png")
            for use in uses:
                for image in Image(pixels), Image(pixels.astype(int)), PIL.Image.fromarray(pixels):
                    self.assert_alike(light(use, A=image), light(use, A=f"{folder}/a.png"))
        for image, red in (Image([[7.5]]), 7.5), (Image(np.full((1, 1), 32768, ">u2")), 0.214):
            scene = Scene.from_text("#declare F = function { pigment { image_map { A } } }\n"
                                    "#debug str(F(0, 0, 0).red, 0, 3)", declare={"A": image})
            self.assertEqual(float(scene.debug_text), red)

    def test_faults_name_the_argument(self) -> None:
        spoilt = POINTS.copy()
        spoilt[7, 1] = np.nan
        for make, reason in [(lambda: Spheres(spoilt), r"centres\[7, 1\] is nan"),
                             (lambda: Spheres(POINTS.T), r"centres must have the shape \(N, 3\), not \(3, 40\)"),
                             (lambda: Spheres([[1, 2, 3], [4]]), "centres must be numbers"),
                             (lambda: Spheres(POINTS * 1j), "centres must hold real numbers"),
                             (lambda: Spheres(np.ma.masked_invalid(spoilt)), "centres has masked"),
                             (lambda: Spheres(POINTS, RADII[1:]), "radii must have the shape"),
                             (lambda: Spheres(POINTS, -1), "radii must be 0 or more"),
                             (lambda: Spheres(POINTS, 1, "red"), "colours must hold real numbers"),
                             (lambda: Spheres(POINTS, 1, RADII), "colours must have the shape"),
                             (lambda: Cylinders(POINTS, ENDS[1:]), r"ends must have the shape \(40, 3\)"),
                             (lambda: Mesh(SQUARE, [[0, 1, 4]]), r"faces\[0, 2\] is 4"),
                             (lambda: Mesh(SQUARE, [[0, 1, 1.5]]), r"faces\[0, 2\] is 1.5"),
                             (lambda: Mesh(SQUARE, [[0, 1, 2]], uv=SQUARE), "uv must have the shape"),
                             (lambda: Volume(POINTS), "grid must have the shape"),
                             (lambda: Volume([[[1e300]]]), "grid must be finite"),
                             (lambda: Image([[256]]), r"pixels\[0, 0\] is 256"),
                             (lambda: numbers(A=spoilt), r"declare\['A'\]\[7, 1\] is nan"),
                             (lambda: numbers(A=[1, np.inf]), r"declare\['A'\]\[1\] must be finite"),
                             (lambda: numbers(A=(1,) * 6), r"declare\['A'\] is a tuple"),
                             (lambda: numbers(A=None), r"declare\['A'\] is a NoneType")]:
            with self.subTest(reason), self.assertRaisesRegex((ValueError, TypeError), reason):
                make()
