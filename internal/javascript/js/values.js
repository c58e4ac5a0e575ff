// Converts between JavaScript values and the bytes that the rules read and write.

var ONE = 65536;
var WORD = 4294967296;

/** Thrown for an input or a snapshot that the Form cannot take. Nothing has changed. */
function Refusal(message) {
  this.message = message;
  this.stack = "Refusal: " + message + String(new Error().stack).replace(/^.*/, "");
}
Refusal.prototype = Object.create(Error.prototype, {
  constructor: { value: Refusal },
  name: { value: "Refusal" },
});

function refuse(path, wanted) {
  throw new Refusal(path + " must be " + wanted);
}

// A plain assignment would mistake a field called __proto__ for the prototype.
function put(object, name, value) {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value: value, enumerable: true, writable: true, configurable: true });
}

// Every object seems to have a field called constructor.
function given(object, name) {
  var inherited = name in Object.prototype && !Object.prototype.hasOwnProperty.call(object, name);
  return inherited ? undefined : object[name];
}

function checkFields(value, names, path) {
  if (Object.prototype.toString.call(value) !== "[object Object]") refuse(path, "an object");
  Object.keys(value).forEach(function (name) {
    if (names.indexOf(name) < 0) throw new Refusal(path + " has no field " + JSON.stringify(name));
  });
}

function checkInt(value, min, max, path) {
  if (typeof value !== "number" || value % 1 !== 0 || value < min || value > max) {
    refuse(path, "an integer from " + min + " to " + max);
  }
  return value;
}

// Gives the number that stands for a scalar from the host.
function toNumber(type, value, path) {
  switch (type.is) {
    case "bool":
      return typeof value === "boolean" ? +value : refuse(path, "true or false");
    case "fixed":
      var units = typeof value !== "number" ? NaN : (value < 0 ? -1 : 1) * Math.round(Math.abs(value) * ONE);
      if (units >= type.min && units <= type.max) return units;
      return refuse(path, "a number from " + type.min / ONE + " to " + type.max / ONE);
    case "float":
      if (typeof value === "number" && value >= type.min && value <= type.max) return value;
      return refuse(path, "a number from " + type.min + " to " + type.max);
    case "enum":
      var member = type.members.indexOf(value);
      return member >= 0 ? member : refuse(path, "one of " + JSON.stringify(type.members));
    case "color":
      if (typeof value !== "string" || !/^#([0-9a-f]{2}){3,4}$/i.test(value)) refuse(path, '"#rrggbb" or "#rrggbbaa"');
      return parseInt((value + "ff").slice(1, 9), 16) | 0;
    default:
      return checkInt(value, type.min, type.max, path);
  }
}

function fromNumber(schema, type, n) {
  switch (type.is) {
    case "bool":
      return n !== 0;
    case "fixed":
      return n / ONE;
    case "enum":
      return type.members[n];
    case "color":
      return "#" + (WORD + (n >>> 0)).toString(16).slice(1);
    case "string":
      return schema.strings[n];
    case "ref":
      return n || null;
    default:
      return n;
  }
}

// Builds a value from a declared default, which is a number or an array of them, or from none.
function initial(schema, number, declared) {
  var type = schema.types[number];
  var items = declared || [];
  var value, i;
  switch (type.is) {
    case "record":
      value = {};
      for (i = 0; i < type.names.length; i++) {
        put(value, type.names[i], initial(schema, type.fields[i], (declared || type.defaults)[i]));
      }
      return value;
    case "array":
    case "list":
      value = [];
      for (i = 0; i < (type.is === "list" ? items : type).length; i++) value.push(initial(schema, type.of, items[i]));
      return value;
    default:
      return fromNumber(schema, type, declared || 0);
  }
}

// Decodes UTF-8 that is known to be sound. ES5.1 has no TextDecoder.
function decodeText(view, at, end) {
  var text = "";
  while (at < end) {
    var point = view.getUint8(at++);
    var more = point < 0x80 ? 0 : point < 0xe0 ? 1 : point < 0xf0 ? 2 : 3;
    if (more > 0) point &= 0x3f >> more;
    for (; more > 0; more--) point = (point << 6) | (view.getUint8(at++) & 0x3f);
    text += point < 0x10000 ? String.fromCharCode(point) : String.fromCharCode(0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff));
  }
  return text;
}

// A Reader reads one value after another from the start of a view.
function Reader(schema, view) {
  this.schema = schema;
  this.view = view;
  this.at = 0;
}

Reader.prototype.readInt = function () {
  this.at += 4;
  return this.view.getInt32(this.at - 4, true);
};

// A text within a scene.
Reader.prototype.readText = function () {
  var length = this.readInt();
  this.at += length;
  return decodeText(this.view, this.at - length, this.at);
};

Reader.prototype.read = function (number) {
  var type = this.schema.types[number];
  var value, i;
  switch (type.is) {
    case "record":
      value = {};
      for (i = 0; i < type.names.length; i++) put(value, type.names[i], this.read(type.fields[i]));
      return value;
    case "array":
    case "list":
      value = [];
      for (i = type.is === "list" ? this.readInt() : type.length; i > 0; i--) value.push(this.read(type.of));
      return value;
    case "float":
      this.at += 8;
      return this.view.getFloat64(this.at - 8, true);
    case "text":
      return this.readText();
    case "bool":
      return fromNumber(this.schema, type, this.view.getUint8(this.at++));
    case "fixed":
      return fromNumber(this.schema, type, (this.readInt() >>> 0) + this.readInt() * WORD);
    default:
      return fromNumber(this.schema, type, this.readInt());
  }
};

// A Writer collects bytes of its own, since a getter among the host's values may read the core's.
function Writer(schema) {
  this.schema = schema;
  this.bytes = [];
}

Writer.prototype.writeInt = function (n) {
  this.bytes.push(n & 255, (n >> 8) & 255, (n >> 16) & 255, n >>> 24);
};

Writer.prototype.writeFloat = function (x) {
  var view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, x, true);
  for (var i = 0; i < 8; i++) this.bytes.push(view.getUint8(i));
};

// The path names the value in a refusal. A partial record may leave out any field.
Writer.prototype.write = function (number, value, path, partial) {
  var type = this.schema.types[number];
  if (type.is === "record") return this.writeRecord(type, value, path, partial);
  if (type.is === "array" || type.is === "list") return this.writeItems(type, value, path);
  var n = toNumber(type, value, path);
  if (type.is === "bool") return this.bytes.push(n);
  if (type.is === "float") return this.writeFloat(n);
  this.writeInt(n);
  if (type.is === "fixed") this.writeInt(Math.floor(n / WORD));
};

Writer.prototype.writeRecord = function (type, record, path, partial) {
  checkFields(record, type.names, path);
  for (var i = 0; i < type.names.length; i++) {
    var value = given(record, type.names[i]);
    if (value === undefined && (partial || type.defaults[i] !== undefined)) {
      value = initial(this.schema, type.fields[i], type.defaults[i]);
    }
    this.write(type.fields[i], value, path + "." + type.names[i]);
  }
};

Writer.prototype.writeItems = function (type, items, path) {
  var list = type.is === "list";
  if (!Array.isArray(items) || items.length > type.length || (!list && items.length < type.length)) {
    refuse(path, "an array of length " + type.length + (list ? " or less" : ""));
  }
  if (list) this.writeInt(items.length);
  for (var i = 0; i < items.length; i++) this.write(type.of, items[i], path + "[" + i + "]");
};

// Goes through the seed's decimal digits, so that an engine with no BigInt can take all 64 bits as text.
Writer.prototype.writeSeed = function (seed) {
  var type = typeof seed;
  var exact = type === "bigint" || type === "string" || (type === "number" && seed < 9007199254740992);
  var digits = exact ? String(seed) : "";
  var low = 0;
  var high = /^[0-9]{1,20}$/.test(digits) ? 0 : WORD;
  for (var i = 0; i < digits.length && high < WORD; i++) {
    low = low * 10 + Number(digits[i]);
    high = high * 10 + Math.floor(low / WORD);
    low %= WORD;
  }
  if (high >= WORD) refuse("seed", "an integer from 0 to 2^64 - 1: a safe number, a bigint or decimal text");
  this.writeInt(low);
  this.writeInt(high);
};
