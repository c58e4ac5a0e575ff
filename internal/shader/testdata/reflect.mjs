// reflect.mjs LIBRARY FILE… writes what wgsl_reflect finds in each file to FILE.json, in the
// shape that Slang's reflection has.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [library, ...files] = process.argv.slice(2);
const { WgslReflect, ResourceType } = await import(pathToFileURL(library).href);

/** @param {{name: string, count?: number, format?: any}} type @returns {object} */
function describe(type) {
  const vector = /^vec(\d)([fi]?)$/.exec(type.name);
  if (type.name === "array") return { kind: "array", elementCount: type.count, elementType: describe(type.format) };
  if (vector) return { kind: "vector", elementCount: Number(vector[1]), elementType: describe(type.format ?? { name: `${vector[2]}32` }) };
  return { kind: "scalar", scalarType: { f32: "float32", i32: "int32" }[type.name] ?? type.name };
}

const kinds = { [ResourceType.Uniform]: "constantBuffer", [ResourceType.Texture]: "resource", [ResourceType.Sampler]: "samplerState" };

for (const file of files) {
  const parameters = new WgslReflect(readFileSync(file, "utf8")).getBindGroups().flat().map((resource) => ({
    name: resource.name,
    binding: { space: resource.group, index: resource.binding },
    type: {
      kind: kinds[resource.resourceType],
      elementType: { fields: resource.members?.map((m) => ({ name: m.name, type: describe(m.type), binding: { offset: m.offset, size: m.size } })) },
    },
  }));
  writeFileSync(`${file}.json`, JSON.stringify({ parameters }));
}
