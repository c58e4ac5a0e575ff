--!strict
-- Names each type that the package for Luau exports. It is only checked.
local market = require("./night_market")

local seed: market.Seed, setup: market.Setup, input: market.Input = 7, { gold = 20 }, { move = 1 }
local item: market.Item, at: market.Vec2 = "kite_shield", { x = 0, y = 1 }
local order: market.Order = { item = item, at = at, extras = { 1 } }
local buy: market.HostEvent = { type = "Buy", sender = 1, args = { order = order } }
local game: market.Game = market.new(seed, setup)
local fault: market.Fault?, effects: { market.Effect } = game:step({ input }, { buy }), game:effects()
local vars: market.Vars, entities: market.Entities, states: market.States = game.vars, game.entities, game:states()
local odd: market.Game_, floats: market.Session = vars.odd, vars.hash
local guards: market.Kind<market.Guard> = entities.Guard
local pos: market.Vec3 = guards:all()[1].pos
local scene: market.Scene, patch: market.Patch, memento: market.Memento = game:scene(), game:patch(), game:remember()
local node: market.Node = scene.nodes[1]
local components: market.Components = node.components
local text = components.Text
local align: market.SceneAlign? = text and text.align
print(fault, effects, states.Open, odd["end"], floats.depth, pos.z, patch.removed, memento, align)
