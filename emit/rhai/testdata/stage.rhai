// Reads the scenes of stage.form as a host would.

let game = new_game(0);
game.step([], [#{ type: "Hatch" }, #{ type: "Hatch" }]);
let nodes = game.scene(1).nodes;
let label = "é \"1\"/🐦";
same(nodes.map(|node| node.key), ["hud", label, "", "edge", "#1", "#2"]);
same(nodes.map(|node| node.parent), [(), 0, 1, 0, (), ()]);
same([nodes[2].index, nodes[2].path, nodes[2].parent_path, nodes[0].parent_path], [2, `hud/${label}/`, `hud/${label}`, ()]);
same([nodes[1].components.Text.text, nodes[1].components.Text.align], ["«2» \"\\ €🐦\n", "center"]);
same([nodes[2].components, nodes[3].components.Polygon.points[1]], [#{ Path: #{} }, #{ x: -2.0, y: 0.5 }]);
let perch = #{ at: #{ x: 3, y: -4 }, marks: [] };
same(nodes[5].components.Bird, #{ own: 2, name: "Zoë", moods: #{ tame: 1.0, wild: -2.5 }, seen: [[false, true]], perch: perch });

same(game.patch(1), #{ fault: (), removed: [], added: [], changed: [] });
game.step([], [#{ type: "Fly" }, #{ type: "Hatch" }]);
let patch = game.patch(1);
same([patch.removed, patch.added.map(|node| node.path), patch.changed.map(|node| node.key)], [["#1"], ["#3"], [label]]);

same(game.refused(|| this.scene(2)), "bad-input: viewer must be an integer from 0 to 1");
game.step([#{ trouble: "divide" }]);
same([game.scene(0).fault.kind, game.scene(0).nodes, game.patch(0).fault.kind, game.fault()], ["divide-by-zero", [], "divide-by-zero", ()]);
