# Reads and writes the Form's values at a buffer's cursor.
#
# A type is an index into a table, whose row is a sort and what that sort needs:
#   INT, FIXED, FLOAT  the least and the greatest value, a fixed in 65,536ths
#   ENUM, AGES         the names of the members, or of the states with the root first
#   RECORD             the fields' names, their types, and those of their defaults that are not zero
#   VECTOR             the same, and the engine's vector for it
#   ARRAY, LIST        the elements' type, and their number or the most

enum { BOOL, INT, FIXED, FLOAT, ENUM, COLOR, REF, STRING, TEXT, AGES, RECORD, VECTOR, ARRAY, LIST }

const ONE = 65536.0

# Whether a vector is read as a Dictionary, which keeps all its bits.
var exact: bool = false
# Why the last write failed, after the path to the value: ".aim.x must be a number".
var problem: String = ""

var _bytes: StreamPeerBuffer
var _types: Array
var _strings: Array


func _init(bytes: StreamPeerBuffer, types: Array, strings: Array) -> void:
	_bytes = bytes
	_types = types
	_strings = strings


# Gives a Color for "#rrggbbaa", which Godot 3 would take for #aarrggbb.
static func color(text: String) -> Color:
	var alpha: int = ("0x" + text.substr(7, 2)).hex_to_int() if text.length() > 7 else 255
	var opaque = Color(text.substr(0, 7))
	return Color(opaque.r, opaque.g, opaque.b, alpha / 255.0)


# Reads the value that a call has left at the start of the buffer.
func first(type: int):
	_bytes.seek(0)
	return read(type)


func read(type: int):
	var row: Array = _types[type]
	var value = null
	match row[0]:
		FIXED:
			value = _bytes.get_64() / ONE
		INT, REF:
			value = _bytes.get_32()
		VECTOR, RECORD:
			value = row[4] if row[0] == VECTOR and not exact else {}
			for i in row[1].size():
				value[row[1][i]] = read(row[2][i])
		BOOL:
			value = _bytes.get_u8() != 0
		COLOR:
			var n: int = _bytes.get_u32()
			value = Color8(n >> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255)
		ENUM:
			value = row[1][_bytes.get_32()]
		FLOAT:
			value = _bytes.get_double()
		STRING:
			value = _strings[_bytes.get_32()]
		TEXT:
			value = text(_bytes.get_32())
		AGES:
			value = _ages(row[1])
		ARRAY, LIST:
			value = []
			var length: int = row[2] if row[0] == ARRAY else _bytes.get_32()
			for _i in length:
				value.append(read(row[1]))
	return value


# Reads so many bytes of UTF-8.
func text(length: int) -> String:
	return _bytes.get_utf8_string(length) if length > 0 else ""


# Gives false if the value is not of the type. Null stands for the type's default.
func write(type: int, value) -> bool:
	var row: Array = _types[type]
	match row[0]:
		INT, FIXED, FLOAT, REF:
			return _write_number(row, 0 if value == null else value)
		VECTOR, RECORD:
			return _write_record(row, value)
		ARRAY, LIST:
			return _write_items(row, value)
	return _write_other(row, value)


# Writes a part of a larger value, and says which if that fails.
func write_part(path: String, type: int, value) -> bool:
	if write(type, value):
		return true
	problem = path + problem
	return false


func refuse(wanted: String, value) -> bool:
	var given = '"%s"' % value if value is String else str(value)
	problem = " must be %s, not %s" % [wanted, given.substr(0, 80)]
	return false


func _ages(states: Array) -> Dictionary:
	var active: Dictionary = {}
	for i in states.size():
		var age: int = _bytes.get_32()
		if i > 0 and age >= 0:
			active[states[i]] = age
	return active


func _write_number(row: Array, value) -> bool:
	var whole: bool = row[0] == INT or row[0] == REF
	var unit: float = ONE if row[0] == FIXED else 1.0
	var n: float = value * unit if value is int or value is float else NAN
	if row[0] == FIXED:
		n = _nearest(n)
	if not (n >= row[1] and n <= row[2]) or (whole and n != floor(n)):
		var ends: Array = [row[1], row[2]] if whole else [row[1] / unit, row[2] / unit]
		return refuse(("an int" if whole else "a number") + " in %s..=%s" % ends, value)
	if whole:
		_bytes.put_32(int(n))
	elif row[0] == FIXED:
		_bytes.put_64(int(n))
	else:
		_bytes.put_double(n)
	return true


# Godot 3's round adds a half, which itself rounds.
static func _nearest(n: float) -> float:
	var whole: float = floor(abs(n))
	return (whole + 1.0 if abs(n) - whole >= 0.5 else whole) * (-1.0 if n < 0.0 else 1.0)


func _write_record(row: Array, value) -> bool:
	var fields: Array = row[1]
	var given: Dictionary = {}
	var width: int = 3 if value is Vector3 else (2 if value is Vector2 or value is Vector2i else 0)
	if value is Dictionary:
		given = value
	elif value is Array and value.size() == fields.size():
		for i in fields.size():
			given[fields[i]] = value[i]
	elif row[0] == VECTOR and width == fields.size():
		for field in fields:
			given[field] = value[field]
	elif value != null:
		return refuse("a vector" if row[0] == VECTOR else "a Dictionary", value)
	for field in given:
		if not fields.has(str(field)):
			problem = " has no field %s" % [field]
			return false
	for i in fields.size():
		var field: String = fields[i]
		var part = row[3].get(field) if given.get(field) == null else given[field]
		if not write_part("." + field, row[2][i], part):
			return false
	return true


func _write_items(row: Array, value) -> bool:
	var least: int = row[2] if row[0] == ARRAY else 0
	var items = value
	if value == null:
		items = []
		items.resize(least)
	if not (items is Array) or items.size() < least or items.size() > row[2]:
		return refuse(("an Array of %d" if least > 0 else "an Array of at most %d") % row[2], value)
	if row[0] == LIST:
		_bytes.put_32(items.size())
	for i in items.size():
		if not write_part("[%d]" % i, row[1], items[i]):
			return false
	return true


func _write_other(row: Array, value) -> bool:
	if row[0] == BOOL:
		if not (value is bool or value == null):
			return refuse("a bool", value)
		_bytes.put_u8(1 if value else 0)
	elif row[0] == COLOR:
		if value is String and value.begins_with("#") and value.length() > 6 and value.is_valid_html_color():
			value = color(value)
		if not (value is Color or value == null):
			return refuse("a Color", value)
		for channel in ["a", "b", "g", "r"]:
			_bytes.put_u8(0 if value == null else int(round(clamp(value[channel], 0.0, 1.0) * 255)))
	else:
		var members: Array = row[1] if row[0] == ENUM else _strings
		var member: int = 0 if value == null else members.find(str(value))
		if member < 0:
			return refuse("one of %s" % [members], value)
		_bytes.put_32(member)
	return true
