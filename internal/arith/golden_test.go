package arith

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func apply(name string, a, b, c int64) result {
	return map[string]func() result{
		"sqrt":      func() result { return of(Sqrt(a)) },
		"length":    func() result { return of(Length(a, b, c)) },
		"normalize": func() result { return result{n: Normalize(a, b, c)[0]} },
		"sin":       func() result { return result{n: Sin(a)} },
		"cos":       func() result { return result{n: Cos(a)} },
		"tan":       func() result { return of(Tan(a)) },
		"asin":      func() result { return result{n: Asin(a)} },
		"acos":      func() result { return result{n: Acos(a)} },
		"atan2":     func() result { return result{n: Atan2(a, b)} },
		"exp":       func() result { return of(Exp(a)) },
		"log":       func() result { return of(Log(a)) },
		"pow":       func() result { return of(Pow(a, b)) },
		"noise":     func() result { return result{n: Noise(a, b)} },
	}[name]()
}

// The vectors are never regenerated: a change would break every saved game.
func TestGoldenVectors(t *testing.T) {
	text, err := os.ReadFile("../../frozen/maths.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var name string
		var a, b, c, want int64
		if _, err := fmt.Sscan(line, &name, &a, &b, &c, &want); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		expect(t, line, apply(name, a, b, c), result{n: want})
	}
}
