# Steps a game and records it as a log, which `formc replay` plays again.
#
# The log comes as `logged`, at least for each half second of play. It ends when the game finishes or
# faults, or with close(). A call that is refused says why in the game's `refusal`.

signal logged(bytes)

const Calls = preload("calls.gd")
const Game = preload("game.gd")
const Program = preload("recorder_program.gd")

const ATTEND = 1
const BEGUN = "a recorder writes one log; make a new one"

# To be read, and stepped only through this.
var game: Game

var _program: Program = Program.new()
var _calls: Calls = Calls.new(_program)
var _has_begun: bool = false


func _init(recorded: Game) -> void:
	game = recorded


# Resets the game, and begins a log with the seed and the setup. It gives a Game.Status.
func start(seed_value: int = 0, setup: Dictionary = {}) -> int:
	if _has_begun:
		return game._refuse(BEGUN)
	var length: int = _calls.start(seed_value, setup)
	if length < 0:
		return game._refuse(_calls.refusal)
	_has_begun = true
	_program.api_start(length)
	return game._judge(_run())


# Begins a log with a snapshot of the game as it is. It gives FAULTED if there can be none.
func resume() -> int:
	if _has_begun:
		return game._refuse(BEGUN)
	_program.api_resume()
	_has_begun = _run() == Game.Status.DONE
	if not _has_begun:
		game.refusal = Game.REFUSALS[Game.Status.FAULTED]
	return _program.api_status()


# As Game.step.
func step(inputs: Array = [], events: Array = []) -> int:
	if not _has_begun:
		return game._refuse("the recorder has not been started")
	var length: int = _calls.turn(inputs, events)
	if length < 0:
		return game._refuse(_calls.refusal)
	_program.api_step(length)
	return game._judge(_run())


# Logs all steps so far. Call it when the game pauses.
func flush() -> void:
	_program.api_flush()
	_run()


# Ends the log, unless it has ended. One that is never ended counts as cut.
func close() -> void:
	_program.api_close()
	_run()


# Does all that the program asks for, and gives the status of its last start or step.
func _run() -> int:
	var request: int = _program.api_next()
	while request != 0:
		if request == ATTEND:
			game._attend(_program)
		else:
			emit_signal("logged", _program.take(0, _program.api_size()))
		request = _program.api_next()
	return _program.api_status()
