# Plays the script of internal/sidecar/sidecartest that commands.gd holds on the project's public API.
extends SceneTree

const Commands = preload("res://commands.gd")
const Game = preload("res://scripts/rules/game.gd")
const Recorder = preload("res://scripts/rules/recorder.gd")
const Session = preload("res://scripts/rules/session.gd")

var _session: Session
var _recorder: Recorder


func _initialize() -> void:
	for line in Commands.TEXT.split("\n", false):
		var words: Array = Array(line.split(" "))
		var command: String = words.pop_front()
		var n: Array = []
		for word in words:
			n.append(_number(word))
		var of_recorder: bool = command in ["record", "resume", "step", "flush", "close"]
		if (_record(command, n) if of_recorder else _play(command, n, words)) > Game.Status.FAULTED:
			print("refused")
	quit()


func _play(command: String, n: Array, words: Array) -> int:
	match command:
		"session":
			_session = Session.new()
			var options: Dictionary = {"seat": {8: Session.SPECTATOR, 9: Session.ANY_SEAT}.get(n[0], n[0]), "quorum": n[1], "udp": n[2] != 0, "seed": n[3]}
			options["setup"] = {"length": n[4], "walls": n[5]}
			options["secret"] = _bytes(words[6])
			return _session.start(options)
		"input":
			return _session.set_input(_input_at(n, 0))
		"drop":
			if not _session.send({"type": "Drop", "args": {"size": n[0]}}):
				print("full" if _session.refusal == "" else "refused")
		"tune":
			return _session.tune(n[0], n[1])
		"receive":
			_session.receive(_bytes(words[0]))
		"disconnected", "leave":
			_session.call(command)
		"status":
			_status(_session.status())
		"poll":
			var news: Dictionary = _session.poll(n[0])
			while not news.is_empty():
				_tell(news)
				news = _session.poll(n[0])
	return Game.Status.DONE


func _record(command: String, n: Array) -> int:
	match command:
		"record":
			_around(Game.new())
			return _recorder.start(n[0], {"length": n[1], "walls": n[2]})
		"resume":
			_recorder.close()
			_around(_recorder.game)
			return Game.Status.DONE if _recorder.resume() == Game.Status.DONE else Game.Status.BAD_INPUT
		"step":
			var events: Array = []
			for i in range(6, n.size(), 2):
				events.append({"type": "Drop", "sender": n[i], "args": {"size": n[i + 1]}})
			var status: int = _recorder.step([_input_at(n, 0), _input_at(n, 3)], events)
			if status == Game.Status.FAULTED:
				print("fault ", _recorder.game.fault().kind)
			return status
	_recorder.call(command)
	return Game.Status.DONE


func _around(game: Game) -> void:
	_recorder = Recorder.new(game)
	_recorder.connect("logged", Callable(self, "_sink"))


func _sink(bytes: PackedByteArray) -> void:
	print("log ", _hex(bytes))


func _tell(news: Dictionary) -> void:
	match news.type:
		"connect":
			print("connect")
		"send", "log":
			print(news.type, " ", _hex(news.bytes))
		"predicted", "confirmed":
			var line: String = "%s %d %d %s" % [news.type, news.id, news.tick, news.effect.type]
			for value in news.effect.args.values():
				line += " %d" % value
			print(line)
		"cancelled":
			print("cancelled ", news.id)
		"new_log":
			print("newlog ", news.tick)
		"desync":
			print("desync %d %d %d %s %s" % [news.tick, _seat(news.opponent), int(news.strayed), _hex(news.own), _hex(news.other)])
		"end":
			print("end %d %s" % [news.reason, _hex(news.message.to_utf8_buffer())])


func _status(s: Dictionary) -> void:
	var numbers: Array = [s.phase, _seat(s.seat), _mask(s.taken), _mask(s.present), s.ping, s.delay, s.window, s.rollbacks]
	print("status %d %d %d %d %d %d %d %d %d" % (numbers + [round(s.progress * 1000)]))
	for game in [_session.confirmed, _session.game]:
		print("game %d %s" % [game.tick(), _hex(game.state_hash())])


# Godot 3's to_int has 32 bits.
static func _number(word: String) -> int:
	var n: int = 0
	for digit in word.trim_prefix("-").substr(0, 20):
		n = 10 * n + "0123456789".find(digit)
	return -n if word.begins_with("-") else n


static func _seat(seat: int) -> int:
	return {Session.SPECTATOR: 8, Session.NO_SEAT: 8, Session.REFEREE: 10}.get(seat, seat)


static func _mask(seats: Array) -> int:
	return int(seats[0]) + 2 * int(seats[1])


static func _input_at(n: Array, at: int) -> Dictionary:
	return {"move": n[at], "fire": n[at + 1] != 0, "aim": n[at + 2] / 65536.0}


static func _hex(bytes: PackedByteArray) -> String:
	return "-" if bytes.is_empty() else bytes.hex_encode()


static func _bytes(hex: String) -> PackedByteArray:
	var buffer: StreamPeerBuffer = StreamPeerBuffer.new()
	for i in range(0, hex.length() - 1, 2):
		buffer.put_u8(("0x" + hex.substr(i, 2)).hex_to_int())
	return buffer.data_array
