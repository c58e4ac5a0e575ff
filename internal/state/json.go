package state

import (
	"encoding/json"
	"strconv"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// JSON gives the state on one line, with the keys of each object in document order.
func (s *State) JSON(form *ir.Form) []byte {
	b := strconv.AppendInt([]byte(`{"tick":`), s.Tick, 10)
	b = strconv.AppendBool(append(b, `,"finished":`...), s.Chart.Finished(form.Chart))
	b = appendStates(append(b, `,"states":`...), s.Chart.Active(form.Chart))
	b = appendEach(append(b, `,"vars":`...), "{}", len(form.Vars), func(b []byte, i int) []byte {
		return AppendJSON(appendKey(b, form.Vars[i].Name), form, form.Vars[i].Type, s.Vars[i])
	})
	b = appendEach(append(b, `,"entities":`...), "{}", len(form.Kinds), func(b []byte, k int) []byte {
		return appendEach(appendKey(b, form.Kinds[k].Name), "[]", len(s.Kinds[k]), func(b []byte, i int) []byte {
			return appendEntity(b, form, form.Kinds[k], s.Kinds[k][i])
		})
	})
	return append(b, '}')
}

func appendEntity(b []byte, form *ir.Form, kind *ir.Group, e Entity) []byte {
	b = strconv.AppendInt(append(b, `{"id":`...), e.ID, 10)
	b = appendStates(append(b, `,"states":`...), e.Chart.Active(kind.Chart))
	return append(appendFields(append(b, `,"fields":`...), form, kind.Fields, e.Fields), '}')
}

// AppendJSON appends a value as the state's JSON has it.
func AppendJSON(b []byte, form *ir.Form, t *ir.Type, v ir.Value) []byte {
	elements := func(b []byte, items []ir.Value) []byte {
		return appendEach(b, "[]", len(items), func(b []byte, i int) []byte { return AppendJSON(b, form, t.Elem, items[i]) })
	}
	switch t.Class {
	case ir.Bool, ir.Int, ir.Fixed, ir.Float:
		return append(b, wire.Format(form, t, v)...)
	case ir.Enum, ir.Color:
		return AppendString(b, wire.Format(form, t, v))
	case ir.String:
		return AppendString(b, wire.Text(form, v))
	case ir.Ref:
		if v.N == 0 {
			return append(b, "null"...)
		}
		return strconv.AppendInt(b, v.N, 10)
	case ir.Vector, ir.Struct:
		return appendFields(b, form, t.Fields, v.Items)
	case ir.Grid:
		return appendEach(b, "[]", t.Height(), func(b []byte, y int) []byte { return elements(b, v.Items[y*t.Width:][:t.Width]) })
	}
	return elements(b, v.Items)
}

func appendFields(b []byte, form *ir.Form, fields []*ir.Field, values []ir.Value) []byte {
	return appendEach(b, "{}", len(fields), func(b []byte, i int) []byte {
		return AppendJSON(appendKey(b, fields[i].Name), form, fields[i].Type, values[i])
	})
}

func appendStates(b []byte, names []string) []byte {
	return appendEach(b, "[]", len(names), func(b []byte, i int) []byte { return AppendString(b, names[i]) })
}

// appendEach appends count items between a pair of brackets.
func appendEach(b []byte, brackets string, count int, item func(b []byte, i int) []byte) []byte {
	b = append(b, brackets[0])
	for i := range count {
		if i > 0 {
			b = append(b, ',')
		}
		b = item(b, i)
	}
	return append(b, brackets[1])
}

func appendKey(b []byte, key string) []byte { return append(AppendString(b, key), ':') }

// AppendString appends text as a JSON string.
func AppendString(b []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // every string has an encoding
	return append(b, quoted...)
}
