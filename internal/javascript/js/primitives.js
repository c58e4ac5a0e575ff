// An integer is a double, exact below 2^53. A word is held as a signed 32-bit number.

var _EXACT = 9007199254740992;
var _POWERS = [1];
while (_POWERS.length < 53) _POWERS.push(2 * _POWERS[_POWERS.length - 1]);

function _truncate(x) {
  return x < 0 ? Math.ceil(x) : Math.floor(x);
}

// Qt's Math.abs leaves -2^31 as it is.
function _abs(x) {
  return x <= 0 ? 0 - x : x;
}

var _imul = Math.imul || function (a, b) {
  return ((((a >>> 16) * b) << 16) + (a & 65535) * b) | 0;
};

function _rotate(x, n) {
  return (x << n) | (x >>> (32 - n));
}

function _mulFixed(a, b) {
  var product = a * b;
  return product > -_EXACT && product < _EXACT ? _truncate(product / 65536) : _mulWide(a, b);
}

// If the result fits, the lesser operand is below 2^32, and so both partial products are exact.
function _mulWide(a, b) {
  var great = Math.max(_abs(a), _abs(b));
  var less = Math.min(_abs(a), _abs(b));
  var size = Math.floor(great / 65536) * less + Math.floor(((great % 65536) * less) / 65536);
  return (a < 0) === (b < 0) ? size : -size;
}

function _divFixed(a, b) {
  var scaled = a * 65536;
  return scaled > -_EXACT && scaled < _EXACT ? _truncate(scaled / b) : _divWide(a, b);
}

// Long division, four bits at a time, keeps each remainder exact.
function _divWide(a, b) {
  var quotient = _truncate(a / b);
  for (var i = 0; i < 4; i++) {
    a = (a % b) * 16;
    quotient = quotient * 16 + _truncate(a / b);
  }
  return quotient;
}

// The root of a number just below a square can round up to a whole one.
function _sqrt(x) {
  var root = Math.floor(Math.sqrt(x));
  return root * root > x ? root - 1 : root;
}

function _peek64(view, at) {
  return view.getInt32(at + 4, true) * 4294967296 + view.getUint32(at, true);
}

function _poke64(view, at, x) {
  view.setInt32(at, x | 0, true);
  view.setInt32(at + 4, Math.floor(x / 4294967296), true);
}

// A short run is not worth the view that set needs.
function _copy(to, at, from, start, count) {
  var i;
  if (count > 64) to.set(from.subarray(start, start + count), at);
  else if (at <= start) for (i = 0; i < count; i++) to[at + i] = from[start + i];
  else for (i = count - 1; i >= 0; i--) to[at + i] = from[start + i];
}

function _same(x, xStart, y, yStart, count) {
  var i = 0;
  while (i < count && x[xStart + i] === y[yStart + i]) i++;
  return i === count;
}

function _fill(to, at, count, value) {
  for (var i = 0; i < count; i++) to[at + i] = value;
}

function _pack32(view, at, from, start, count) {
  for (var i = 0; i < count; i++) view.setInt32(at + 4 * i, from[start + i], true);
}

function _pack64(view, at, from, start, count) {
  for (var i = 0; i < count; i++) _poke64(view, at + 8 * i, from[start + i]);
}

function _packFloats(view, at, from, start, count) {
  for (var i = 0; i < count; i++) view.setFloat64(at + 8 * i, from[start + i], true);
}

function _unpack32(to, start, view, at, count) {
  for (var i = 0; i < count; i++) to[start + i] = view.getInt32(at + 4 * i, true);
}

function _unpack64(to, start, view, at, count) {
  for (var i = 0; i < count; i++) to[start + i] = _peek64(view, at + 8 * i);
}

function _unpackFloats(to, start, view, at, count) {
  for (var i = 0; i < count; i++) to[start + i] = view.getFloat64(at + 8 * i, true);
}
