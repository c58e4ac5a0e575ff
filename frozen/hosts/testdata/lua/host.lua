-- For Lua, LuaJIT and Luau, which has buffers and names modules by their paths.
local market = require(buffer and "./night_market" or "night_market")

local function equal(got, want)
  if type(got) ~= "table" or type(want) ~= "table" then
    return got == want
  end
  for key in pairs(got) do
    if want[key] == nil then
      return false
    end
  end
  for key, value in pairs(want) do
    if not equal(got[key], value) then
      return false
    end
  end
  return true
end

local function same(got, want)
  if not equal(got, want) then
    error("not what it should be", 2)
  end
end

local function refusal(...)
  return string.match(select(2, pcall(...)), "^([%a-]+): ")
end

local function report(of, fault)
  same(tostring(fault), string.format("%s:%d: fault[%s] at tick %d: %s", fault.file, fault.line, fault.kind, fault.tick, fault.message))
  print(table.concat({ of, fault.kind, fault.file, fault.line, fault.tick }, " "))
end

local function read(game)
  local vars, guards = game.vars, game.entities.Guard
  same(vars.last, { item = "sword", at = { x = 0.5, y = -1 }, extras = { 1, 2 } })
  same({ game:tick(), vars.gold, vars.stock.kite_shield, vars.floor_plan[2][3] }, { 2, 26, 4, 5 })
  same({ vars.lamps, vars.Supply_once_1, vars.tint }, { { false, true }, true, 0xff880080 })
  same(vars.odd, { class = 1, type = 2, ["end"] = 3, hit_points = 4, hitPoints = 5, ["café"] = 6, ["点"] = 7 })
  same(vars.hash, { depth = 0.125, wind = { x = 1, y = 2 }, gust = { x = 3, y = 4, z = 5 } })
  same(game:states(), { Open = 2 })
  local guard = { id_ = 1, id = 9, pos = { x = 0.5, y = -1, z = 3 }, post = { x = 1, y = -3 }, states = { Awake = 1 } }
  same({ guards:all(), guards:count(), guards:get(vars.newest), guards:get(2) }, { { guard }, 1, guard })
end

local function look(game)
  local scene = game:scene(1)
  local hud = scene.roots[1]
  local gold = hud.children[1]
  same({ #scene.nodes, gold.path, gold.key, gold.parent_path }, { 4, "hud/gold é", "gold é", "hud" })
  same({ gold.index, gold.parent, hud.components.Transform.at.y, hud.parent, scene.fault }, { 2, 1, 1 })
  same({ gold.components.Text.text, gold.components.Text.align }, { "26 €🐦", "center" })
  same(scene.by_path["hud/hint"].components, { Lantern = { warmth = 0.5 } })
  same(scene.nodes[4].components.Badge, { own = 1, title = "Zoë", marks = { 8, 9 } })

  game:step(nil, { { type = "Buy" } })
  local patch = game:patch(1)
  same({ patch.removed, patch.added[1].path, patch.changed[1].path, patch.fault }, { { "hud/hint" }, "#2", "hud/gold é" })
end

same({ market.name, market.players, market.rate }, { "Night_Market", 2, 30 })
local game = market.new("18446744073709551615")
print("seed " .. game:hash())
same({ game:reset(7, { gold = 20 }), game:setup() }, { nil, { gold = 20, cursed = false } })
same(game:effects(), { { type = "Bell", args = {} } })
print("start " .. game:hash())

game:step({ { move = 1 }, { aim = -1.5 } }, { { type = "Buy", sender = 1, args = { order = { item = "sword", extras = { 1, 2 } } } } })
same(game:effects(), { { type = "Sold", args = { item = "sword", to = 1, note = 'merci à "vous"' } } })
same(game:inputs()[2], { move = 0, aim = -1.5, blur = false, crash = false })
game:step()
read(game)
local snapshot, memento, hash = game:save(), game:remember(game:remember()), game:hash()
if buffer then
  local room = buffer.create(1000)
  game:restore(room, game:save_into(room))
  snapshot = buffer.tostring(snapshot)
end
print(string.format("trade %s %.0f %d", game:hash(), game:checksum(), #snapshot))

look(game)
same({ refusal(game.step, game, { { move = 2 } }), refusal(game.scene, game, 2) }, { "bad-input", "bad-input" })
for at, reason in pairs({ [1] = "not-snapshot", [6] = "other-version", [9] = "other-layout", [51] = "damaged" }) do
  local spoiled = snapshot:sub(1, at - 1) .. string.char((snapshot:byte(at) + 64) % 256) .. snapshot:sub(at + 1)
  same(refusal(game.restore, game, spoiled), reason)
end
game:step({ { blur = true } })
report("view", game:scene().fault)
report("rules", game:step({ { crash = true } }))
same(refusal(game.hash, game), "faulted")

local other = market.new(0, { cursed = true })
same(other:fault().kind, "assert")
other:rewind(memento)
same(other:hash(), hash)
game:restore(snapshot)
game:step({}, { { type = "Close" } })
same(game:finished(), true)
print("end " .. game:hash())
