// Reads scenes and patches.

function readNodes(schema, reader) {
  var nodes = [];
  for (var count = reader.readInt(); count > 0; count--) nodes.push(readNode(schema, reader));
  return nodes;
}

function readNode(schema, reader) {
  var index = reader.readInt();
  var parent = reader.readInt();
  var path = reader.readText();
  var pathEnd = reader.at;
  var key = decodeText(reader.view, pathEnd - reader.readInt(), pathEnd);
  var components = {};
  for (var end = reader.readInt() + reader.at; reader.at < end; ) {
    var component = schema.components[reader.readInt()];
    reader.readInt(); // the size of its fields
    put(components, component.name, reader.read(component.fields));
  }
  var parentPath = parent < 0 ? null : path.slice(0, -key.length - 1);
  return { key: key, path: path, index: index, parent: parent < 0 ? null : parent, parentPath: parentPath, components: components };
}

// Gives the roots, each with its children.
function readTree(schema, reader) {
  var nodes = readNodes(schema, reader);
  var roots = [];
  nodes.forEach(function (node) {
    node.children = [];
    (node.parent === null ? roots : nodes[node.parent].children).push(node);
  });
  return roots;
}

function readPaths(reader) {
  var paths = [];
  for (var count = reader.readInt(); count > 0; count--) paths.push(reader.readText());
  return paths;
}
