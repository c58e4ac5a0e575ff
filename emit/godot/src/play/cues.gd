# Watches a game from tick to tick, and plays the sounds, music and particles of its `controls`.
extends Node

signal save_wanted

const Codec = preload("../rules/codec.gd")
const Controls = preload("controls.gd")
const Sparks = preload("sparks.gd")
const Seat = preload("seat.gd")

const VOICES = 24

var _stage
var _sparks: Sparks
var _music: AudioStreamPlayer = AudioStreamPlayer.new()
var _voices: Array = []

var _states: Dictionary = {}
var _kinds: Dictionary = {}  # the fields of the entities of each watched kind, by id
var _heard: Dictionary = {}  # the sounds that this frame has started


func _init(stage) -> void:
	_stage = stage
	_sparks = Sparks.new(stage.theatre)
	stage.theatre.overlay.add_child(_sparks)
	add_child(_music)
	for _i in VOICES:
		_voices.append(AudioStreamPlayer.new())
		add_child(_voices.back())


func _process(_delta: float) -> void:
	_heard.clear()
	if _music.stream != null and not _music.playing:
		_music.play()


# Call it for a new or a restored game, which has the cues of the start and of its active states.
func begin(game) -> void:
	_music.stream = null
	_sparks.clear()
	_states = {}
	_kinds = {}
	if game.tick() > 0:
		_kinds = _watch(game)
	for reaction in Controls.REACTIONS:
		if reaction.on == "start":
			_run(reaction, {}, game)
	react(game)


# Call it after each tick.
func react(game) -> void:
	if Controls.REACTIONS.is_empty():
		return
	var states: Dictionary = game.states()
	var kinds: Dictionary = _watch(game)
	for reaction in Controls.REACTIONS:
		match reaction.on:
			"enter":
				if states.has(reaction.name) and not _states.has(reaction.name):
					_run(reaction, {}, game)
			"spawn":
				_run_for_others(reaction, kinds[reaction.name], _kinds.get(reaction.name, {}), game)
			"despawn":
				_run_for_others(reaction, _kinds.get(reaction.name, {}), kinds[reaction.name], game)
	_states = states
	_kinds = kinds
	for effect in game.effects():
		hear(effect, game)


# Runs the cues for one effect.
func hear(effect: Dictionary, game) -> void:
	for reaction in Controls.REACTIONS:
		if reaction.on == "effect" and reaction.name == effect.type and _matches(reaction.only, effect.args):
			_run(reaction, effect.args, game)


static func _watch(game) -> Dictionary:
	var kinds: Dictionary = {}
	for reaction in Controls.REACTIONS:
		if reaction.on in ["spawn", "despawn"] and not kinds.has(reaction.name):
			kinds[reaction.name] = {}
			for entity in game.entities(reaction.name):
				kinds[reaction.name][entity.id] = entity.fields
	return kinds


func _run_for_others(reaction: Dictionary, those: Dictionary, known: Dictionary, game) -> void:
	for id in those:
		if not known.has(id):
			_run(reaction, those[id], game)


func _run(reaction: Dictionary, subject: Dictionary, game) -> void:
	for cue in reaction.cues:
		var args: Dictionary = {}
		for argument in cue.args:
			args[argument] = _value(cue.args[argument], subject, game)
		match cue.name:
			"sound":
				_play(Controls.SOUNDS[cue.sound], args.volume, args.pitch * pow(2.0, args.vary * (2.0 * randf() - 1.0)))
			"music":
				_loop(null if cue.sound < 0 else _stage.assets.sound(Controls.MUSIC[cue.sound]), args.volume)
			"particles":
				args["color"] = Codec.color(args.color) if args.color is String else args.color
				_sparks.burst(args)
			"save":
				emit_signal("save_wanted")


static func _value(operand: Dictionary, subject: Dictionary, game):
	if not operand.has("from"):
		return operand.value
	if operand.from == "vars":
		return Seat.part_of({operand.path[0]: game.variable(operand.path[0])}, operand.path)
	return Seat.part_of(subject, operand.path)


# The voice that has played the longest makes room.
func _play(asset: String, volume: float, pitch: float) -> void:
	if _heard.has(asset):
		return
	_heard[asset] = true
	var voice: AudioStreamPlayer = _voices.pop_front()
	_voices.append(voice)
	voice.stream = _stage.assets.sound(asset)
	voice.volume_db = _decibels(volume)
	voice.pitch_scale = clamp(pitch, 0.125, 8.0)
	if voice.stream != null:
		voice.play()


func _loop(stream: AudioStream, volume: float) -> void:
	_music.volume_db = _decibels(volume)
	if _music.stream != stream:
		_music.stop()
		_music.stream = stream


static func _decibels(volume: float) -> float:
	return linear_to_db(clamp(volume, 0.0001, 4.0))


static func _matches(wanted, given) -> bool:
	if wanted is Dictionary or wanted is Array:
		if wanted is Array and wanted.size() != given.size():
			return false
		for key in wanted if wanted is Dictionary else range(wanted.size()):
			if not _matches(wanted[key], given[key]):
				return false
		return true
	if given is Color:
		return Codec.color(wanted).to_rgba32() == given.to_rgba32()
	return given == (0 if wanted == null else wanted)
