"""Model files in scenes, and by themselves. tests/io/mesh_file_test.cpp has the syntax of OBJ, PLY and STL."""

import base64
import json
import math
import unittest
from typing import Any

import numpy as np

from gltf_files import SQUARE, Gltf, png
from harness import HEAD, ProgramTest

GLOW = "finish { ambient 0 diffuse 0 emission 1 }"
FRONT = "camera { orthographic location <0.5, 0.5, -2> right x up y }\n"
QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
RED, GREEN, BLUE, WHITE, BLACK = [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]
QUARTERS = 255 * np.array([[RED, GREEN], [BLUE, WHITE]])
NEAREST, CLAMP, MIRROR = 9728, 33071, 33648

# A rectangle of 1 by 2, as draco_encoder and gltfpack write it.
DRACO = ("RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgEDCQIAAQIBAQEADAMBICMBIAMA8IP4fwAA8H8AAAAAAAAA/wcA"
         "AAAAAAAAAAAAAAAAAAAAAEALBQEBAAsDASAfASADACCE/DIAMgMAAgAAAIACgHAAAAAA/wMAAAAAAAAAAAAAAACAPwo=")
MESHOPT = "oAABMwAAAEA/AQQAAAABDAAAAH4AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADh8AAAdodWZ3iphmWJaJgBaQAAAA=="


def surface(colour: Any = WHITE, alpha: float = 1, metallic: float = 0, roughness: float = 1,
            **textures: Any) -> dict[str, Any]:
    return {"pbrMetallicRoughness": {"baseColorFactor": [*colour, alpha], "metallicFactor": metallic,
                                     "roughnessFactor": roughness, **textures}}


class ModelTest(ProgramTest):
    def save(self, model: Gltf) -> None:
        self.write("m.gltf", json.dumps(model))

    def levels(self, command: str, size: str = "2x2") -> Any:
        self.call(f"sdlrender {command} --size {size} File_Gamma=1 --strict -o out.png")
        return np.asarray(self.picture("out.png"), dtype=float) / 255

    def shown(self, model: Gltf | str, modifiers: str = GLOW, rest: str = "", options: str = "",
              size: str = "2x2") -> Any:
        if isinstance(model, Gltf):
            self.save(model)
        name = "m.gltf" if isinstance(model, Gltf) else model
        self.write("s.pov", f'{HEAD}{FRONT}{rest} mesh {{ file "{name}" {modifiers} }}')
        return self.levels(f"s.pov {options}", size)

    def values(self, model: Gltf, *vectors: str, setup: str = "", modifiers: str = "") -> Any:
        """The scene calls the model M, and has a vector N for `trace`."""
        self.save(model)
        self.write("s.pov", f'{HEAD}#declare M = mesh {{ file "m.gltf" {modifiers} }} #declare N = x; {setup}\n' +
                   "".join(f'#debug concat("=", vstr(3, {vector}, " ", 0, 6), "\\n")\n' for vector in vectors))
        said = self.call("sdlrender s.pov --check --strict")
        return [[float(term) for term in line[1:].split()]
                for line in (said.stdout + said.stderr).decode().splitlines() if line.startswith("=")]

    def close(self, found: Any, expected: Any, tolerance: float = 0.01) -> None:
        np.testing.assert_allclose(found, np.broadcast_to(expected, np.shape(found)), atol=tolerance)
        self.assertGreater(np.size(found), 0)

    def check_box(self, model: Gltf, least: Any, greatest: Any, modifiers: str = "") -> None:
        self.close(self.values(model, "min_extent(M)", "max_extent(M)", modifiers=modifiers), [least, greatest],
                   1e-3 + 1e-6 * max(greatest))  # A tree's box is padded for single precision.


class Geometry(ModelTest):
    def test_nodes_place_their_children(self) -> None:
        model = Gltf(nodes=[{"children": [1], "rotation": QUARTER_TURN, "translation": [0.008, 0, 0]},
                            {"mesh": 0, "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 5, 1]},
                            {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": False}}}, {"mesh": 0}],
                     scenes=[{"nodes": [3]}, {"nodes": [0, 2]}], scene=1)
        model.square()
        self.check_box(model, [-0.992, 1, 5], [0.008, 3, 5])

    def test_mirrored_nodes_and_strips_keep_their_outside(self) -> None:
        model = Gltf(nodes=[{"mesh": 0, "scale": [-1, 1, 1]}])
        model.square().update(mode=5, indices=model.accessor([0, 1, 3, 2], "u1"))
        for place in "-0.2, 0.2", "-0.8, 0.8":
            self.close(self.values(model, "N", setup=f"#declare P = trace(M, <{place}, 5>, -z, N);"), [0, 0, 1])

    def test_many_instances_are_all_there(self) -> None:
        count = 3000
        model = Gltf(extensionsRequired=["EXT_mesh_gpu_instancing"])
        model.square(surface(GREEN)).update(mode=4, indices=model.accessor([0, 1, 2, 0, 2, 3] * 20, "u2"))
        moves = model.accessor([[-2 * i, 0, 0] for i in range(count)])
        model.add("nodes", mesh=0, extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}})
        for modifiers in "centered", "centered inside_vector z":
            self.check_box(model, [0.5 - count, -0.5, 0], [count - 0.5, 0.5, 0], modifiers)
        self.close(self.shown(model, GLOW + " translate 20 * x"), GREEN)

    def test_quantised_sparse_and_interleaved_positions(self) -> None:
        model = Gltf()
        positions = model.accessor([[-32768, 0, 0, 9], [0, 0, 0, 9], [0, 0, 0, 9], [0, 0, 0, 9]], "i2", normalized=True)
        model["bufferViews"][0]["byteStride"] = 8
        model["accessors"][0].update(type="VEC3", sparse={
            "count": 1, "indices": {"bufferView": model.view(b"\2"), "componentType": 5121},
            "values": {"bufferView": model.view(np.array([0, 32767, 0], "i2").tobytes())}})
        model.square(POSITION=positions)
        self.check_box(model, [-1, 0, 0], [0, 1, 0])

    def test_skins_and_morphs_at_rest(self) -> None:
        model = Gltf(nodes=[{"mesh": 0, "skin": 0, "translation": [50, 0, 0], "weights": [0.5]},
                            {"scale": [0.01] * 3}, {"translation": [0, 4, 0], "scale": [0.01] * 3}])
        model.add("skins", joints=[1, 2], inverseBindMatrices=model.accessor([np.diag([100, 100, 100, 1])] * 2))
        model.square(JOINTS_0=model.accessor([[0, 1, 0, 0]] * 4, "u1"),
                     WEIGHTS_0=model.accessor([[0.75, 0.25, 0, 0]] * 4))["targets"] = [
            {"POSITION": model.accessor([[0, 0, 6]] * 4)}]
        self.check_box(model, [0, 1, 3], [1, 2, 3])

    def test_draco(self) -> None:
        model = Gltf(extensionsRequired=["KHR_draco_mesh_compression"])
        packed = {"bufferView": model.view(base64.b64decode(DRACO)), "attributes": {"POSITION": 0}}
        model.add("meshes", primitives=[{
            "attributes": {"POSITION": model.add("accessors", componentType=5126, count=4, type="VEC3")},
            "extensions": {"KHR_draco_mesh_compression": packed}}])
        self.check_box(model, [0, 0, 0], [1.0005, 2, 0])

    def test_meshopt(self) -> None:
        model = Gltf(extensionsRequired=["EXT_meshopt_compression"], nodes=[{"mesh": 0, "scale": [1 / 8192] * 3}])
        model.view(base64.b64decode(MESHOPT))
        fallback = model.add("buffers", byteLength=44)
        for start, length, stride, count, mode, shape in ((0, 56, 8, 4, "ATTRIBUTES", "VEC3"),
                                                          (56, 19, 2, 6, "TRIANGLES", "SCALAR")):
            packed = dict(buffer=0, byteOffset=start, byteLength=length, byteStride=stride, count=count, mode=mode)
            view = model.add("bufferViews", buffer=fallback, byteLength=stride * count, byteStride=stride,
                             extensions={"EXT_meshopt_compression": packed})
            model.add("accessors", bufferView=view, componentType=5123, count=count, type=shape)
        model.add("meshes", primitives=[{"attributes": {"POSITION": 0}, "indices": 1}])
        self.check_box(model, [0, 0, 0], [1, 2, 0])

    def test_points_are_spheres(self) -> None:
        self.write("p.ply", "ply\nformat ascii 1.0\nelement vertex 2\n" +
                   "".join(f"property float {name}\n" for name in ("x", "y", "z", "red", "green", "blue")) +
                   "end_header\n0.25 0.9 0 1 0 0\n0.75 0.4 0 0 1 0\n")
        self.close(self.shown("p.ply", "radius 0.16 " + GLOW), [[RED, BLACK], [BLACK, GREEN]])
        self.close(self.shown("p.ply", "radius 0.14 " + GLOW), BLACK)
        model = Gltf()
        model.square()["mode"] = 0
        self.check_box(model, [-0.25] * 3, [1.25, 1.25, 0.25], "radius 0.25")
        self.close(self.values(model, "<inside(M, <1, 1, 0.2>), inside(M, <0.5, 1, 0>), 0>", modifiers="radius 0.25"),
                   [1, 0, 0])


class Colours(ModelTest):
    def test_factor_texture_and_vertex_colours_multiply(self) -> None:
        model = Gltf()
        model.square(surface([0.5, 1, 1], baseColorTexture=model.texture(QUARTERS)),
                     COLOR_0=model.accessor([[255, 51, 255]] * 4, "u1", normalized=True))
        self.close(self.shown(model), QUARTERS / 255 * [0.5, 0.2, 1])

    def test_alpha_modes(self) -> None:
        for mode, cutoff, expected in ("OPAQUE", 1, 1), ("BLEND", 1, 0.2), ("MASK", 0.25, 0), ("MASK", 0.15, 1):
            with self.subTest(mode):
                model = Gltf()
                model.square({**surface(alpha=0.5, baseColorTexture=model.texture([[[255, 255, 255, 204]]])),
                              "alphaMode": mode, "alphaCutoff": cutoff}, COLOR_0=model.accessor([[1, 1, 1, 0.5]] * 4))
                self.close(self.shown(model), expected)

    def test_textures_land_where_they_are_put(self) -> None:
        for sampler, transform, expected in (
                ({}, {"offset": [1.5, 0]}, [[GREEN, RED], [WHITE, BLUE]]),
                ({"wrapS": CLAMP}, {"offset": [1, 0.5]}, [[WHITE, WHITE], [GREEN, GREEN]]),
                ({"wrapT": MIRROR}, {"offset": [0, 1]}, [[BLUE, WHITE], [RED, GREEN]]),
                ({}, {"rotation": math.pi / 2}, [[BLUE, RED], [WHITE, GREEN]]),
                ({"magFilter": NEAREST}, {"scale": [0.5, 0.5]}, RED),
                ({}, {"texCoord": 1}, WHITE)):
            with self.subTest(**sampler, **transform):
                model = Gltf()
                texture = {**model.texture(QUARTERS, **sampler), "extensions": {"KHR_texture_transform": transform}}
                model.square(surface(baseColorTexture=texture),
                             TEXCOORD_1=model.accessor([[49151, 49151]] * 4, "u2", normalized=True))
                self.close(self.shown(model), expected)

    def test_escaped_names(self) -> None:
        model = Gltf()
        model.square(surface(baseColorTexture=model.texture([[0]])))
        model["images"][0]["uri"], model["buffers"][0]["uri"] = "caf%C3%A9%201.png", "my%20square.bin"
        self.write("café 1.png", png(QUARTERS))
        self.write("my square.bin", np.array(SQUARE, "f4").tobytes())
        self.close(self.shown(model), QUARTERS / 255)

    def test_mtl_maps(self) -> None:
        self.write("m.obj", "mtllib m.mtl\nusemtl a\nf 1/1 2/2 3/3 4/4".replace(
            "f ", "".join(f"v {x} {y} 0\nvt {x} {y}\n" for x, y, _ in SQUARE) + "f "))
        self.write("colours.png", png(QUARTERS))
        self.write("holes.png", png([[255, 0]]))
        self.write("m.mtl", "newmtl a\nKd 0 0 0\nd 0.5\nmap_Kd C:\\maps\\colours.png\nmap_d holes.png")
        self.close(self.shown("m.obj"), 0.5 * np.array([[RED, BLACK], [BLUE, BLACK]]))
        self.write("m.mtl", "newmtl a\nKd 1\nbump -bm 0.25 -clamp on holes.png")
        self.close(self.shown("m.obj", "finish { ambient 0 diffuse 1 } scale <1, 1, -1> no_shadow",
                              "light_source { <1000, 0, -1>, rgb 1 }", size="1x1"), math.sqrt(0.5))


class Materials(ModelTest):
    def test_they_look_as_the_principled_finish_does(self) -> None:
        stage = """light_source { <-2, 3, -4>, rgb 0.5 } sky_sphere { pigment { gradient z scale 2.1 translate -z } }
                   #default { pigment { rgb <1, 0.5, 0.25> } }"""
        model = Gltf()
        amounts = model.texture([[[255, 153, 102]]])
        model.square({**surface([1, 0.5, 0.25], 1, 1, 0.5, metallicRoughnessTexture=amounts), "extensions": {
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.5}, "KHR_materials_ior": {"ior": 2}}})
        written = "texture_list off finish { principled { metallic 0.4 roughness 0.3 coat 0.5 } ior 2 }"
        for options in "", "--integrator path --samples 256":
            imported = self.shown(model, "", stage, options)
            self.close(imported, self.shown(model, written, stage, options), 0.02)
            self.assertGreater(imported.max(), 0.1)

    def test_emission_needs_no_base_colour_and_lights_the_scene(self) -> None:
        model = Gltf()
        model.square({**surface(BLACK), "emissiveFactor": [0.25] * 3, "emissiveTexture": model.texture(QUARTERS),
                      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}})
        self.close(self.shown(model, ""), QUARTERS / 510)
        del model["materials"][0]["emissiveTexture"]
        model.square(surface(), POSITION=model.accessor(np.array(SQUARE) + [0, 0, 900]))
        wall = "plane { z, 0 pigment { rgb 1 } finish { diffuse 1 } }"
        self.close(self.shown(model, "translate -0.5 * (x + y) scale <999, 999, -1> translate -3 * z", wall,
                              "--integrator path --samples 256").mean(), 0.5, 0.06)

    def test_the_scenes_finish_wins(self) -> None:
        model = Gltf()
        model.square({**surface(GREEN), "emissiveFactor": RED,
                      "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})
        self.close(self.shown(model, GLOW, "background { rgb 1 }"), GREEN)
        self.close(self.shown(model, "", f"#default {{ {GLOW} }}"), GREEN)
        self.close(self.shown(model, "pigment { rgb z }"), RED)

    def test_thick_glass_absorbs_and_a_sheet_does_not_bend(self) -> None:
        model = Gltf(nodes=[{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 2]}])
        glass = {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": 3},
                 "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2,
                                          "attenuationColor": [1, 0.5, 0.5]}}
        model.square({**surface(roughness=0), "extensions": glass})
        lamp = f"box {{ <0, 0, 5>, <1, 1, 6> pigment {{ rgb 1 }} {GLOW} }}"
        # As in POV-Ray, the classic integrator fades only the stretch by which a ray leaves.
        self.close(self.shown(model, "", lamp), [0.6, 0.3, 0.3])
        del glass["KHR_materials_volume"], model["nodes"][1]
        self.close(self.shown(model, "translate -0.5 * (x + y) scale 3 rotate 20 * y", lamp), 0.96)

    def test_normal_maps(self) -> None:
        for tangent, expected in (None, [0.6, 0.48, 0.64]), ([0, 1, 0, -1], [0.48, 0.6, 0.64]):
            model = Gltf()
            given = {"TANGENT": model.accessor([tangent] * 4), "NORMAL": model.accessor([BLUE] * 4)} if tangent else {}
            model.square({"normalTexture": model.texture([[[204, 189, 209]]])}, **given)
            self.close(self.values(model, "N", setup="#declare P = trace(M, <0.3, 0.4, 5>, -z, N);"), expected)


class Messages(ModelTest):
    def test_each_thing_left_out_gets_one_warning(self) -> None:
        model = Gltf(extensionsUsed=["EXT_wobble", "KHR_materials_sheen"])
        for mode in 6, 6, 1, 0:
            model.square({"extensions": {"KHR_materials_sheen": {"sheenColorFactor": WHITE}}})["mode"] = mode
        self.save(model)
        self.write("s.pov", HEAD + '#for (I, 1, 2) mesh { file "m.gltf" } #end')
        said = self.says("sdlrender s.pov --check")
        self.assertEqual([said.count(word) for word in ("EXT_wobble", "sheen", "its lines", "its points", "warning:")],
                         [1, 1, 1, 1, 4])

    def test_a_fault_is_named_with_its_place(self) -> None:
        for change, message in (
                ({"extensionsRequired": ["EXT_texture_webp"]}, 'requires the extension "EXT_texture_webp"'),
                ({"nodes": [{"mesh": 1}]}, "nodes[0].mesh: there is no meshes[1]"),
                ({"nodes": [{"scale": [1, "2", 3]}]}, "nodes[0].scale[1]: expected a number"),
                ({"nodes": [{"children": [1]}, {"children": [0]}]}, "its own ancestor"),
                ({"bufferViews": [{"buffer": 0, "byteLength": 47}] * 2}, "accessors[0]: it ends at byte 48"),
                ({"buffers": [{"uri": "lost.bin"}]}, 'buffers[0].uri: cannot find the file "lost.bin"')):
            with self.subTest(message):
                model = Gltf()
                model.square()
                self.write("m.gltf", json.dumps({**model, **change}))
                self.refuses("sdlrender m.gltf", message)


class Alone(ModelTest):
    def quarters_of(self, picture: Any) -> list[Any]:
        """The middle of the red, green and blue pixels, as (row, column)."""
        return [np.argwhere(picture[..., channel] > 2 * np.delete(picture, channel, 2).max(axis=2)).mean(axis=0)
                for channel in range(3)]

    def card(self, **members: Any) -> Gltf:
        model = Gltf(**members)
        model.square(surface(baseColorTexture=model.texture(QUARTERS, magFilter=NEAREST)))
        return model

    def test_a_model_of_any_size_is_framed_lit_upright_and_unmirrored(self) -> None:
        for size, options in (1e-3, "--samples 4"), (1e4, "--integrator classic"):
            self.save(self.card(nodes=[{"mesh": 0, "scale": [size] * 3, "translation": [9 * size] * 3}]))
            picture = self.levels(f"m.gltf {options}", "32x32")
            red, green, blue = self.quarters_of(picture)
            self.assertTrue(red[1] + 8 < green[1] and red[0] + 8 < blue[0], (red, green, blue))
            self.assertGreater(picture[round(red[0]), round(red[1]), 0], 0.4)
            self.assertLess(np.ptp(picture[[0, -1]], axis=2).max(), 0.25)

    def test_stl_has_z_up(self) -> None:
        self.write("m.stl", "solid\nfacet vertex -1 0 0 vertex 1 0 0 vertex 0 0 2 endfacet\nendsolid")
        picture = self.levels("m.stl --integrator classic --declare View=-z", "32x32")
        widths = (picture[..., 0] > 1.2 * picture[..., 2]).sum(axis=1)
        self.assertGreater(widths[26], widths[6] + 12)

    def test_the_files_camera_and_lights_are_used(self) -> None:
        for kind, strength in ("directional", 683), ("point", 0.01), ("spot", 5e6):
            lights = {"KHR_lights_punctual": {"lights": [{"type": kind, "intensity": strength, "color": [1, 1, 0]}]}}
            self.save(self.card(
                extensions=lights, cameras=[{"type": "perspective", "perspective": {"yfov": 2 * math.atan(0.05)}}],
                nodes=[{"mesh": 0}, {"camera": 0, "translation": [0.5, 0.5, 10], "rotation": QUARTER_TURN,
                                     "extensions": {"KHR_lights_punctual": {"light": 0}}}]))
            # The camera's up is -x, and its right +y.
            self.close(self.levels("m.gltf --integrator classic"), [[BLACK, RED], [[1, 1, 0], GREEN]], 0.16)

    def test_the_picture_replaces_no_image_of_the_model(self) -> None:
        self.write("m.png", png([[0]]))
        self.save(self.card(images=[{"uri": "m.png"}]))
        self.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
        self.write("m.mtl", "newmtl a\nmap_Ks m.png")
        for name in "m.gltf", "m.obj":
            self.refuses(f"sdlrender {name} --size 2x2", "would replace")

    def test_frames_make_one_turn(self) -> None:
        self.save(self.card())
        self.call("sdlrender m.gltf --frames 2 --size 32x32 --integrator classic File_Gamma=1")
        for name, side in ("m1.png", 1), ("m2.png", -1):
            red, green, _ = self.quarters_of(np.asarray(self.picture(name), dtype=float))
            self.assertGreater(side * (green[1] - red[1]), 5)


if __name__ == "__main__":
    unittest.main()
