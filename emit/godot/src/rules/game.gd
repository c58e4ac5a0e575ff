# One run of the Form. Games share nothing.
#
# A call that is refused gives a Status above FAULTED, changes nothing, and leaves the reason in
# `refusal`. form.gd lists the Form's names and types.

enum Status { DONE, FAULTED, BAD_INPUT, NOT_SNAPSHOT, OTHER_VERSION, OTHER_LAYOUT, DAMAGED }

const Calls = preload("calls.gd")
const Form = preload("form.gd")
const Rules = preload("rules.gd")
const SceneReader = preload("scene_reader.gd")
const Vars = preload("vars.gd")

const PLAYERS = Form.PLAYERS
const RATE = Form.RATE

const HASH_ERRAND = 9

# By Status.
const REFUSALS = [
	"",
	"the game has faulted; reset or restore it first",
	Calls.BAD_INPUT,
	"not a snapshot",
	"the snapshot has an unknown format version",
	"the snapshot is of a Form with another state layout",
	"the snapshot is damaged, or holds a state that this Form cannot have",
]


# A copy of a game's state that stays in this process. See remember.
class Memento:
	var _state: PackedByteArray = PackedByteArray()


# Has a typed method for each of the Form's vars.
var vars: Vars
# Why the last call that was refused was.
var refusal: String = ""
# The engine's vectors round to 32 bits. With this, a vector is read as a Dictionary instead.
var exact_vectors: bool = false

var _rules: Rules
var _calls: Calls


# Starts a run. If the Form faults before its first tick, fault() says so. A setup that is
# refused is reported as an error, and the default one takes its place.
func _init(seed_value: int = 0, chosen: Dictionary = {}) -> void:
	_rules = Rules.new()
	_calls = Calls.new(_rules)
	vars = Vars.new(_rules)
	if reset(seed_value, chosen) == Status.BAD_INPUT:
		push_error(refusal)
		reset(seed_value)


# Starts again as a new game does, in the same memory. A field that is left out has its default.
func reset(seed_value: int = 0, chosen: Dictionary = {}) -> int:
	var length: int = _calls.start(seed_value, chosen)
	return _refuse(_calls.refusal) if length < 0 else _judge(_rules.api_reset(length))


# Runs one tick with a Dictionary for each player, and host events as {type, sender, args}.
# A player or a field that is left out has its default.
func step(given: Array = [], events: Array = []) -> int:
	var length: int = _calls.turn(given, events)
	return _refuse(_calls.refusal) if length < 0 else _judge(_rules.api_step(length))


# The fault that has ended the run, as {kind, tick, file, line, message}, or else {}.
func fault() -> Dictionary:
	return _fault_at(_rules.api_faulted())


# How many ticks have finished.
func tick() -> int:
	return _rules.api_tick()


# Whether the Form's chart has reached a final state at its root.
func finished() -> bool:
	return _rules.api_finished() != 0


# What the last step or reset emitted, in order, each as {type, args}.
func effects() -> Array:
	var all: Array = []
	_calls.codec.exact = exact_vectors
	for i in _rules.api_effects():
		all.append(_calls.effect(_rules.api_effect(i)))
	return all


# The setup that the run started with.
func setup() -> Dictionary:
	_rules.api_setup()
	return _result(Form.SETUP)


# Each player's input in the last tick.
func inputs() -> Array:
	_rules.api_input()
	return _result(Form.INPUTS)


# The age of each active state of the Form's chart, by name, in document order.
func states() -> Dictionary:
	_rules.api_ages()
	return _result(Form.STATES)


# A copy of a var, by its name in the Form.
func variable(wanted: String):
	var row: Array = _look_up(Form.VARS, "var", wanted)
	if row.is_empty():
		return null
	_rules.call(row[0])
	return _result(row[1])


# How many entities of a kind there are.
func count(kind: String) -> int:
	var row: Array = _look_up(Form.KINDS, "kind", kind)
	return 0 if row.is_empty() else _rules.call(row[0])


# Copies of a kind's entities in spawn order, each as {id, fields, states}.
func entities(kind: String) -> Array:
	var all: Array = []
	for number in count(kind):
		all.append(_entity(Form.KINDS[kind], number))
	return all


# A copy of the entity with an id, or {} unless it is alive and of that kind.
func entity(kind: String, id: int) -> Dictionary:
	var row: Array = _look_up(Form.KINDS, "kind", kind)
	var number: int = -1 if row.is_empty() or id < 1 or id > 0x7FFFFFFF else _rules.call(row[1], id)
	return {} if number < 0 else _entity(row, number)


# What the Form's view shows to a player, as {nodes, fault}. For any other viewer it gives {}.
func scene(viewer: int = 0) -> Dictionary:
	return _view("api_scene", viewer, ["nodes"])


# Like scene, but only what differs from the last that either of them built, as
# {removed, added, changed, fault}. The first adds every node.
func patch(viewer: int = 0) -> Dictionary:
	return _view("api_patch", viewer, ["removed", "added", "changed"])


# A snapshot, which any target can restore. It is empty after a fault.
func save() -> PackedByteArray:
	return _rules.take(0, _unless_faulted(_rules.api_save()))


# Goes on from a snapshot, with no effects and no fault.
func restore(snapshot: PackedByteArray) -> int:
	return _judge(_rules.api_restore(_rules.give_snapshot(snapshot, Rules.BYTES_SIZE)))


# Like save, but faster, for the copy has no checksum.
func remember() -> Memento:
	var memento: Memento = Memento.new()
	memento._state = _rules.take(0, _unless_faulted(_rules.api_canonical()))
	return memento


# Like restore, for what remember gave on any game of this Form. The state is not checked.
func rewind(memento: Memento) -> int:
	if memento == null or memento._state.is_empty():
		return _judge(Status.NOT_SNAPSHOT)
	return _rules.api_resume(_rules.give(memento._state))


# The SHA-256 of the state's canonical bytes. It is empty after a fault.
func state_hash() -> PackedByteArray:
	var length: int = _unless_faulted(_rules.api_canonical())
	return _rules.digest(length) if length > 0 else PackedByteArray()


# A 32-bit digest of the same bytes, or -1 after a fault. In GDScript state_hash is the faster.
func checksum() -> int:
	var length: int = _unless_faulted(_rules.api_canonical())
	return _rules.api_checksum(length) if length > 0 else -1


# These three also serve a recorder or a session. This one runs the errand that its program asks for.
func _attend(program) -> void:
	var errand: int = program.api_subject()
	var answer: PackedByteArray
	if errand == HASH_ERRAND:
		answer = state_hash()
	else:
		answer = _rules.take(0, _rules.call("api_attend", errand, _rules.give(program.take(0, program.api_size()))))
	program.api_answer(program.give(answer))


func _judge(status: int) -> int:
	if status > Status.FAULTED:
		refusal = REFUSALS[status]
	return status


func _refuse(reason: String) -> int:
	refusal = reason
	return Status.BAD_INPUT


func _result(type: int):
	_calls.codec.exact = exact_vectors
	return _calls.codec.first(type)


func _entity(kind: Array, number: int) -> Dictionary:
	_rules.call(kind[2], number)
	return _result(kind[3])


func _view(entry: String, viewer: int, lists: Array) -> Dictionary:
	if viewer < 0 or viewer >= PLAYERS:
		_refuse("viewer must be an int in 0..=%d, not %d" % [PLAYERS - 1, viewer])
		return {}
	_rules.call(entry, viewer)
	_rules.bytes.seek(0)
	var verdict: int = _rules.bytes.get_32()
	var result: Dictionary = {}
	_calls.codec.exact = exact_vectors
	for list in lists:
		result[list] = [] if verdict != 0 else SceneReader.list(_rules.bytes, _calls.codec, list == "removed")
	result["fault"] = _fault_at(verdict)
	return result


# Sites count from 1.
func _fault_at(number: int) -> Dictionary:
	if number == 0:
		return {}
	var site: Array = Rules.SITES[number - 1]
	return {"kind": site[0], "tick": tick(), "file": site[1], "line": site[2], "message": site[3]}


# A wrong name is a mistake in the host's code, and so is reported as one.
func _look_up(table: Dictionary, sort: String, wanted: String) -> Array:
	if not table.has(wanted):
		push_error("the Form has no %s %s" % [sort, wanted])
	return table.get(wanted, [])


func _unless_faulted(length: int) -> int:
	if length == 0:
		refusal = REFUSALS[Status.FAULTED]
	return length
