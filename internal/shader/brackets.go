package shader

// pairBrackets gives partners to the brackets that match, angle brackets included. It leaves
// the others for the parser, which knows better where the mistake is.
func pairBrackets(tokens []token) {
	var open []int // round, square and curly brackets, and each "<" that may start a template
	top := func() string {
		if len(open) == 0 {
			return ""
		}
		return tokens[open[len(open)-1]].text
	}
	pair := func(i int) {
		first := open[len(open)-1]
		tokens[first].partner, tokens[i].partner, open = int32(i), int32(first), open[:len(open)-1]
	}
	dropAngles := func() {
		for top() == "<" {
			open = open[:len(open)-1]
		}
	}
	for i, t := range tokens {
		switch t.text {
		case "<":
			if i > 0 && tokens[i-1].kind == word {
				open = append(open, i)
			}
		case ">":
			if top() == "<" {
				pair(i)
			}
		case "{":
			dropAngles()
			fallthrough
		case "(", "[":
			open = append(open, i)
		case ")", "]", "}":
			if dropAngles(); closers[top()] == t.text {
				pair(i)
			} else {
				open = nil
			}
		case "&&", "||", "?", ":", ";", "=": // as in WGSL's "template list discovery"
			dropAngles()
		}
	}
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}
