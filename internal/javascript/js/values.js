// Checks a host's values, and converts between them and the numbers that the rules hold.

const ONE = 65536;
const WORD = 4294967296;

function refuse(path /*: string */, wanted /*: string */) /*: never */ {
  throw new Refusal("bad-input", path + " must be " + wanted);
}

// Throws the refusal that a status stands for, if it is one.
function checkStatus(schema /*: Schema */, status /*: number */) {
  const refusal = schema.refusals[status];
  if (refusal) throw new Refusal(refusal[0], refusal[1]);
}

function refuseFaulted() /*: never */ {
  throw new Refusal("faulted", "the game has faulted; reset or restore it first");
}

// A plain assignment would mistake a field called __proto__ for the prototype.
function put(object /*: Value */, name /*: string */, value /*: Value */) {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value: value, enumerable: true, writable: true, configurable: true });
}

// Every object seems to have a field called constructor.
function given(object /*: Value */, name /*: string */) {
  const inherited = name in Object.prototype && !Object.prototype.hasOwnProperty.call(object, name);
  return inherited ? undefined : object[name];
}

function checkFields(value /*: Value */, names /*: string[] */, path /*: string */) {
  if (Object.prototype.toString.call(value) !== "[object Object]") refuse(path, "an object");
  Object.keys(value).forEach(function (name) {
    if (names.indexOf(name) < 0) throw new Refusal("bad-input", path + " has no field " + JSON.stringify(name));
  });
}

function checkInt(value /*: Value */, min /*: number */, max /*: number */, path /*: string */) /*: number */ {
  if (typeof value !== "number" || value % 1 !== 0 || value < min || value > max) {
    refuse(path, "an integer from " + min + " to " + max);
  }
  return value;
}

// Gives the number that stands for a scalar from the host.
function toNumber(type /*: Value */, value /*: Value */, path /*: string */) /*: number */ {
  switch (type.is) {
    case "bool":
      return typeof value === "boolean" ? +value : refuse(path, "true or false");
    case "fixed": {
      const units = typeof value !== "number" ? NaN : (value < 0 ? -1 : 1) * Math.round(Math.abs(value) * ONE);
      if (units >= type.min && units <= type.max) return units;
      return refuse(path, "a number from " + type.min / ONE + " to " + type.max / ONE);
    }
    case "float":
      if (typeof value === "number" && value >= type.min && value <= type.max) return value;
      return refuse(path, "a number from " + type.min + " to " + type.max);
    case "enum": {
      const member = type.members.indexOf(value);
      return member >= 0 ? member : refuse(path, "one of " + JSON.stringify(type.members));
    }
    case "color":
      if (typeof value !== "string" || !/^#([0-9a-f]{2}){3,4}$/i.test(value)) refuse(path, '"#rrggbb" or "#rrggbbaa"');
      return parseInt((value + "ff").slice(1, 9), 16) | 0;
    default:
      return checkInt(value, type.min, type.max, path);
  }
}

function fromNumber(schema /*: Schema */, type /*: Type */, n /*: number */) {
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
function initial(schema /*: Schema */, number /*: number */, declared /*?: Value */) /*: Value */ {
  const type = schema.types[number];
  const items = declared || [];
  let value /*: Value */;
  switch (type.is) {
    case "record":
      value = {};
      for (let i = 0; i < type.names.length; i++) {
        put(value, type.names[i], initial(schema, type.fields[i], (declared || type.defaults)[i]));
      }
      return value;
    case "array":
    case "list":
      value = [];
      for (let i = 0; i < (type.is === "list" ? items : type).length; i++) value.push(initial(schema, type.of, items[i]));
      return value;
    default:
      return fromNumber(schema, type, declared || 0);
  }
}
