"""Reads files with OpenUSD.

read_usd.py check FILE...   prints all that its validators have against them
read_usd.py FILE TICK...    prints a list of what the stage shows at each tick, as JSON
"""

import json
import sys
from typing import Any

from pxr import Gf, Usd, UsdGeom, UsdLux, UsdValidation  # type: ignore


def check(paths: list[str]) -> None:
    context = UsdValidation.ValidationContext(
        UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    )
    for path in paths:
        for error in context.Validate(Usd.Stage.Open(path)):
            print(f"{path}: {error.GetErrorAsString()}")


def faces(prim: Usd.Prim, world: Gf.Matrix4d) -> list[dict[str, Any]]:
    mesh = UsdGeom.Mesh(prim)
    points = [list(world.Transform(Gf.Vec3d(p))) for p in mesh.GetPointsAttr().Get()]
    uvs = [
        [u, 1 - v]
        for u, v in prim.GetAttribute("primvars:st").Get() or [(0, 1)] * len(points)
    ]
    indices = list(mesh.GetFaceVertexIndicesAttr().Get())
    color = list(mesh.GetDisplayColorAttr().Get()[0])
    triangles = [indices[i : i + 3] for i in range(0, len(indices), 3)]
    return [
        {"points": [points[i] for i in t], "uvs": [uvs[i] for i in t], "color": color}
        for t in triangles
    ]


def picture(stage: Usd.Stage, tick: int) -> dict[str, Any]:
    shown: dict[str, Any] = {"places": {}, "faces": [], "data": {}, "lights": 0}
    for prim in stage.Traverse():
        thing = UsdGeom.Xformable(prim)
        if not thing or thing.ComputeVisibility(tick) == UsdGeom.Tokens.invisible:
            continue
        world = thing.ComputeLocalToWorldTransform(tick)
        if prim.HasAttribute("formc:key"):
            key = prim.GetAttribute("formc:key").Get()
            shown["places"][key] = list(world.ExtractTranslation())
            for attribute in prim.GetPropertiesInNamespace("formc"):
                shown["data"][f"{key} {attribute.GetName()}"] = str(attribute.Get(tick))
        elif prim.IsA(UsdGeom.Mesh):
            shown["faces"] += faces(prim, world)
        elif prim.IsA(UsdGeom.Camera):
            frustum = UsdGeom.Camera(prim).GetCamera(tick).frustum
            clip = frustum.ComputeViewMatrix() * frustum.ComputeProjectionMatrix()
            shown["clip"] = [list(row) for row in clip]
        elif prim.HasAPI(UsdLux.LightAPI):
            shown["lights"] += UsdLux.LightAPI(prim).GetIntensityAttr().Get(tick) > 0
    return shown


if sys.argv[1] == "check":
    check(sys.argv[2:])
else:
    json.dump(
        [picture(Usd.Stage.Open(sys.argv[1]), int(tick)) for tick in sys.argv[2:]],
        sys.stdout,
    )
