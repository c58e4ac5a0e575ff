fn same(got, want) {
    if to_debug(got) != to_debug(want) {
        throw `got ${to_debug(got)}, want ${to_debug(want)}`;
    }
}

fn refusal_of(action) {
    let reason = "none";
    try {
        this.call(action);
    } catch (error) {
        reason = error.split(":")[0];
    }
    reason
}

fn report(of, fault) {
    same(fault.message.is_empty(), false);
    print(`${of} ${fault.kind} ${fault.file} ${fault.line} ${fault.tick}`);
}

let game = new_game(-1);
print(`seed ${game.hash()}`);
same([players(), rate(), game.reset(7), game.reset(7, #{ gold: 20 }), game.setup()], [2, 30, (), (), #{ gold: 20, cursed: false }]);
same(game.effects(), [#{ type: "Bell", args: #{} }]);
print(`start ${game.hash()}`);

game.step([#{ move: 1 }, #{ aim: -1.5 }], [#{ type: "Buy", sender: 1, args: #{ order: #{ item: "sword", extras: [1, 2] } } }]);
same(game.effects(), [#{ type: "Sold", args: #{ item: "sword", to: 1, note: "merci à \"vous\"" } }]);
same(game.inputs()[1], #{ move: 0, aim: -1.5, blur: false, crash: false });
game.step();
same(game.variable("last"), #{ item: "sword", at: #{ x: 0.5, y: -1.0 }, extras: [1, 2] });
same([game.tick(), game.variable("gold"), game.variable("stock").kite_shield, game.variable("floor_plan")[1][2]], [2, 26, 4, 5]);
same([game.variable("lamps"), game.variable("Supply_once_1"), game.variable("tint")], [[false, true], true, 0xff880080]);
same(game.variable("odd"), #{ class: 1, type: 2, end: 3, hit_points: 4, hitPoints: 5, "café": 6, "点": 7 });
same(game.variable("hash"), #{ depth: 0.125, wind: #{ x: 1.0, y: 2.0 }, gust: #{ x: 3.0, y: 4.0, z: 5.0 } });
same([game.states(), game.ages()], [["Open"], #{ Open: 2, Closed: 0 }]);
let guard = game.entities("Guard")[0];
same([guard.id, guard.fields], [1, #{ id: 9, pos: #{ x: 0.5, y: -1.0, z: 3.0 }, post: #{ x: 1, y: -3 } }]);
same([guard.states, guard.ages], [["Awake"], #{ Awake: 1, Fast_Asleep: 0 }]);
same([game.count("Guard"), game.entity("Guard", game.variable("newest")), game.entity("Guard", 2)], [1, guard, ()]);
let snapshot = game.save();
let memento = game.remember();
let twin = game;
same(game.canonical(), snapshot.extract(48));
print(`trade ${game.hash()} ${game.checksum()} ${snapshot.len()}`);

let nodes = game.scene(1).nodes;
let gold = nodes[1];
same([nodes.len(), gold.path, gold.key, gold.parent_path], [4, "hud/gold é", "gold é", "hud"]);
same([gold.index, gold.parent, nodes[0].parent, nodes[0].components.Transform.at.y], [1, 0, (), 1.0]);
same([gold.components.Text.text, gold.components.Text.align, nodes[2].components], ["26 €🐦", "center", #{ Lantern: #{ warmth: 0.5 } }]);
same(nodes[3].components.Badge, #{ own: 1, title: "Zoë", marks: [8, 9] });
game.step([], [#{ type: "Buy", args: #{ order: #{} } }]);
let patch = game.patch(1);
same([patch.removed, patch.added[0].path, patch.changed[0].path, patch.fault], [["hud/hint"], "#2", "hud/gold é", ()]);

same([game.refusal_of(|| this.step([#{ move: 2 }])), game.refusal_of(|| this.scene(2))], ["bad-input", "bad-input"]);
for pair in [[0, "not-snapshot"], [5, "other-version"], [8, "other-layout"], [50, "damaged"]] {
    let spoiled = snapshot;
    spoiled[pair[0]] ^= 64;
    same(game.refusal_of(|| this.restore(spoiled)), pair[1]);
}
game.step([#{ blur: true }]);
same(game.patch().fault, game.scene().fault);
report("view", game.scene().fault);
report("rules", game.step([#{ crash: true }]));
same(game.refusal_of(|| this.hash()), "faulted");

let other = new_game(0, #{ cursed: true });
same(other.fault().kind, "assert");
other.rewind(memento);
same(other.digest(), twin.digest());
game.restore(snapshot);
game.step([], [#{ type: "Close" }]);
same(game.finished(), true);
print(`end ${game.hash()}`);
