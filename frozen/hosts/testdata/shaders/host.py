import json
from pathlib import Path

folder = Path("package")
manifest = json.loads((folder / "shaders.json").read_text(encoding="utf-8"))
print(manifest["format"], manifest["form"])
for material in manifest["materials"]:
    files = [material[language] for language in ("wgsl", "spirv", "msl", "hlsl")]
    print(material["name"], material["pass"], material["source"], *files)
    for entry in material["entries"]:
        print(*(entry[key] for key in ("stage", "name", "msl_name", "hlsl_name")))
        files.append(entry["glsl"])
    print([name for name in files if (folder / name).stat().st_size > 0])
    for binding in material["bindings"]:
        keys = "name", "kind", "group", "binding", "msl_index", "size"
        print(*(binding[key] for key in keys))
        for member in binding["members"]:
            print(*(member[key] for key in ("name", "type", "offset", "default")))
    print(material["tolerance"]["error"], material["tolerance"]["share"])
