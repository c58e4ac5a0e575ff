package library_test

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// Logs name these functions and not their code, so a release that changed one bit would break them.
func TestTheResultsAreFrozen(t *testing.T) {
	f := compile(t, `struct All {
			sweeps: [5]Contact, pushes: [5]vec2, numbers: [4]fixed, path: list[40]ivec2, flows: [2][9, 7]ivec2
		}
		fn f(n: int): All {
			var g: [9, 7]int
			for at, _ in g { g[at] = floor(4 * noise(n, 9 * at.y + at.x)) }
			var a = point(n, 1)
			var b = point(n, 2)
			let size = point(n, 3) / 3
			let motion = (b - a) * 2 + size
			var all = All(
				[
					sweep_circles(a, size.x, motion, b, size.y), sweep_boxes(a, size, motion, b, size),
					sweep_circle_box(a, size.x, motion, b, size), slide(g, 0, a, size / 3, motion), raycast(g, 0, a, b),
				],
				[separate_circles(a, 3, b, size.x), separate_boxes(a, size * 3, b, size), separate_circle_box(a, 3, b, size), a, b],
				flows: [flow_field(g, 0, round(a), n % 2 == 0), flow_field(g, toll, round(a), n % 2 == 0)],
			)
			all.numbers = [
				find_path(g, toll, round(a), round(b), all.path, n % 2 == 0), ease_in_out(noise(n, 0), Easing(n % 11)),
				turn_toward(a.x, b.x, size.x), collide(all.pushes[3], 1 + size.x, all.pushes[4], 1 + size.y, size - a, 0.7, 0.2),
			]
			return all
		}
		fn point(n: int, which: int): vec2 { return vec2(8 * noise(n, -which), 6 * noise(-which, n)) }
		fn toll(cell: int): int { return cell }`)
	digest := sha256.New()
	for n := range 66 {
		digest.Write(fmt.Append(nil, f(t, n)))
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "6690ad0ea9f458b5" {
		t.Errorf("the results hash to %s", got)
	}
}
