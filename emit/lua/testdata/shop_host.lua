-- Uses the package of emit/testdata/shop.form as a host would.

local check = require("check")
local shop = require("shop")

local equal, fails = check.equal, check.fails
local CRASH = { {}, { crash = true } }

do -- Defaults and texts come back whole, and only what there is can be read.
  local game = shop.new()
  equal(game.vars.newest, 0)
  game:step(nil, { { type = "Buy", sender = 1 } })
  equal(game:effects(), { { type = "Sold", args = { item = "shield", to = 1, note = 'merci "à" \\ vous\n' } } })
  equal({ game.vars.wall.cells, game.vars.wall.tint, game.vars.last.extras }, { { { 0, 1, 0 }, { 0, 0, 5 } }, 0xff880080, { 7 } })
  equal(tostring(game.vars.gold), "15")
  equal({ game.entities.Guard:get(1).id, game.entities.Guard:get(0) }, { 1 })
  fails("the Form has no var silver", function() return game.vars.silver end)
  fails("only the Form's rules can write gold", function() game.vars.gold = 1 end)
end

do -- Wrong values are refused, and change nothing.
  local game = shop.new()
  local before = game:hash()
  for field, values in pairs({ move = { 2, 0.5, true, "1", 2 ^ 32, 0 / 0, {} }, aim = { 2.1, 0 / 0, 1 / 0, 2 ^ 62, true, "1" }, crash = { 1, "" } }) do
    for _, value in ipairs(values) do
      fails("bad-input: inputs[2]." .. field .. " must be", game.step, game, { {}, { [field] = value } })
    end
  end
  fails('bad-input: inputs[1] has no field "mvoe"', game.step, game, { { mvoe = 1 } })
  for _, inputs in ipairs({ false, { move = 1 }, { {}, {}, {} }, { [0] = {} }, { 1 } }) do
    fails("bad-input: inputs", game.step, game, inputs)
  end
  local function buy(order)
    return { { type = "Buy", args = { order = order } } }
  end
  fails("bad-input: events[1].args.order.extras[2] must be a whole number in 0..=9, not 10", game.step, game, nil, buy({ extras = { 1, 10 } }))
  local crowd = {}
  for i = 1, 4097 do
    crowd[i] = { type = "Close" }
  end
  for _, events in ipairs({
    buy({ item = 0 }), buy({ item = "axe" }), buy({ at = { 0, 0 } }), buy({ extras = { 1, 1, 1 } }),
    { { type = "Close", sender = 2 } }, { { type = "Bell" } }, { { type = "Buy", price = 3 } }, { "Close" }, { type = "Close" }, crowd,
  }) do
    fails("bad-input: events", game.step, game, nil, events)
  end
  for _, seed in ipairs({ -1, 0.5, 2 ^ 64, 2 ^ 60, 0 / 0, "18446744073709551616", "", "0x10", {}, false }) do
    fails("bad-input: seed", game.reset, game, seed)
  end
  fails("bad-input: setup.gold", game.reset, game, 0, { gold = 101 })
  equal({ game:hash(), #game:effects() }, { before, 1 })
  equal(shop.new(2 ^ 53 - 1):hash(), shop.new("9007199254740991"):hash())
end

do -- Bad snapshots are refused.
  local game = shop.new()
  local snapshot = check.text(game:save())
  for at, reason in pairs({ [1] = "not-snapshot", [5] = "other-version", [9] = "other-layout", [51] = "damaged" }) do
    local spoiled = snapshot:sub(1, at - 1) .. string.char((snapshot:byte(at) + 1) % 256) .. snapshot:sub(at + 1)
    fails(reason .. ": ", game.restore, game, spoiled)
    fails(reason .. ": ", game.restore, game, spoiled .. string.rep("\0", 2 ^ 20))
  end
  fails("not-snapshot: ", game.restore, game, 48)
end

do -- A memento holds the whole state, and can be used again.
  local game = shop.new()
  game:step(nil, { { type = "Buy" }, { type = "Buy" } })
  local memento, early = game:remember(), shop.new(3)
  for _, source in ipairs({ game, early, game }) do
    local other = shop.new(9)
    assert(source:remember(memento) == memento)
    other:step(CRASH)
    fails("faulted: ", other.remember, other)
    other:rewind(memento)
    source:step()
    other:step()
    equal({ other:fault(), other:hash() }, { nil, source:hash() })
  end
  fails("not-snapshot: ", game.rewind, game, game:save())
  fails("bad-input: ", game.remember, game, {})
end

do -- A fault is a value, until a restore.
  local game = shop.new()
  game:step()
  local snapshot, hash = game:save(), game:hash()
  local fault = game:step(CRASH)
  equal(tostring(fault), "shop.form:44: fault[divide-by-zero] at tick 1: division by zero")
  equal(game:step(), { kind = "divide-by-zero", tick = 1, file = "shop.form", line = 44, message = "division by zero" })
  for _, call in ipairs({ game.hash, game.checksum, game.save }) do
    fails("faulted: ", call, game)
  end
  game:restore(snapshot)
  local a, b, c, d = check.text(snapshot):byte(45, 48)
  equal({ game:fault(), game:hash(), game:checksum() }, { nil, hash, a + 256 * (b + 256 * (c + 256 * d)) })
  equal(shop.new(0, { cursed = true }):fault().kind, "assert")

  if buffer then
    local room = buffer.create(buffer.len(snapshot) + 9)
    local length = game:save_into(room)
    game:step()
    game:restore(room, length)
    equal(game:hash(), hash)
    fails("bad-input: the snapshot needs a buffer of " .. length, game.save_into, game, buffer.create(9))
  end
end

do -- Numbers round to the nearest fixed.
  local game = shop.new()
  for steps, nearest in pairs({ [0.49999999999999994] = 0, [0.5] = 1, [-0.5] = -1, [-0.4] = 0, [-1.4] = -1, [2.5] = 3 }) do
    game:step({ { aim = steps / 65536 } })
    equal(game:inputs()[1].aim * 65536, nearest)
  end
end
