"""Imports a GLB into Blender and writes what arrived as JSON.

blender -b --factory-startup --python-exit-code 1 -P blender_import.py -- IN.glb OUT.json
"""
import json
import sys

import bmesh
import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses this alias, which NumPy 1.24 dropped.


def color_at(pixels, uv):
    """Bilinear, as a renderer would sample it."""
    x, y = uv[0] * pixels.shape[1] - 0.5, uv[1] * pixels.shape[0] - 0.5
    column, row = int(x), int(y)
    block = pixels[row:row + 2, column:column + 2, :3]
    return numpy.einsum("i,j,ijk", [row + 1 - y, y - row], [column + 1 - x, x - column], block)


def seam_step(mesh, image):
    """The largest difference in color between the two sides of a texture seam."""
    pixels = numpy.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)
    layer = mesh.loops.layers.uv.active
    largest = 0.0
    for vertex in mesh.verts:
        places = {tuple(loop[layer].uv) for loop in vertex.link_loops}
        if len(places) > 1:
            colors = [color_at(pixels, uv) for uv in places]
            largest = max(largest, float(numpy.ptp(colors, axis=0).max()))
    return largest


def describe(thing):
    nodes = thing.active_material.node_tree.nodes
    images = {node.image.name.split("_")[-1]: node.image for node in nodes
              if node.type == "TEX_IMAGE" and node.outputs["Color"].is_linked}
    mesh = bmesh.new()
    mesh.from_mesh(thing.data)
    bmesh.ops.remove_doubles(mesh, verts=mesh.verts, dist=1e-6 * thing.dimensions.length)
    return {
        "open_edges": sum(not edge.is_contiguous for edge in mesh.edges),
        "volume": mesh.calc_volume(signed=True),
        "location": list(thing.location),
        "vertices": [list(vertex.co) for vertex in mesh.verts][::50],
        "textures": {role: list(image.size) for role, image in images.items()},
        "seam_step": seam_step(mesh, images["color"]),
    }


model, report = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
with open(report, "w", encoding="utf-8") as file:
    json.dump({thing.name: describe(thing) for thing in bpy.data.objects if thing.type == "MESH"},
              file)
