package scene

import (
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// JSON gives the scene as a tree on one line, with every field of each component.
func (s Scene) JSON(form *ir.Form) []byte {
	b, _ := s.appendChildren([]byte(`{"nodes":`), form, -1)
	return append(b, '}')
}

// appendChildren also gives the index that follows the parent's last descendant.
func (s Scene) appendChildren(b []byte, form *ir.Form, parent int) (_ []byte, next int) {
	b = append(b, '[')
	for next = parent + 1; next < len(s) && s[next].Parent == parent; {
		if next > parent+1 {
			b = append(b, ',')
		}
		b = append(state.AppendString(append(b, `{"key":`...), s[next].Key), `,"components":{`...)
		for i, c := range s[next].Components {
			b = c.appendJSON(appendKey(b, i, c.Name), form)
		}
		b, next = s.appendChildren(append(b, `},"children":`...), form, next)
		b = append(b, '}')
	}
	return append(b, ']'), next
}

func (c Component) appendJSON(b []byte, form *ir.Form) []byte {
	b = append(b, '{')
	for i, field := range c.Fields {
		b = c.Values[i].appendJSON(appendKey(b, i, field.Name), form, field.Type)
	}
	return append(b, '}')
}

func (v Value) appendJSON(b []byte, form *ir.Form, t *ir.Type) []byte {
	if t.Class == ir.String {
		return state.AppendString(b, v.Text)
	}
	return state.AppendJSON(b, form, t, v.Value)
}

func appendKey(b []byte, i int, key string) []byte {
	if i > 0 {
		b = append(b, ',')
	}
	return append(state.AppendString(b, key), ':')
}
