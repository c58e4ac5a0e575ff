package verify_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/search/verify"
	"github.com/formc/formc/ir"
)

// run fills in the options that are zero.
func run(t *testing.T, form *ir.Form, o verify.Options) verify.Result {
	t.Helper()
	o.Start.Setup = form.Setup.Type.Initial(nil)
	o.Depth, o.Events, o.Memory, o.Jobs = cmp.Or(o.Depth, 1000), cmp.Or(o.Events, 1), cmp.Or(o.Memory, 1<<28), cmp.Or(o.Jobs, 2)
	result, err := verify.Run(t.Context(), form, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func withGoal(t *testing.T, source, goal string) *ir.Form {
	t.Helper()
	form, diagnostics := checker.Check("test.form", []byte(source), os.ReadFile, checker.Condition{Name: "--goal", Text: goal})
	if form == nil {
		t.Fatal(diagnostics)
	}
	return form
}

const board = `form Board
var cells: [3, 3]int(0..=2)
var mover: int(1..=2) = 1
fn wins(p: int): bool {
  return (0..<3).exists(i, (0..<3).all(j, cells[i, j] == p) || (0..<3).all(j, cells[j, i] == p)) ||
    (0..<3).all(i, cells[i, i] == p) || (0..<3).all(i, cells[i, 2 - i] == p)
}
fn over(): bool { return wins(1) || wins(2) || cells.all(c, c != 0) }
fn mark(x: int, y: int) {
  if cells[x, y] == 0 && !over() { cells[x, y] = mover; mover = 3 - mover }
}
`

func TestTicTacToeHas5478Positions(t *testing.T) {
	for name, rules := range map[string]string{
		"an event, and no end": `host event Place(x: int(0..=2), y: int(0..=2))
			on Place(x, y) { mark(x, y) }`,
		"an input in each tick": `input { cell: int(0..=8) }
			state Playing { during { mark(input.cell % 3, input.cell / 3) }; when over() -> Over }
			final Over`,
		"an input for each player": `players 2
			input { at: int(-1..=8) = -1 }
			system play { let at = input[mover - 1].at; if at >= 0 { mark(at % 3, at / 3) } }`,
		"a state for each player": `host event Place(at: ivec2(0..=2))
			state X { on Place(at) if cells[at] == 0 -> O { mark(at.x, at.y) }; when over() -> Over }
			state O { on Place(at) if cells[at] == 0 -> X { mark(at.x, at.y) }; when over() -> Over }
			final Over`,
		"a click": `input { x: int(0..=2), y: int(0..=2), click: bool }
			on tick if pressed(input.click) { mark(input.x, input.y) }`,
	} {
		if testing.Short() && name != "a click" {
			continue
		}
		r := run(t, formtest.Source(t, board+rules), verify.Options{})
		if r.End != verify.Exhausted || r.Positions != 5478 || (r.States != 5478) != (name == "a click") {
			t.Errorf("with %s: %+v", name, r)
		}
	}
}

var level = []string{
	"#######",
	"#.  # #",
	"#  $  #",
	"## #$@#",
	"#   . #",
	"#######",
}

const sokoban = `form Crates
enum Tile { floor " ", wall "#", goal ".", crate "$", stored "*", keeper "@" }
const LEVEL = grid(Tile, """
%s
""")
const WAYS = [ivec2(0, -1), ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0)]
input { way: int(0..=3) }
var keeper: ivec2
var crates: [7, 7]bool
fn open(at: ivec2): bool { return LEVEL[at] != Tile.wall && !crates[at] }
fn solved(): bool {
  for at, tile in LEVEL { if crates[at] && tile != Tile.goal && tile != Tile.stored { return false } }
  return true
}
enter {
  for at, tile in LEVEL {
    crates[at] = tile == Tile.crate || tile == Tile.stored
    if tile == Tile.keeper { keeper = at }
  }
}
system walk {
  let way = WAYS[input.way]
  if crates[keeper + way] && open(keeper + way * 2) { crates[keeper + way] = false; crates[keeper + way * 2] = true }
  if open(keeper + way) { keeper += way }
}`

// fewestMoves solves a level with no help from formc.
func fewestMoves(rows []string) int {
	type position struct {
		keeper image.Point
		crates uint64
	}
	bit := func(p image.Point) uint64 { return 1 << (p.Y*8 + p.X) }
	mask := func(tiles string) (m uint64) {
		for y, row := range rows {
			for x, tile := range row {
				if strings.ContainsRune(tiles, tile) {
					m |= bit(image.Pt(x, y))
				}
			}
		}
		return m
	}
	at := strings.Index(strings.Join(rows, ""), "@")
	first, walls, goals := position{image.Pt(at%len(rows[0]), at/len(rows[0])), mask("$*")}, mask("#"), mask(".*")
	moves := map[position]int{first: 0}
	for queue := []position{first}; ; queue = queue[1:] {
		if queue[0].crates == goals {
			return moves[queue[0]]
		}
		for _, way := range []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			next := position{queue[0].keeper.Add(way), queue[0].crates}
			if next.crates&bit(next.keeper) != 0 && (next.crates|walls)&bit(next.keeper.Add(way)) == 0 {
				next.crates ^= bit(next.keeper) | bit(next.keeper.Add(way))
			}
			if _, met := moves[next]; !met && (next.crates|walls)&bit(next.keeper) == 0 {
				moves[next], queue = moves[queue[0]]+1, append(queue, next)
			}
		}
	}
}

func TestTheShortestSolutionOfASokobanLevel(t *testing.T) {
	form, want := withGoal(t, fmt.Sprintf(sokoban, strings.Join(level, "\n")), "solved()"), fewestMoves(level)
	one, three := run(t, form, verify.Options{Jobs: 1}), run(t, form, verify.Options{Jobs: 3})
	if one.End != verify.Found || one.Finding.Tick != want || want < 15 {
		t.Fatalf("got %+v, want %d moves", one, want)
	}
	if string(one.Finding.Tape) != string(three.Finding.Tape) {
		t.Error("three jobs found another solution")
	}
}

func TestHowManyStatesAreLeft(t *testing.T) {
	const endless = -1
	for _, c := range []struct {
		rules  string
		states int
	}{
		{"state A { after 5 -> B }; state B {}", 6},
		{"var n: bool; state A { every 3 { n = true } }", 3 + 3},
		{"var n: bool; system s { n = tick % 4 == 0 }", 1 + 3},
		{"var n: bool; system s { n = tick > 2 }", 5},
		{"var n: bool; system s { n = tick / 2 % 2 == 0 }", 4},
		{"var n: int; system s { n = tick }", endless},
		{"var n: bool; system s { n = noise(tick, 0) < 0 }", endless},
		{`system s { trace "{tick}" }; view { node "clock" { Text(text: "{tick}") } }`, 1},
		{"input { a: bool, stick: vec2(-1..=1) }; var n: bool; system s { n = input.a }", 2},
		{"input { a: bool }; var n: bool; system s { n = n || pressed(input.a) }", 3},
		{"host event Aim(at: vec2(-1..=1)); state A { on Aim -> B }; state B {}", 2},
		{"entity E[1] {}; var e: ref E; system s { if alive(e) { despawn e } else { e = spawn E() } }", 3},
		{"var n: bool; system s { n = chance(0.5) }", endless},
	} {
		r := run(t, formtest.Source(t, "form F\n"+c.rules), verify.Options{Depth: 50})
		if c.states == endless && (r.End != verify.TooDeep || r.Depth != 50) || c.states != endless && (r.End != verify.Exhausted || r.States != c.states) {
			t.Errorf("%s: got %+v, want %d states", c.rules, r, c.states)
		}
	}
}

func TestAGoalSeesWhatTheRulesDoNot(t *testing.T) {
	const source = "form F\ninput { a: bool, b: int(0..=5) }\nstate A {}"
	for goal, want := range map[string]int{"true": 0, "tick == 7": 7, "A.age > 3": 4, "input.b == 5": 1, "released(input.a)": 2} {
		if r := run(t, withGoal(t, source, goal), verify.Options{}); r.End != verify.Found || r.Finding.Tick != want {
			t.Errorf("%s: got %+v, want tick %d", goal, r, want)
		}
	}
}

func TestSeveralEventsInATick(t *testing.T) {
	form := formtest.Source(t, `form F
players 2
host event Knock
var knocks: [2]int
on Knock { knocks[sender] += 1 }
system listen { assert knocks != [1, 2]; knocks = [0, 0] }`)
	for events, want := range map[int]verify.End{2: verify.Exhausted, 3: verify.Found} {
		if r := run(t, form, verify.Options{Events: events}); r.End != want {
			t.Errorf("with %d events: %+v", events, r)
		}
	}
}

const wide = "form F\ninput { a: int(0..=9) }\nvar n: int\nsystem s { n = n % 100_000_000 * 10 + input.a }"

func TestTheMemoryIsCapped(t *testing.T) {
	r := run(t, formtest.Source(t, wide), verify.Options{Memory: 4 << 20})
	if r.End != verify.OutOfMemory || r.Depth != 4 || r.States > 50_000 {
		t.Errorf("%+v", r)
	}
}

func TestAnInterruptKeepsTheDepth(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	r, err := verify.Run(ctx, formtest.Source(t, wide), verify.Options{Depth: 99, Memory: 1 << 30, Progress: func(r verify.Result) {
		if r.Depth == 3 {
			interrupt()
		}
	}})
	if err != nil || r.End != verify.Interrupted || r.Depth != 3 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTooManyTurnsAreRefused(t *testing.T) {
	form := formtest.Source(t, "form F\ninput { a: bool, stick: vec2(-1..=1) }\nvar at: vec2\nsystem s { at = input.stick }")
	_, err := verify.Run(t.Context(), form, verify.Options{})
	if _, refused := errors.AsType[verify.TooManyTurns](err); !refused || !strings.Contains(err.Error(), "the input stick") {
		t.Error(err)
	}
}
