// Passes floats through tank.form. They are compared as text, which is exact.

let game = new_game(0);
same(game.setup(), #{ depth: 3.14159265358979 });
for flow in [5e-324, -1.7976931348623157e308, 0.1 + 0.2] {
    game.step([#{ flow: flow }]);
    same([game.variable("level"), game.effects()[0].args.root, game.scene(0).nodes[0].components.Gauge.level], [flow, sqrt(abs(flow)), flow]);
}
game.step([#{ flow: -0.0 }], [#{ type: "Drop", args: #{ probe: #{ readings: [-1] } } }]);
same([game.variable("level"), game.variable("last")], [0.0, #{ at: #{ x: 0.1, y: -2.0, z: 1e-300 }, readings: [-1.0] }]);
same(game.entities("Bubble")[0].fields.sizes, [0.1, 5e-324]);

// Rhai's own comparisons would let these pass.
same(game.refused(|| this.step([#{ aim: #{ x: 1.0000000000000002, y: 0 } }])), "bad-input: inputs[0].aim.x must be a number from -1.0 to 1.0");
same(type_of(game.refused(|| this.reset(0, #{ depth: -5e-324 }))), "string");
same(type_of(game.refused(|| this.step([#{ flow: 1.0 / 0.0 }]))), "string");
