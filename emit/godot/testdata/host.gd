# Uses the rules of shop.form, stage.form and tank.form as a host would, each from a folder of its own.
extends SceneTree

const Shop = preload("res://shop/game.gd")
const Stage = preload("res://stage/game.gd")
const Tank = preload("res://tank/game.gd")
const Recorder = preload("res://shop/recorder.gd")
const Session = preload("res://shop/session.gd")

const DONE = Shop.Status.DONE
const IDLE = [{}, {}]


func _initialize() -> void:
	for test in ["_values", "_refusals", "_faults", "_snapshots", "_scenes", "_floats", "_misuse"]:
		call(test)
		print("passed ", test)
	quit()


func _expect(got, wanted) -> void:
	if not _same(got, wanted):
		push_error("got %s, wanted %s" % [got, wanted])


func _same(got, wanted) -> bool:
	if typeof(got) != typeof(wanted):
		return false
	if not (got is Dictionary or got is Array):
		return got == wanted
	var same: bool = got.size() == wanted.size()
	for key in wanted if wanted is Dictionary else range(wanted.size()):
		same = same and (got is Array or got.has(key)) and _same(got[key], wanted[key])
	return same


func _buy(args: Dictionary) -> Array:
	return [{"type": "Buy", "sender": 1, "args": args}]


func _values() -> void:
	var game: Shop = Shop.new()
	_expect(game.step(IDLE, _buy({"order": {"at": Vector2(0.25, 1)}})), DONE)
	_expect(game.vars.last(), {"item": "shield", "at": Vector2(0.25, 1), "extras": [7]})
	_expect([game.vars.wall().cells, game.vars.wall().tint], [[[0, 1, 0], [0, 0, 5]], Color8(255, 136, 0, 128)])
	_expect(game.effects(), [{"type": "Sold", "args": {"item": "shield", "to": 1, "note": 'merci "à" \\ vous\n'}}])
	_expect([game.entity("Guard", 0), game.entity("Guard", (1 << 32) + 1)], [{}, {}])
	game.exact_vectors = true
	_expect(game.entities("Guard")[0].fields.post, {"x": 1, "y": -2})
	for example in [[0.5 - pow(2.0, -54), 0.0], [0.5, 1.0], [-0.5, -1.0], [-1.4, -1.0], [null, 16384.0]]:
		game.step([{"aim": null if example[0] == null else example[0] / 65536}])
		_expect(game.inputs()[0].aim * 65536, example[1])


func _refusals() -> void:
	var game: Shop = Shop.new()
	var before: PackedByteArray = game.state_hash()
	var many: Array = []
	for _i in 4097:
		many.append({"type": "Close"})
	for example in [
		[[{}, {}, {}], [], "inputs must be an Array of 2"],
		[[{}, {"move": 2}], [], "inputs[1].move must be an int in -1..=1, not 2"],
		[[{"move": 0.5}, {}], [], "inputs[0].move must be an int"],
		[[{"move": true}, {}], [], "inputs[0].move must be an int"],
		[[{"aim": NAN}, {}], [], "inputs[0].aim must be a number"],
		[[{"crash": 1}, {}], [], "inputs[0].crash must be a bool"],
		[[{"mvoe": 1}, {}], [], "inputs[0] has no field mvoe"],
		[IDLE, [{"type": "Sold"}], "events[0] must be a Dictionary whose type"],
		[IDLE, [{"type": "Buy", "price": 1}], "events[0] has a type, a sender and args, but no price"],
		[IDLE, [{"type": "Close", "sender": 2}], "events[0].sender must be an int in 0..=1"],
		[IDLE, _buy({"order": {"extras": [1, 10]}}), "events[0].args.order.extras[1] must be an int in 0..=9, not 10"],
		[IDLE, _buy({"order": {"extras": [1, 2, 3]}}), "events[0].args.order.extras must be an Array of at most 2"],
		[IDLE, _buy({"order": {"item": "axe"}}), "events[0].args.order.item must be one of"],
		[IDLE, _buy({"order": {"at": Vector3()}}), "events[0].args.order.at must be a vector"],
		[IDLE, many, "a step takes at most 4096"],
	]:
		_expect(game.step(example[0], example[1]), Shop.Status.BAD_INPUT)
		_expect(game.refusal.substr(0, example[2].length()), example[2])
	_expect([game.reset(1, {"gold": 101}), game.scene(2), game.patch(-1)], [Shop.Status.BAD_INPUT, {}, {}])
	_expect([game.state_hash(), game.effects().size()], [before, 1])


func _faults() -> void:
	var game: Shop = Shop.new(0, {"cursed": true})
	_expect([game.fault().kind, game.fault().tick], ["assert", 0])
	_expect([game.reset(), game.fault(), game.step(IDLE)], [DONE, {}, DONE])
	_expect(game.step([{}, {"crash": true}]), Shop.Status.FAULTED)
	_expect([game.fault().kind, game.fault().file, game.fault().tick], ["divide-by-zero", "shop.form", 1])
	_expect([game.save().size(), game.state_hash().size(), game.checksum()], [0, 0, -1])
	_expect([game.rewind(game.remember()), game.step(IDLE)], [Shop.Status.NOT_SNAPSHOT, Shop.Status.FAULTED])


func _snapshots() -> void:
	var game: Shop = Shop.new(-1)
	game.step(IDLE, _buy({}))
	var digests: Array = [game.state_hash(), game.checksum()]
	var snapshot: PackedByteArray = game.save()
	var memento = game.remember()
	game.step(IDLE)
	for back in [["restore", snapshot], ["rewind", memento]]:
		var other: Shop = Shop.new()
		_expect([other.call(back[0], back[1]), other.state_hash(), other.checksum()], [DONE] + digests)
	_expect(game.restore(Tank.new().save()), Shop.Status.OTHER_LAYOUT)
	_expect(game.restore(PackedByteArray()), Shop.Status.NOT_SNAPSHOT)
	snapshot.resize(1 << 22)
	_expect([game.restore(snapshot), game.tick()], [Shop.Status.DAMAGED, 2])


func _scenes() -> void:
	var game: Stage = Stage.new()
	var nodes: Array = game.scene(1).nodes
	_expect([nodes[1].path, nodes[1].key, nodes[1].parent_path, nodes[1].parent], ['hud/é "1"/🐦', 'é "1"/🐦', "hud", 0])
	_expect([nodes[2].key, nodes[2].components, nodes[0].parent], ["", {"Path": {}}, -1])
	_expect([nodes[1].components.Text.text, nodes[1].components.Text.align], ['«0» "\\ €🐦\n', "center"])
	_expect(nodes[3].components.Polygon.points, [Vector2(0, 1), Vector2(-2, 0.5)])

	game.step(IDLE, [{"type": "Hatch"}])
	var patch: Dictionary = game.patch(1)
	_expect([patch.removed, patch.added.size(), patch.changed.size(), patch.fault], [[], 1, 1, {}])
	var bird: Dictionary = patch.added[0].components.Bird
	_expect([bird.own, bird.name, bird.moods, bird.seen], [1, "Zoë", {"tame": 1.0, "wild": -2.5}, [[false, true]]])
	game.step([{"trouble": "divide"}, {}])
	_expect([game.scene().fault.kind, game.scene().nodes, game.fault()], ["divide-by-zero", [], {}])
	game.step(IDLE, [{"type": "Fly"}])
	_expect(game.patch(1).removed, ["#1"])


func _floats() -> void:
	var game: Tank = Tank.new()
	game.exact_vectors = true
	game.step([{"flow": 0.1, "aim": {"x": -1, "y": 0.3}}], [{"type": "Drop"}])
	_expect([game.setup().depth, game.vars.level(), game.variable("aim")], [3.14159265358979, 0.1, {"x": -1.0, "y": 0.3}])
	_expect(game.entities("Bubble")[0].fields.sizes, [0.1, pow(2.0, -1074)])
	_expect(game.effects()[0].args.root, sqrt(0.1))
	_expect(game.step([{"flow": INF}]), Shop.Status.BAD_INPUT)


func _misuse() -> void:
	var bad: int = Shop.Status.BAD_INPUT
	var session: Session = Session.new()
	session.receive(PackedByteArray([1, 2, 3]))
	session.leave()
	_expect([session.set_input({}), session.send({"type": "Close"}), session.tune(1, 1), session.poll(0)], [bad, false, bad, {}])
	for options in [{"seat": "spectator"}, {"seat": 2}, {"seat": 8}, {"seat": Session.REFEREE}, {"seed": "7"}, {"setup": []}, {"secret": "x"}]:
		_expect(session.start(options), bad)
	_expect([session.start(), session.start(), session.poll(0), session.status().seat], [DONE, bad, {"type": "connect"}, Session.NO_SEAT])

	var recorder: Recorder = Recorder.new(Shop.new(0, {"cursed": true}))
	_expect([recorder.step(), recorder.resume(), recorder.game.refusal.substr(0, 20)], [bad, Shop.Status.FAULTED, "the game has faulted"])
	_expect([recorder.start(), recorder.step(), recorder.start(), recorder.resume(), recorder.game.tick()], [DONE, DONE, bad, bad, 1])
