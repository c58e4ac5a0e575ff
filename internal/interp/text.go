package interp

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// text evaluates a string of a view.
func (m *machine) text(expr ir.Expr) string {
	switch e := expr.(type) {
	case *ir.Choice:
		if m.holds(e.Cond) {
			return m.text(e.Then)
		}
		return m.text(e.Else)
	case *ir.Text:
		var text strings.Builder
		for _, part := range e.Parts {
			text.WriteString(part.Literal)
			switch {
			case part.Value == nil:
			case part.Value.Type().Class == ir.String:
				text.WriteString(m.text(part.Value))
			default:
				text.WriteString(spell(part, part.Value.Type(), m.eval(part.Value)))
			}
		}
		return text.String()
	}
	return m.form.Strings[m.number(expr)]
}

func spell(format ir.TextPart, t *ir.Type, v ir.Value) string {
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(v.N != 0)
	case ir.Enum:
		return t.Members[v.N]
	case ir.Color:
		return fmt.Sprintf("#%08x", uint32(v.N))
	case ir.Ref:
		if v.N == 0 {
			return "none"
		}
		return fmt.Sprint("#", v.N)
	case ir.Vector:
		var components []string
		for i, item := range v.Items {
			components = append(components, spell(format, t.Item(i), item))
		}
		return "(" + strings.Join(components, ", ") + ")"
	case ir.Fixed:
		return decimal(format, big.NewRat(v.N, ir.One))
	}
	return decimal(format, big.NewRat(v.N, 1))
}

func decimal(format ir.TextPart, x *big.Rat) string {
	size := new(big.Rat).Abs(x)
	digits := size.FloatString(format.Decimals) // which rounds half away from zero
	if !format.Exact {
		digits = strings.TrimSuffix(strings.TrimRight(size.FloatString(4), "0"), ".")
	}
	sign := ""
	if x.Sign() < 0 && strings.Trim(digits, "0.") != "" {
		sign = "-"
	}
	missing := max(format.Width-len(sign+digits), 0)
	if format.Zeros {
		return sign + strings.Repeat("0", missing) + digits
	}
	return strings.Repeat(" ", missing) + sign + digits
}
