"""Runs a region's own script, and prints where Blender has its props and its sun.

blender -b --factory-startup --python-exit-code 1 -P blender_region.py -- NAME_blender.py OUT.json
"""
import json
import runpy
import sys

import bpy
from mathutils import Vector

script, report = sys.argv[sys.argv.index("--") + 1:]
runpy.run_path(script)
instances = [{"place": list(one.matrix_world.translation),
              "x_axis": list(one.matrix_world.col[0].xyz)}
             for one in bpy.context.evaluated_depsgraph_get().object_instances if one.is_instance]
with open(report, "w", encoding="utf-8") as file:
    json.dump({"instances": instances,
               "to_sun": list(bpy.data.objects["Sun"].matrix_world.to_3x3() @ Vector((0, 0, 1)))},
              file)
