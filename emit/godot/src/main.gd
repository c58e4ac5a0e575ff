# Plays the Form: one tick in each physics frame, with the keys of the input map.
#
# After "--" it takes --scenario NAME, --seed N and --record FILE. A script that extends this one can
# set `setup` before it is ready, and read `game` at each `ticked`.
extends Node

signal started
signal ticked

const Controls = preload("play/controls.gd")
const Cues = preload("play/cues.gd")
const Form = preload("rules/form.gd")
const Game = preload("rules/game.gd")
const Hands = preload("play/hands.gd")
const Port = preload("play/port.gd")
const Scenario = preload("play/scenario.gd")

const RECORDER = "res://scripts/rules/recorder.gd"
const SAVED_GAME = "user://saved_game.snapshot"
const GRACE = 0.6  # the seconds after the end in which no button restarts, since one may still be hammered

var game: Game
var hands: Hands
var cues: Cues
var stage
var setup: Dictionary = {}
# Of the next game.
var seed_value: int = 0

var _is_shown: bool = false
var _ended: float = 0.0  # seconds ago
var _keeps: bool = Controls.SAVE != ""
var _recorder = null
var _log = null  # its file


func _ready() -> void:
	stage = $Stage
	hands = Hands.new(stage)
	cues = Cues.new(stage)
	cues.connect("save_wanted", Callable(self, "_keep"))
	add_child(cues)
	var options: Dictionary = _options()
	if options.has("--seed"):
		seed_value = _seed(options["--seed"])
	if options.has("--scenario"):
		setup = Scenario.setup(options["--scenario"])
		if setup.is_empty():
			push_warning("the setup has no scenario %s, so the game starts as usual" % options["--scenario"])
	_keeps = _keeps and options.is_empty()  # a run that was asked for is the same each time
	game = Game.new(seed_value, setup)
	if _keeps:
		game.restore(Port.read(SAVED_GAME))  # one that is missing or refused leaves the new game
	if options.has("--record"):
		_record(options["--record"])
	_begin()


func _physics_process(delta: float) -> void:
	if _is_over():
		_ended += delta
		if Controls.RESTART_AFTER > 0 and _ended >= Controls.RESTART_AFTER:
			restart()
		return
	if hands.looks():
		_show()
	var turn: Dictionary = hands.take()
	var stepper = game if _recorder == null else _recorder
	if stepper.step(turn.inputs, turn.events) > Game.Status.FAULTED:
		push_error(game.refusal)
	_is_shown = false
	if not game.fault().is_empty():
		_report(game.fault())
		return
	cues.react(game)
	if game.finished() or (Controls.SAVE == "always" and game.tick() % Game.RATE == 0):
		_keep()
	emit_signal("ticked")


func _process(_delta: float) -> void:
	_show()


func _unhandled_input(event: InputEvent) -> void:
	if _is_over() and _ended >= GRACE and event.is_action_pressed(Controls.RESTART):
		restart()
		return
	if event is InputEventMouseButton:
		_show()
	hands.hear(event)


func _exit_tree() -> void:
	_end_log()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and hands != null:
		hands.let_go()


# Starts a new game, with the next seed.
func restart() -> void:
	_end_log()
	seed_value += 1
	game.reset(seed_value, setup)
	_begin()


func _begin() -> void:
	_ended = 0.0
	_is_shown = false
	$Status.text = ""
	hands.forget()
	cues.begin(game)
	if not game.fault().is_empty():
		_report(game.fault())
	emit_signal("started")


func _is_over() -> bool:
	return game.finished() or not game.fault().is_empty()


func _show() -> void:
	if _is_shown or not game.fault().is_empty():
		return
	_is_shown = true
	var fault: Dictionary = stage.show_game(game)
	if not fault.is_empty():
		_report(fault)
	else:
		$Status.text = "" if Controls.HAS_VIEW else _state_as_text()


func _report(fault: Dictionary) -> void:
	var text: String = "%s:%d: fault[%s] at tick %d: %s" % [fault.file, fault.line, fault.kind, fault.tick, fault.message]
	if $Status.text == "":
		push_error(text)
	$Status.text = text


func _state_as_text() -> String:
	var text: String = "tick %d %s" % [game.tick(), game.states().keys()]
	for variable in Form.VARS:
		text += "\n%s = %s" % [variable, str(game.variable(variable)).substr(0, 160)]
	return text


# Only the first game is recorded.
func _record(path: String) -> void:
	_log = Port.open(path, true) if ResourceLoader.exists(RECORDER) else null
	if _log == null:
		push_error("cannot record to %s" % path)
		return
	_recorder = load(RECORDER).new(game)
	_recorder.connect("logged", Callable(self, "_write_log"))
	_recorder.start(seed_value, setup)


func _write_log(bytes: PackedByteArray) -> void:
	_log.store_buffer(bytes)
	if _log.has_method("flush"):  # so that a crash leaves the log; Godot 3.2 cannot
		_log.flush()


func _end_log() -> void:
	if _recorder != null:
		_recorder.close()
		_log.close()
		_recorder = null


# The saved game is replaced whole or not at all. One that has ended is not kept.
func _keep() -> void:
	var file = Port.open(SAVED_GAME + ".new", true) if _keeps else null
	if file != null:
		file.store_buffer(PackedByteArray() if game.finished() else game.save())
		var written: bool = file.get_error() == OK
		file.close()
		if written:
			Port.rename(SAVED_GAME + ".new", SAVED_GAME)


static func _options() -> Dictionary:
	var options: Dictionary = {}
	var words: Array = Port.arguments()
	for i in words.size():
		for flag in ["--scenario", "--seed", "--record"]:
			if words[i] == flag and i + 1 < words.size():
				options[flag] = words[i + 1]
			elif words[i].begins_with(flag + "="):
				options[flag] = words[i].trim_prefix(flag + "=")
	return options


# Godot's to_int has 32 or 63 bits, and a seed 64.
static func _seed(digits: String) -> int:
	var n: int = 0
	for digit in digits:
		n = 10 * n + digit.to_int()
	return n
