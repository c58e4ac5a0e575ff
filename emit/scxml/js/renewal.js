// A session that must be renewed hands its last scene to the new one as text, so that patches go on from there.
function renewal(core) {
  var last = core.lastScene;
  if (!last || last.count === 0) return { status: "renew" };
  var columns = last.columns.map(function (column) {
    var used = column.length;
    while (used > 0 && column[used - 1] === 0) used--;
    var numbers = [];
    for (var i = 0; i < used; i++) numbers.push(column[i]);
    return numbers;
  });
  return { status: "renew", scene: JSON.stringify({ count: last.count, columns: columns }) };
}

function inheritScene(core, text) {
  var last = core.lastScene;
  var given = null;
  try {
    given = JSON.parse(text);
  } catch (notJSON) {
    // refused below
  }
  function fits(column, i) {
    return Array.isArray(given.columns[i]) && given.columns[i].length <= column.length;
  }
  if (!last || !given || !Array.isArray(given.columns) || !last.columns.every(fits)) refuse("scene", "the one that came with renew");
  last.count = checkInt(given.count, 0, last.columns[0].length, "the scene's count");
  last.columns.forEach(function (column, c) {
    var numbers = given.columns[c];
    for (var i = 0; i < column.length; i++) column[i] = i < numbers.length ? numbers[i] : 0;
  });
}
