"""Opens the region beside this file in Blender, with its sky, its sun and a camera at eye height.

    blender --python NAME_blender.py

Every prop becomes an instance of its finest model, which Cycles draws at little cost.
"""
import csv
import json
import math
import os
from collections import defaultdict
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Quaternion, Vector

if "bool" not in vars(numpy):
    setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this, and NumPy 1.24 dropped it.

FOLDER = os.path.dirname(os.path.abspath(__file__))


def z_up(x: float, y: float, z: float) -> Vector:
    return Vector((x, -z, y))


def load(name: str) -> list[bpy.types.Object]:
    importers = {".fbx": bpy.ops.import_scene.fbx, ".obj": bpy.ops.wm.obj_import}
    importer = importers.get(os.path.splitext(name)[1].lower(), bpy.ops.import_scene.gltf)
    before = set(bpy.data.objects)
    importer(filepath=os.path.join(FOLDER, name))
    return [thing for thing in bpy.data.objects if thing not in before]


def add(name: str, data: bpy.types.ID) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def let_light_through(material: bpy.types.Material) -> None:
    """Leaves are translucent, which no model file can say."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    if not shader.inputs["Alpha"].links or not shader.inputs["Base Color"].links:
        return
    through, clear = nodes.new("ShaderNodeBsdfTranslucent"), nodes.new("ShaderNodeBsdfTransparent")
    leaf, cut = nodes.new("ShaderNodeAddShader"), nodes.new("ShaderNodeMixShader")
    alpha = shader.inputs["Alpha"].links[0]
    for start, end in ((shader.inputs["Base Color"].links[0].from_socket, through.inputs["Color"]),
                       (cut.outputs[0], shader.outputs[0].links[0].to_socket),
                       (shader.outputs[0], leaf.inputs[0]), (through.outputs[0], leaf.inputs[1]),
                       (alpha.from_socket, cut.inputs[0]), (clear.outputs[0], cut.inputs[1]),
                       (leaf.outputs[0], cut.inputs[2])):
        links.new(start, end)
    links.remove(alpha)
    shader.inputs["Alpha"].default_value = 1


def instance_props(props: dict[str, str]) -> None:
    """Blender puts an instance on each face of a mesh, turned and scaled as the face is."""
    corners: dict[str, list[Vector]] = defaultdict(list)
    with open(os.path.join(FOLDER, props["list"]), encoding="utf-8", newline="") as file:
        for model, _, *numbers in list(csv.reader(file))[1:]:
            x, y, z, qx, qy, qz, qw, scale = map(float, numbers)
            turn, place = Quaternion((qw, qx, -qz, qy)), z_up(x, y, z)
            corners[model + "_LOD0"] += [place + turn @ Vector((a, b, 0)) * (scale / 2)
                                         for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    models = load(props["models"])
    bpy.context.view_layer.update()
    used = [thing for thing in models if thing.name in corners]
    for thing in used:
        points = corners[thing.name]
        faces = bpy.data.meshes.new(thing.name + "_places")
        faces.from_pydata(points, [], [range(i, i + 4) for i in range(0, len(points), 4)])
        places = add(faces.name, faces)
        places.instance_type, places.use_instance_faces_scale = "FACES", True
        places.show_instancer_for_render = places.show_instancer_for_viewport = False
        thing.data.transform(thing.matrix_world)
        thing.parent = places
        thing.matrix_basis = thing.matrix_parent_inverse = Matrix()
        thing.display_type = "BOUNDS" if len(points) > 2000 else "TEXTURED"
    bpy.data.batch_remove(set(models) - set(used))
    for material in {thing.active_material for thing in used}:
        let_light_through(material)


def light(region: dict[str, Any]) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("Sky")
    world.use_nodes = True
    sky = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(os.path.join(FOLDER, region["sky"]))
    # An eye sees more in the shade than a camera does, so the sky lights more than it shows.
    path, gain = (world.node_tree.nodes.new("ShaderNode" + kind) for kind in ("LightPath", "Math"))
    gain.operation = "MULTIPLY_ADD"
    gain.inputs[1].default_value, gain.inputs[2].default_value = region["sky_light_gain"] - 1, 1
    background = world.node_tree.nodes["Background"]
    world.node_tree.links.new(path.outputs["Is Diffuse Ray"], gain.inputs[0])
    world.node_tree.links.new(gain.outputs[0], background.inputs[1])
    world.node_tree.links.new(sky.outputs[0], background.inputs[0])
    # Only what is near hides the sky. That keeps woods from going black, and has less noise.
    world.cycles.sampling_method, world.light_settings.distance = "NONE", 1.5
    bpy.context.scene.cycles.use_fast_gi, bpy.context.scene.cycles.ao_bounces_render = True, 1
    sun = add("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy, sun.data.color = region["sun"]["irradiance"], region["sun"]["color"]
    sun.rotation_euler = z_up(*region["sun"]["toward"]).to_track_quat("Z", "Y").to_euler()


def add_camera(region: dict[str, Any]) -> None:
    scene = bpy.context.scene
    camera = scene.camera = add("Eyes", bpy.data.cameras.new("Eyes"))
    camera.location, camera.rotation_euler = (0, 0, 1.7), (math.pi / 2, 0, 0)
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", math.radians(50)
    camera.data.clip_end = 2 * region["extent"]
    scene.render.engine = "CYCLES"
    scene.cycles.transparent_max_bounces = 64  # With fewer, deep foliage turns black.
    # Like film, it keeps the middle tones and lets highlights fade.
    view = scene.view_settings
    view.view_transform, view.use_curve_mapping = "Standard", True
    view.curve_mapping.white_level = (3, 3, 3)
    for exposure, shade in ((0.1, 0.097), (0.3, 0.307), (0.6, 0.546), (1, 0.744), (2, 0.94)):
        view.curve_mapping.curves[3].points.new(exposure / 3, shade)
    view.curve_mapping.update()


def main() -> None:
    with open(os.path.abspath(__file__).removesuffix("blender.py") + "region.json", "rb") as file:
        region = json.load(file)
    if not bpy.data.filepath and not bpy.data.is_dirty:
        bpy.data.batch_remove(bpy.data.objects)  # The starting scene's cube, lamp and camera.
    things = load(region["model"])
    if "props" in region:
        # The model's own props are coarse away from the center.
        for group in [thing for thing in things if thing.type == "EMPTY"
                      and thing.name.endswith("_props")]:
            bpy.data.batch_remove([*group.children, group])
            instance_props(region["props"])
    if "sky" in region:
        light(region)
    add_camera(region)


main()
