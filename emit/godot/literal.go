package godot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

func number(n int) string { return strconv.Itoa(n) }

// floatLiteral spells the float that an ir.FloatN holds.
func floatLiteral(n int64) printer.Code { return exactly(ir.FloatOf(n)) }

// exactly spells a float so that Godot reads back every bit. Its reader of decimals rounds only once, and so
// rightly, for up to 15 digits. Any other number is a whole one times a power of two.
func exactly(x float64) printer.Code {
	const mostDigits = 15
	decimal := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(decimal, ".") {
		decimal += ".0"
	}
	if len(strings.TrimPrefix(decimal, "-")) <= mostDigits+len(".") {
		return printer.Code{Text: decimal, Level: printer.Prefixed}
	}
	if units := x * ir.One; units == math.Trunc(units) && math.Abs(units) <= 1<<53 {
		return printer.Code{Text: fmt.Sprintf("%d / 65536.0", int64(units)), Level: printer.Product}
	}
	fraction, exponent := math.Frexp(x)
	whole := int64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(uint64(whole))
	return printer.Code{Text: fmt.Sprintf("%d * pow(2.0, %d)", whole>>zeros, exponent-53+zeros), Level: printer.Product}
}

// quote spells a string, for a script or for project.godot. The two versions share no escape for
// a character past U+FFFF, and neither has strings that hold U+0000.
func quote(text string) string {
	return printer.Quote([]rune(text), func(r rune) string {
		switch {
		case r == 0:
			return `\ufffd`
		case r == '\n':
			return `\n`
		case r <= 0xFFFF && !unicode.IsPrint(r):
			return fmt.Sprintf(`\u%04x`, r)
		}
		return ""
	})
}

func list[T any](items []T, spell func(T) string) string {
	return "[" + strings.Join(printer.Each(items, spell), ", ") + "]"
}

// literal spells what encoding/json can write, as arrays and dictionaries on one line.
func literal(value any) string { return spell(plain(value)) }

// plain gives a value as encoding/json reads it back.
func plain(value any) (tree any) {
	text, err := json.Marshal(value)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&tree)
	}
	if err != nil {
		panic(err) // all that comes here is our own data
	}
	return tree
}

func spell(tree any) string {
	switch tree := tree.(type) {
	case string:
		return quote(tree)
	case json.Number:
		if n, err := tree.Int64(); err == nil {
			return strconv.FormatInt(n, 10)
		}
		x, _ := tree.Float64() // it was written from one
		return exactly(x).Text
	case []any:
		return list(tree, spell)
	case map[string]any:
		var pairs []string
		for _, key := range sortedKeys(tree) {
			pairs = append(pairs, quote(key)+": "+spell(tree[key]))
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case bool:
		return strconv.FormatBool(tree)
	}
	return "null"
}

func sortedKeys(object map[string]any) []string { return slices.Sorted(maps.Keys(object)) }

// constant declares an array or a dictionary, with a line for each row.
func constant(w *printer.Writer, comment, name, brackets string, rows []string) {
	w.Line("\n# $1\nconst $2 = $3", comment, name, brackets[:1])
	for _, row := range rows {
		w.Line("\t$1,", row)
	}
	w.Line(brackets[1:])
}
