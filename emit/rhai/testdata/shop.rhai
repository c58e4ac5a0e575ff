// Uses shop.form as a host would.

let game = new_game(1, #{ gold: 20 });
same([rate(), players(), game.setup()], [60, 2, #{ gold: 20, cursed: false }]);
same(game.effects(), [#{ type: "Bell", args: #{} }]);
same([game.variable("newest"), game.variable("stock")], [(), #{ sword: 3, shield: 4 }]);
let wall = game.variable("wall");
same([wall.cells, wall.tint, wall.long.len(), wall.wide.len()], [[[0, 1, 0], [0, 0, 5]], 0xff880080, 40, 2000]);

let buy = #{ type: "Buy", sender: 1, args: #{ order: #{ item: "sword", extras: [1, 2] } } };
same(game.step([#{ move: 1, aim: -1.5 / 65536 }, #{ aim: 2 }], [buy]), ());
same(game.inputs(), [#{ move: 1, aim: -2.0 / 65536, crash: false }, #{ move: 0, aim: 2.0, crash: false }]);
same(game.effects(), [#{ type: "Sold", args: #{ item: "sword", to: 1, note: "merci \"à\" \\ vous\n" } }]);
same([game.variable("gold"), game.variable("last")], [26, #{ item: "sword", at: #{ x: 0.5, y: -1.0 }, extras: [1, 2] }]);

game.step([]);
let guard = #{ id: 1, fields: #{ pos: #{ x: 0.5, y: -1.0, z: 3.0 }, post: #{ x: 1, y: -2 } }, states: ["Awake"], ages: #{ Awake: 1, Asleep: 0 } };
same([game.entities("Guard"), game.entity("Guard", game.variable("newest")), game.count("Guard")], [[guard], guard, 1]);
for id in [(), 0, 2, "1", 1.0, (1 << 32) + 1] {
    same(game.entity("Guard", id), ());
}
same([game.tick(), game.states(), game.ages(), game.finished()], [2, ["Open"], #{ Open: 2, Closed: 0 }, false]);

// What the Form cannot take is refused, and changes nothing.
same(game.refused(|| this.step([#{}, #{ aim: 2.1 }])), "bad-input: inputs[1].aim must be a number from -2.0 to 2.0");
same(game.refused(|| this.step([#{ mov: 1 }])), "bad-input: inputs[0] has no field \"mov\"");
same(game.refused(|| this.step([#{}, #{}, #{}])), "bad-input: inputs must be an array of length 2 or less");
for input in [3, [], #{ move: 2 }, #{ move: 1.0 }, #{ aim: "1" }, #{ aim: 1.0e300 }, #{ aim: 0.0 / 0.0 }, #{ crash: 1 }] {
    same(type_of(game.refused(|| this.step([input]))), "string");
}
for order in [(), #{ item: "axe" }, #{ item: 0 }, #{ extras: [1, 2, 3] }, #{ extras: [10] }, #{ at: #{ x: 0 } }] {
    same(type_of(game.refused(|| this.step([], [#{ type: "Buy", args: #{ order: order } }]))), "string");
}
for event in [(), #{}, #{ type: "Sold" }, #{ type: "Close", sender: 2 }, #{ type: "Close", from: 1 }] {
    same(type_of(game.refused(|| this.step([], [event]))), "string");
}
let crowd = [];
crowd.pad(4097, #{ type: "Close" });
same(game.refused(|| this.step([], crowd)), "bad-input: events must be an array of length 4096 or less");
same(game.refused(|| this.reset(1.5)), "bad-input: seed must be an integer");
same(game.refused(|| this.reset(0, #{ gold: 101 })), "bad-input: setup.gold must be an integer from 0 to 100");
same(game.refused(|| this.variable("silver")), "bad-input: name must be that of a var");
same(game.refused(|| this.entities("Thief")), "bad-input: kind must be the name of a kind of entity");

let snapshot = game.save();
same(game.refused(|| this.restore("FSNP")), "not-snapshot: a snapshot must be a blob");
same(game.refused(|| this.restore(blob(1 << 22))), "not-snapshot: not a snapshot");
same(game.refused(|| this.restore(snapshot + blob(1 << 22))).contains("damaged"), true);
same(game.refused(|| this.rewind(snapshot)), "not-snapshot: not a memento of this Form");
same([game.canonical() == snapshot.extract(48), game.checksum()], [true, snapshot.parse_le_int(44, 4)]);

// A fault is a value, until a restore, a rewind or a reset. A copy of a game is a game.
let memento = game.remember();
let twin = game;
twin.step([], [buy]);
let fault = #{ kind: "divide-by-zero", tick: 2, file: "shop.form", line: game.step([#{}, #{ crash: true }]).line, message: "division by zero" };
same([game.step([]), game.fault(), game.effects(), twin.fault()], [fault, fault, [], ()]);
for action in [|| this.save(), || this.hash(), || this.checksum(), || this.remember()] {
    same(game.refused(action), "faulted: the game has faulted; reset or restore it first");
}
let other = new_game(9);
game.rewind(memento);
other.restore(snapshot);
for each in [game, other] {
    each.step([], [buy]);
    same(each.save() == twin.save(), true);
}
same([new_game(0, #{ cursed: true }).fault().kind, game.reset(-1), game.checksum()], ["assert", (), new_game(-1).checksum()]);
game.step([], [#{ type: "Close" }]);
same([game.finished(), game.states()], [true, ["Closed"]]);
