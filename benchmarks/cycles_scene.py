"""Runs inside Blender, for beside_cycles.py: blender -b -P cycles_scene.py -- PARTS.npz SIDE SAMPLES PICTURE"""

import math
import sys

import bpy
import numpy as np

SHADERS = {"matte": "ShaderNodeBsdfDiffuse", "lamp": "ShaderNodeEmission", "glass": "ShaderNodeBsdfGlass"}


def add_part(corners: np.ndarray, kind: str, colour: np.ndarray) -> None:
    material = bpy.data.materials.new(kind)
    material.use_nodes = True
    tree = material.node_tree
    shader = tree.nodes.new(SHADERS[kind])
    shader.inputs["Color"].default_value = [*colour, 1]
    if kind == "glass":
        shader.inputs["IOR"].default_value = 1.5
        shader.inputs["Roughness"].default_value = 0
    tree.links.new(shader.outputs[0], tree.get_output_node("CYCLES").inputs["Surface"])
    mesh = bpy.data.meshes.new(kind)
    # Blender's camera looks down -z.
    corners = corners * [1, 1, -1]
    # Its glass must face outward, so that the signed volume is positive.
    points = (corners if np.linalg.det(corners).sum() > 0 else corners[:, ::-1]).reshape(-1, 3)
    mesh.from_pydata(points.tolist(), [], np.arange(len(points)).reshape(-1, 3).tolist())
    mesh.materials.append(material)
    bpy.context.collection.objects.link(bpy.data.objects.new(kind, mesh))


def main(parts: str, side: str, samples: str, picture: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    data, scene = np.load(parts), bpy.context.scene
    for number, (kind, colour) in enumerate(zip(data["kinds"], data["colours"])):
        add_part(data[f"arr_{number}"], str(kind), colour)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = 3 * [float(data["sky"])]
    bpy.ops.object.camera_add(location=(0, 0, 3.5), rotation=(0, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(43)
    scene.view_settings.view_transform = "Standard"
    for target, settings in [
            (scene.render, dict(engine="CYCLES", resolution_x=int(side), resolution_y=int(side), dither_intensity=0,
                                filepath=picture)),
            # With no filtering, clamping or blurring, both programs converge to one picture.
            (scene.cycles, dict(samples=int(samples), seed=int(samples), use_denoising=False, blur_glossy=0,
                                use_adaptive_sampling=False, pixel_filter_type="BOX", sample_clamp_indirect=0,
                                max_bounces=15, diffuse_bounces=15, glossy_bounces=15, transmission_bounces=15))]:
        for name, value in settings.items():
            setattr(target, name, value)
    bpy.ops.render.render(write_still=True)


main(*sys.argv[sys.argv.index("--") + 1:])
