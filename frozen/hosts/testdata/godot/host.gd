# It is in the GDScript that Godot 3 and 4 share.
extends SceneTree

const Game = preload("res://scripts/rules/game.gd")


func _initialize() -> void:
	quit()
	_same([Game.PLAYERS, Game.RATE, InputMap.has_action("move_min"), InputMap.has_action("p2_close")], [2, 30, true, true])
	var game: Game = Game.new(-1)
	print("seed ", _hash(game))
	_same([game.reset(7, {"gold": 20}), game.setup()], [Game.Status.DONE, {"gold": 20, "cursed": false}])
	_same(game.effects(), [{"type": "Bell", "args": {}}])
	print("start ", _hash(game))

	game.step([{"move": 1}, {"aim": -1.5}], [{"type": "Buy", "sender": 1, "args": {"order": {"item": "sword", "extras": [1, 2]}}}])
	_same(game.effects(), [{"type": "Sold", "args": {"item": "sword", "to": 1, "note": 'merci à "vous"'}}])
	_same(game.inputs()[1], {"move": 0, "aim": -1.5, "blur": false, "crash": false})
	game.step()
	_read(game)
	var snapshot = game.save()
	var memento: Game.Memento = game.remember()
	var traded: String = _hash(game)
	print("trade %s %d %d" % [traded, game.checksum(), snapshot.size()])

	_look(game)
	_same([game.step([{"move": 2}]), game.refusal != "", game.scene(2)], [Game.Status.BAD_INPUT, true, {}])
	for pair in [[0, Game.Status.NOT_SNAPSHOT], [5, Game.Status.OTHER_VERSION], [8, Game.Status.OTHER_LAYOUT], [50, Game.Status.DAMAGED]]:
		snapshot[pair[0]] ^= 64
		_same(game.restore(snapshot), pair[1])
		snapshot[pair[0]] ^= 64
	game.step([{"blur": true}])
	_report("view", game.scene().fault)
	_same([game.step([{"crash": true}]), game.save().size(), game.checksum()], [Game.Status.FAULTED, 0, -1])
	_report("rules", game.fault())

	var other: Game = Game.new(0, {"cursed": true})
	_same([other.fault().kind, other.rewind(memento), _hash(other)], ["assert", Game.Status.DONE, traded])
	game.restore(snapshot)
	game.step([], [{"type": "Close"}])
	_same([game.finished(), game.fault()], [true, {}])
	_extend()
	print("end ", _hash(game))


func _read(game: Game) -> void:
	var vars = game.vars
	_same(vars.last(), {"item": "sword", "at": Vector2(0.5, -1), "extras": [1, 2]})
	_same([game.tick(), vars.gold(), vars.stock().kite_shield, vars.floor_plan()[1][2]], [2, 26, 4, 5])
	_same([vars.lamps(), vars.supply_once_1(), vars.tint()], [[false, true], true, Color8(255, 136, 0, 128)])
	_same(vars.odd(), {"class": 1, "type": 2, "end": 3, "hit_points": 4, "hitPoints": 5, "café": 6, "点": 7})
	_same(vars.hash_(), {"depth": 0.125, "wind": Vector2(1, 2), "gust": Vector3(3, 4, 5)})
	_same(game.states(), {"Open": 2})

	var guard: Dictionary = game.entities("Guard")[0]
	_same([guard.id, guard.fields.id, guard.fields.pos, int(guard.fields.post.y), guard.states], [1, 9, Vector3(0.5, -1, 3), -3, {"Awake": 1}])
	_same([game.count("Guard"), game.entity("Guard", vars.newest()), game.entity("Guard", 2)], [1, guard, {}])
	game.exact_vectors = true
	_same(game.variable("last").at, {"x": 0.5, "y": -1.0})
	game.exact_vectors = false


func _look(game: Game) -> void:
	var nodes: Array = game.scene(1).nodes
	var gold: Dictionary = nodes[1]
	_same([nodes.size(), gold.path, gold.key, gold.parent_path], [4, "hud/gold é", "gold é", "hud"])
	_same([gold.index, gold.parent, nodes[0].parent, nodes[0].components.Transform.at], [1, 0, -1, Vector3(1, 1, 0)])
	_same([gold.components.Text.text, gold.components.Text.align, nodes[2].components], ["26 €🐦", "center", {"Lantern": {"warmth": 0.5}}])
	_same(nodes[3].components.Badge, {"own": 1, "title": "Zoë", "marks": [8, 9]})

	game.step([], [{"type": "Buy"}])
	var patch: Dictionary = game.patch(1)
	_same([patch.removed, patch.added[0].path, patch.changed[0].path, patch.fault], [["hud/hint"], "#2", "hud/gold é", {}])


# What a script that extends the project's own can use.
func _extend() -> void:
	var main = load("res://Main.tscn").instantiate() if Engine.get_version_info().major > 3 else load("res://Main.tscn").call("instance")
	main.setup = {"gold": 30}
	main.seed_value = 7
	var signals: Array = []
	for each in main.get_signal_list():
		signals.append(each.name)
	_same([signals.has("started"), signals.has("ticked"), main.has_method("restart")], [true, true, true])
	_same([main.get_node("Stage").has_method("node_at"), "game" in main, "stage" in main], [true, true, true])
	main.free()


func _hash(game: Game) -> String:
	return game.state_hash().hex_encode()


func _report(of: String, fault: Dictionary) -> void:
	_same(fault.message != "", true)
	print("%s %s %s %d %d" % [of, fault.kind, fault.file, fault.line, fault.tick])


func _same(got, want) -> void:
	if not _equal(got, want):
		print("got %s, want %s" % [got, want])


func _equal(got, want) -> bool:
	if typeof(got) != typeof(want):
		return false
	if not (got is Dictionary or got is Array):
		return got == want
	var equal: bool = got.size() == want.size()
	for key in want if want is Dictionary else range(want.size()):
		equal = equal and (got is Array or got.has(key)) and _equal(got[key], want[key])
	return equal
