"""Imports a model into Blender, and answers the questions in a JSON file about what arrived.

blender -b --factory-startup --python-exit-code 1 -P blender_probe.py -- MODEL ASKED.json OUT.json
"""
import json
import os
import sys
from functools import partial

import bmesh
import bpy
import numpy
from mathutils import Vector
from mathutils.bvhtree import BVHTree

numpy.bool = bool  # Blender 3.4's importer uses this alias, which NumPy 1.24 dropped.


def load(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importers = {".glb": bpy.ops.import_scene.gltf, ".gltf": bpy.ops.import_scene.gltf,
                 ".fbx": bpy.ops.import_scene.fbx, ".obj": bpy.ops.wm.obj_import,
                 ".stl": partial(bpy.ops.import_mesh.stl, axis_forward="-Z", axis_up="Y")}
    importers[os.path.splitext(path)[1]](filepath=os.path.abspath(path))
    bpy.context.view_layer.update()


def in_world(thing):
    mesh = bmesh.new()
    mesh.from_mesh(thing.data)
    mesh.transform(thing.matrix_world)
    return mesh


def feeding(socket):
    """The image that reaches a shader's input."""
    for link in socket.links:
        if link.from_node.type == "TEX_IMAGE":
            return link.from_node.image
        for earlier in link.from_node.inputs:
            if image := feeding(earlier):
                return image
    return None


def shader_of(thing):
    return next(node for node in thing.active_material.node_tree.nodes
                if node.type == "BSDF_PRINCIPLED")


def count_colors(thing, image):
    """Of merged props."""
    if not thing.name.endswith("_props"):
        return None
    pixels = numpy.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)
    places = {tuple(item.uv) for item in thing.data.uv_layers[0].data}
    return len({tuple(pixels[int(v * image.size[1]), int(u * image.size[0])]) for u, v in places})


def describe(thing):
    mesh = in_world(thing)
    sockets = shader_of(thing).inputs if thing.active_material else []
    images = {socket.name: feeding(socket) for socket in sockets if feeding(socket)}
    arrived = {
        "triangles": sum(len(face.verts) - 2 for face in mesh.faces),
        "materials": len(thing.data.materials),
        "textures": {name: list(image.size) for name, image in images.items()},
        "colors": count_colors(thing, images.get("Base Color")),
        "location": list(thing.matrix_world.translation),
        "vertices": [list(vertex.co) for vertex in mesh.verts][::50],
    }
    bmesh.ops.remove_doubles(mesh, verts=mesh.verts, dist=1e-7 * thing.dimensions.length)
    return arrived | {"open_edges": sum(not edge.is_contiguous for edge in mesh.edges),
                      "volume": mesh.calc_volume(signed=True)}


def cast(name, rays):
    tree = BVHTree.FromBMesh(in_world(bpy.data.objects[name]))
    hits = (tree.ray_cast(Vector(origin), Vector(heading).normalized())[0]
            for origin, heading in rays)
    return [list(hit) if hit is not None else None for hit in hits]


def poses(seconds):
    scene = bpy.context.scene
    frame = seconds * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1)
    return {thing.name: {"position": list(thing.location), "scale": thing.scale.x,
                         "x_axis": list(thing.matrix_world.col[0].xyz)}
            for thing in bpy.data.objects if thing.type == "EMPTY"}


def add(data):
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def shoot(name, shots):
    """Orthographic renders, in linear light and bottom row first. With no `sun` they are unlit."""
    scene, thing = bpy.context.scene, bpy.data.objects[name]
    for other in bpy.data.objects:
        other.hide_render = other != thing
    scene.render.engine = "CYCLES"
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = os.path.abspath("shot.exr")
    scene.cycles.samples, scene.cycles.max_bounces = 4, 0
    scene.cycles.use_denoising, scene.cycles.filter_width = False, 0.01
    scene.camera = add(bpy.data.cameras.new("camera"))
    scene.camera.data.type = "ORTHO"
    sun = add(bpy.data.lights.new("sun", "SUN"))
    sun.data.cycles.cast_shadow = False
    shader = shader_of(thing)
    shader.inputs["Specular"].default_value = 0
    pictures = []
    for shot in shots:
        sun.data.energy = numpy.pi if "sun" in shot else 0
        if "sun" in shot:
            sun.rotation_euler = Vector(shot["sun"]).to_track_quat("Z", "Y").to_euler()
        else:
            thing.active_material.node_tree.links.new(
                shader.inputs["Base Color"].links[0].from_socket, shader.inputs["Emission"])
            shader.inputs["Emission Strength"].default_value = 1
        scene.camera.location = shot["from"]
        scene.camera.rotation_euler = Vector(shot["from"]).to_track_quat("Z", "Y").to_euler()
        scene.camera.data.ortho_scale = shot["width"]
        size = scene.render.resolution_x = scene.render.resolution_y = shot["pixels"]
        bpy.ops.render.render(write_still=True)
        image = bpy.data.images.load(scene.render.filepath)
        steps = [((i + 0.5) / size - 0.5) * shot["width"] for i in range(size)]
        rays = [(scene.camera.matrix_world @ Vector((x, y, 0)), -Vector(shot["from"]))
                for y in steps for x in steps]
        pictures.append({"light": numpy.array(image.pixels[:]).reshape(-1, 4)[:, :3].tolist(),
                         "points": cast(name, rays)})
        bpy.data.images.remove(image)
    return pictures


def main(model, questions, report):
    with open(questions, encoding="utf-8") as file:
        asked = json.load(file)
    load(model)
    name = asked.get("object")
    answers = {"meshes": {thing.name: describe(thing)
                          for thing in bpy.data.objects if thing.type == "MESH"}}
    if "rays" in asked:
        answers["hits"] = cast(name, asked["rays"])
    if "times" in asked:
        answers["poses"] = [poses(seconds) for seconds in asked["times"]]
    if "shots" in asked:
        answers["shots"] = shoot(name, asked["shots"])
    with open(report, "w", encoding="utf-8") as file:
        json.dump(answers, file)


main(*sys.argv[sys.argv.index("--") + 1:])
