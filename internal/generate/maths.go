package generate

import (
	"regexp"
	"strings"
)

// mathsCalls has the type of each function of the game maths, and a call of it. mathsArgument fills in the capitals.
var mathsCalls = []string{
	"bool overlap_circles(V, R, V, R)", "vec2 separate_circles(V, R, V, R)", "Contact sweep_circles(V, R, V, V, R)",
	"bool overlap_boxes(V, S, V, S)", "vec2 separate_boxes(V, S, V, S)", "Contact sweep_boxes(V, S, V, V, S)",
	"bool overlap_circle_box(V, R, V, S)", "vec2 separate_circle_box(V, R, V, S)", "Contact sweep_circle_box(V, R, V, V, S)",

	"bool overlap_tiles(cells, W, V, S)", "Contact slide(cells, W, V, S, V)",
	"Contact raycast(cells, W, V, V)", "bool line_of_sight(cells, W, V, V)",
	"fixed find_path(cells, W, C, C, path, B)", "ivec2 path_step(cells, W, C, [C, C], B)",
	"[5,4]ivec2 flow_field(cells, W, C, B)", "[5,4]fixed distance_field(cells, W, C, B)",

	"vec2 bounce(V, V, R, R)", "fixed collide(a, 1 + R, b, 1 + R, V, 0.5, R)", "fixed turn_toward(N, N, R)",
	"fixed ease_in(N, E)", "fixed ease_out(N, E)", "fixed ease_in_out(N, E)",

	"fixed inverse_lerp(N, N, N)", "fixed remap(N, N, N, N, N)", "fixed smoothstep(N, N, N)", "fixed smooth_noise(N, N)",
}

const mathsHead = `form Maths
var cells: [5, 4]int
var path: list[6]ivec2
var a: vec2
var b: vec2
fn toll(cell: int): int { return cell }
fn draw(): fixed { return chance(%s) ? random(-4..=4) / 2.0 : random(-%s..=%[2]s) }
system stir {
  cells[random(0..<5), random(0..<4)] = random(0..=3)
  a = vec2(draw(), draw())
}
enter { for at, _ in cells { cells[at] = random(0..=3) } }`

// Maths gives a random Form that calls some of the game maths on new arguments in each tick, and keeps the results.
func Maths(seed uint64) string {
	w, capital := newWriter(seed), regexp.MustCompile(`\b[A-Z]\b`)
	w.line(mathsHead, w.word("0 0.1 0.3"), w.word("0.01 1.0 5.0 5.0 100.0"))
	for range 6 {
		typ, call, _ := strings.Cut(pick(w, mathsCalls...), " ")
		w.line("var %s: %s\nduring { %[1]s = %[3]s }", w.fresh("result"), typ, capital.ReplaceAllStringFunc(call, w.mathsArgument))
	}
	return w.text.String()
}

func (w *writer) mathsArgument(capital string) string {
	return map[string]string{
		"N": "draw()", "V": "vec2(draw(), draw())",
		"R": "abs(draw())", "S": "abs(vec2(draw(), draw()))", // a radius and a size
		"C": "ivec2(random(-1..=5), random(0..<4))", "W": w.word("0 [0,1] toll"), // a cell and the walls
		"B": "chance(0.5)", "E": "random(Easing)",
	}[capital]
}
