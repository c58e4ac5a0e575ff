# Spells the arguments of reset and step, for a game, a recorder or a session.
#
# Each method leaves its bytes at the start of a program's, and gives their length. If a value
# is refused it gives -1, and `refusal` says why.

const Codec = preload("codec.gd")
const Form = preload("form.gd")

const MOST_EVENTS = 4096
const BAD_INPUT = "an input, host event or setup value is outside its range"

var refusal: String = ""
var codec: Codec

var _bytes: StreamPeerBuffer
var _room: int


func _init(program) -> void:
	_bytes = program.bytes
	_room = program.BYTES_SIZE
	codec = Codec.new(_bytes, Form.TYPES, Form.STRINGS)


# They stand after the bytes that are there already, if `at` is not 0.
func start(seed_value: int, setup: Dictionary, at: int = 0) -> int:
	_bytes.seek(at)
	_bytes.put_64(seed_value)
	return _length(codec.write_part("setup", Form.SETUP, setup))


func turn(inputs: Array, events: Array) -> int:
	_bytes.seek(0)
	var all: Array = inputs.duplicate()
	if all.size() < Form.PLAYERS:
		all.resize(Form.PLAYERS)
	var fits: bool = codec.write_part("inputs", Form.INPUTS, all)
	if fits and events.size() > MOST_EVENTS:
		fits = false
		codec.problem = "a step takes at most %d host events" % MOST_EVENTS
	for i in events.size():
		fits = fits and _event("events[%d]" % i, events[i])
	return _length(fits)


func one_input(input: Dictionary) -> int:
	_bytes.seek(0)
	return _length(codec.write_part("input", Form.INPUT, input))


func one_event(event: Dictionary) -> int:
	_bytes.seek(0)
	return _length(_event("event", event))


# Reads the effect of a number, whose arguments a call has left.
func effect(number: int) -> Dictionary:
	var row: Array = Form.EFFECTS[number]
	return {"type": row[0], "args": codec.first(row[1])}


func _event(path: String, event) -> bool:
	var row = Form.EVENTS.get(event.get("type")) if event is Dictionary else null
	if row == null:
		codec.refuse("a Dictionary whose type is one of %s" % [Form.EVENTS.keys()], event)
		codec.problem = path + codec.problem
		return false
	for key in event:
		if not (str(key) in ["type", "sender", "args"]):
			codec.problem = "%s has a type, a sender and args, but no %s" % [path, key]
			return false
	_bytes.put_32(row[0])
	return (
		codec.write_part(path + ".sender", Form.PLAYER, event.get("sender"))
		and codec.write_part(path + ".args", row[1], event.get("args"))
	)


func _length(fits: bool) -> int:
	if fits and _bytes.get_position() <= _room:
		return _bytes.get_position()
	refusal = BAD_INPUT if fits else codec.problem
	return -1
