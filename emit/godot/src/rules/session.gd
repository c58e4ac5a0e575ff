# A player's or a spectator's side of a match, with rollback. It has no network or clock of its own.
#
# In each frame give it the packets that have come and the player's input, act on what poll() gives
# until that is {}, and draw `game`. A call that is refused gives BAD_INPUT, and says why in `refusal`.

enum Phase { CONNECTING, WAITING, PLAYING, WATCHING, ENDED }
enum Ending { FINISHED = 1, FAULTED, LEFT, REFUSED, DROPPED, DESYNCED, STOPPED, LOST, BROKEN }

const Calls = preload("calls.gd")
const Game = preload("game.gd")
const Program = preload("session_program.gd")

# Beside the players' numbers.
const ANY_SEAT = -1
const SPECTATOR = -2
const REFEREE = -3
const NO_SEAT = -4

# How the protocol numbers them.
const NUMBERS = {SPECTATOR: 8, ANY_SEAT: 9}
const NOT_STARTED = "the session has not been started"

const SECRET_SIZE = 16
const OPTIONS = {"seat": ANY_SEAT, "quorum": 0, "udp": false, "seed": 0, "setup": {}, "secret": null}
# By what the program asks for. The first two it asks of the games.
const NEWS = ["", "", "", "log", "new_log", "connect", "send", "predicted", "confirmed", "cancelled", "desync", "end"]

# The game to show, which runs ahead on guesses of the others' inputs.
var game: Game = Game.new()
# The game as far as all inputs are known.
var confirmed: Game = Game.new()
var refusal: String = ""

var _program: Program = Program.new()
var _calls: Calls = Calls.new(_program)
var _has_started: bool = false


# Call it once, with any of OPTIONS. The first news is then "connect". The secret is random unless it is given.
func start(options: Dictionary = {}) -> int:
	var problem: String = "a session plays one match; make a new one" if _has_started else _problem_with(options)
	if problem != "":
		return _refuse(problem)
	var all: Dictionary = OPTIONS.duplicate()
	for option in options:
		all[option] = options[option]
	var secret = Crypto.new().generate_random_bytes(SECRET_SIZE) if all.secret == null else all.secret
	if not (secret is PackedByteArray) or secret.size() != SECRET_SIZE:
		return _refuse("the secret must be %d bytes" % SECRET_SIZE)
	var length: int = _calls.start(all["seed"], all.setup, _program.give(secret))
	if length < 0:
		return _refuse(_calls.refusal)
	var seat: int = NUMBERS.get(all.seat, all.seat if all.seat < Game.PLAYERS else -1)
	if _program.api_start(length, seat, all.quorum, int(all.udp)) != 0:
		return _refuse("the seat or the quorum is outside its range")
	_has_started = true
	game.reset(all["seed"], all.setup)
	confirmed.reset(all["seed"], all.setup)
	return Game.Status.DONE


# Sets the player's input from the next tick on. A tap that falls between two ticks counts for one.
func set_input(input: Dictionary) -> int:
	if not _has_started:
		return _refuse(NOT_STARTED)
	var length: int = _calls.one_input(input)
	return _refuse(_calls.refusal) if length < 0 else _program.api_input(length)


# Queues a host event, as {type, args}, for the next tick. It gives false if the event is refused, and
# with no `refusal` if too many are waiting or this is a spectator.
func send(event: Dictionary) -> bool:
	if not _has_started:
		refusal = NOT_STARTED
		return false
	var length: int = _calls.one_event(event)
	refusal = _calls.refusal if length < 0 else ""
	return length >= 0 and _program.api_event(length) == 0


# Sets the input delay, from 0 to 30 ticks, and how many ticks may be predicted, from 0 to 60.
func tune(delay: int, window: int) -> int:
	if not _has_started:
		return _refuse(NOT_STARTED)
	if _program.api_tune(delay, window) != 0:
		return _refuse("the delay or the window is outside its range")
	return Game.Status.DONE


# Takes a message or a datagram that has come on the latest connection.
func receive(packet: PackedByteArray) -> void:
	if _has_started:
		_program.api_receive(_program.give_part(packet, Program.BYTES_SIZE))


# Tells that the latest connection has closed, or could not be opened.
func disconnected() -> void:
	if _has_started:
		_program.api_disconnected()


# Leaves the match. The news "end" comes once the hub has taken note, or the connection has closed.
func leave() -> void:
	if _has_started:
		_program.api_leave()


# Rolls back and plays the ticks that are due, as far as the next piece of news, or else {}. The time is
# in milliseconds from any start. By its `type`, news has:
#   connect                close the connection, if there is one, and open a new one
#   send                   bytes: one packet to send
#   predicted, confirmed   id, tick, effect
#   cancelled              id: that predicted effect has not happened
#   new_log                tick: a log begins, and any earlier one is complete
#   log                    bytes: the next of the log
#   desync                 tick, opponent, strayed, and the snapshots own and other
#   end                    reason, an Ending, and message
func poll(now: int) -> Dictionary:
	var request: int = _program.api_next(now) if _has_started else 0
	while request == 1 or request == 2:
		(confirmed if request == 1 else game)._attend(_program)
		request = _program.api_next(now)
	return {} if request == 0 else _news(NEWS[request], _program.api_subject(), _program.api_size())


# Gives {phase, seat, taken, present, ping, delay, window, rollbacks, progress}. The seat may be NO_SEAT, taken and
# present have a bool for each player, the ping is in milliseconds, and progress is the share of a tick that has passed.
func status() -> Dictionary:
	return {
		"phase": _program.api_phase(),
		"seat": _program.api_seat() if _has_started and _program.api_seat() < Game.PLAYERS else NO_SEAT,
		"taken": _seats(_program.api_taken()),
		"present": _seats(_program.api_present()),
		"ping": _program.api_ping(),
		"delay": _program.api_delay(),
		"window": _program.api_window(),
		"rollbacks": _program.api_rollbacks(),
		"progress": _program.api_progress() / 1000.0,
	}


func _news(type: String, subject: int, size: int) -> Dictionary:
	var news: Dictionary = {"type": type}
	match type:
		"send", "log":
			news["bytes"] = _program.take(0, size)
		"predicted", "confirmed":
			_calls.codec.exact = game.exact_vectors
			news["id"] = _program.api_effect_id()
			news["tick"] = _program.api_effect_tick()
			news["effect"] = _calls.effect(subject)
		"cancelled":
			news["id"] = _program.api_effect_id()
		"new_log":
			news["tick"] = subject
		"desync":
			news["tick"] = subject
			var seat: int = _program.api_opponent()
			news["opponent"] = seat if seat < Game.PLAYERS else (SPECTATOR if seat == NUMBERS[SPECTATOR] else REFEREE)
			news["strayed"] = _program.api_strayed() != 0
			news["own"] = _program.take(0, _program.api_own_size())
			news["other"] = _program.take(_program.api_own_size(), size)
		"end":
			news["reason"] = subject
			news["message"] = _program.take(0, size).get_string_from_utf8()
	return news


static func _problem_with(options: Dictionary) -> String:
	for option in options:
		if not OPTIONS.has(option):
			return "a session has no option %s" % [option]
		if OPTIONS[option] != null and typeof(options[option]) != typeof(OPTIONS[option]):
			return "the option %s must have the type of %s" % [option, OPTIONS[option]]
	return ""


static func _seats(mask: int) -> Array:
	var seats: Array = []
	for player in Game.PLAYERS:
		seats.append(((mask >> player) & 1) != 0)
	return seats


func _refuse(reason: String) -> int:
	refusal = reason
	return Game.Status.BAD_INPUT
