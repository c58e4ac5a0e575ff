package shader

import (
	"math"
	"strconv"
	"strings"
)

var integerTypes = map[Language]map[string]bool{
	WGSL:  setOf("i32 u32"),
	Slang: setOf("int uint int32_t uint32_t"),
}

// count gives the value of a constant that cannot be negative, such as a binding or a length.
func (r *reader) count(e *expr) int {
	n := r.evaluate(e)
	if n < 0 {
		panic(refuse(Malformed, e, "%s is negative", r.quote(e)))
	}
	return int(n)
}

// evaluate works out an integer constant. It refuses whatever would depend on the width or the
// signedness of a type, so that it need not know them.
func (r *reader) evaluate(e *expr) int64 {
	if n, known := r.values[e]; known {
		return n
	}
	defer r.descend(e)()
	n, ok := r.value(e)
	if !ok || n < math.MinInt32 || n > math.MaxInt32 {
		panic(refuse(Unclear, e, "formc cannot tell the value of %s", r.quote(e)).
			hint("it knows whole numbers, this file's constants of them, and arithmetic"))
	}
	r.values[e] = n
	return n
}

func (r *reader) value(e *expr) (n int64, ok bool) {
	switch e.form {
	case literal:
		n, err := strconv.ParseInt(strings.TrimRight(e.text, "iuUlL"), 0, 64)
		return n, err == nil
	case name:
		d := r.globals[e.text]
		if d == nil || d.role != constant || d.value == nil || d.typ != nil && !r.isInteger(d.typ) {
			return 0, false
		}
		return r.evaluate(d.value), true
	case call:
		if len(e.args) != 2 || !r.isInteger(e.args[0]) {
			return 0, false
		}
		n = r.evaluate(e.args[1])
		return n, n >= 0
	case operation:
		return r.operate(e)
	default:
		return 0, false
	}
}

func (r *reader) isInteger(t *expr) bool {
	name, _ := r.builtIn(t)
	return integerTypes[r.language][name]
}

func (r *reader) operate(e *expr) (n int64, ok bool) {
	a := r.evaluate(e.args[0])
	switch {
	case len(e.args) == 1:
		n, ok = map[string]int64{"(": a, "+": a, "-": -a, "!": truth(a == 0)}[e.text]
		return n, ok
	case e.text == "?" && a == 0:
		return r.evaluate(e.args[2]), true
	case e.text == "?":
		return r.evaluate(e.args[1]), true
	case e.text == "&&":
		return truth(a != 0 && r.evaluate(e.args[1]) != 0), true
	case e.text == "||":
		return truth(a != 0 || r.evaluate(e.args[1]) != 0), true
	}
	return arithmetic(a, e.text, r.evaluate(e.args[1]))
}

func arithmetic(a int64, operator string, b int64) (n int64, ok bool) {
	results := map[string]int64{"+": a + b, "-": a - b, "*": a * b, "==": truth(a == b), "!=": truth(a != b)}
	if n, ok = results[operator]; ok || a < 0 || b < 0 {
		return n, ok
	}
	results = map[string]int64{
		"&": a & b, "|": a | b, "^": a ^ b, "<": truth(a < b), ">": truth(a > b), "<=": truth(a <= b), ">=": truth(a >= b),
	}
	if b > 0 {
		results["/"], results["%"] = a/b, a%b
	}
	if b < 32 {
		results["<<"], results[">>"] = a<<b, a>>b
	}
	n, ok = results[operator]
	return n, ok
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
