package syntax

import (
	"strings"
	"testing"
)

// Each line is a mistake, with ⏎ for a newline, and after the » a part of its hint. One that starts with a space is a statement.
const mistakes = `
 n = n ** 2 » pow(x, y)
 n--⏎n = 1 » -= 1
 b = not b » ` + "`!`" + `
 b = n ~= 1 » !=
 r = new Rock() » spawn Rock(…)
 e = Side::left » Side.left
 f = 1. » 1.0
 e = .left » Side.left
 f = 0.6f » ` + "`0.6`" + `
 c = #f08 » #ff0088
 b = xs.exists(x => x > 1) » names its member first
 b = xs.exists(|x| x > 1) » names its member first
 spawn Rock(hp = 1) » hp: value
 v = (1, 2) » no tuples
 vs = [(1, 2), (3, 4)] » no tuples
 return (1, 2) » no tuples
 c = { rank: 1 } » Card(rank: 1)
 spawn Rock { hp: 1 } » round brackets
 if n in xs { } » xs.exists(x, x == n)
 if n = 1 { } » to compare
 if f(n) = 1 { } » to compare
 s = “a” » straight double quotes
 for (x in xs) { } » no brackets
 for x of xs { } » for x in xs
 for i = 1, 3 { } » for i in 0..<n
 for i in 0..<9 step 2 { } » counts in ones
 loop { } » limit 100
 switch (n) { } » match v
 match n { case 1: n = 2 } » match v
 match n { 1 => n = 2 } » match v
 if b { } elseif b { } » else if
 if b return » in braces
 if (b) n = 1 » in braces
 let mut x = 1 » var x =
 int x = 1 » var x: int
 goto Lost » only a transition
 if b { -> Lost } » only a transition
 despawn » despawn self
 on click { } » click Event
 wait 1s » does not wait
 delete rock » despawn rock
 tick 3 » step 3
 print n » trace
 expect b, "why" » only a condition
 send rock Hit(1) » to entity
init { } » enter { … }
update { } » during { … }
draw { } » view {
on input.fire -> A » no event
on pressed(input.fire) -> A » no event
on Hit(n: int) { } » just ` + "`n`" + `
after 1 -> A.B » -> B
after 2 seconds -> B » 2s
when b => A » the arrow
every 1s -> A » after 1s -> Target
on Hit => A » on Event if guard
on Hit -> A if b » on Event if guard
if b -> A » when condition
final state Over » final Over
initial state A » initial A
var m: map[int]int » no maps
var xs: list<int> » list[4]int
var xs: int[4] » list[4]int
var xs: [int] » list[4]int
var r: ref Rock? » no ` + "`?`" + `
var n: int(0, 9) » int(0..=9)
var n: 0..=9 » int(0..=9)
game Pong » form Pong
form Pong { } » no braces
form my-game » one word
rate = 30 » rate 30
fps 30 » rate 30
import tiles » "tiles.form"
pub fn f() { } » sees every name
entity Rock { } » entity Rock[64]
entity Rock[8] extends Body { } » : Body
fn f(a: int) int { } » fn name(
fn f(int a) { } » fn name(
fn f(): int = 1 » { return
var x, y: int » one name at a time
var x int » var x: int
enum Tile { wall = '#' } » wall "#"
enum Item {⏎  bow = 1⏎} » count from 0
struct S { int x } » name: type
system s if b { } » system name while
signal Hit » event Hit
event Hit { n: int } » event Hit(
invariant b » it has a name
test jumps { } » test "jumps"
material M from "m.wgsl" { tint: color } » in a uniform
entity R[2] {⏎  hp = 3⏎} » name: type = value
struct S {⏎  int x⏎} » name: type
lives = 3 » var lives
on key("a") -> A » controls {
view { node "a" { Circle(), Rect() } } » between statements
 press fire » input.fire = true
 a, b = b, a » one place at a time
 n = 1 if b else 2 » ? a : b
 f(1, if b { 1 } else { 2 }) » ? a : b
 f(if b { 1 } else { 2 }, 1) » ? a : b
shader Glow "glow.wgsl" » material Name
` + "var\u00a0x: int » plain space"

func TestHabitsOfOtherLanguagesGetTheirHints(t *testing.T) {
	met := map[int]bool{}
	for line := range strings.SplitSeq(strings.Trim(mistakes, "\n"), "\n") {
		text, hint, _ := strings.Cut(strings.ReplaceAll(line, "⏎", "\n"), " » ")
		if text[0] == ' ' {
			text = "enter {\n" + text + "\n}"
		}
		_, errs := Parse(NewSource("t.form", []byte(text), 0))
		if len(errs) != 1 {
			t.Errorf("%s: got the errors %v, want one", line, errs)
		} else if !strings.Contains(errs[0].Hint, hint) {
			t.Errorf("%s: got %q with the hint %q", line, errs[0].Message, errs[0].Hint)
		} else {
			habit, _ := findHabit(markedLine(text, errs[0].Span.Start))
			met[habit] = true
		}
	}
	for i, habit := range habits {
		if !met[i] {
			t.Errorf("no mistake gets the hint of %s", habit[0])
		}
	}
}
