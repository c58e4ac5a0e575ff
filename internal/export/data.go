package export

import (
	"encoding/json"
	"slices"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// keptAsData are the built-in components that say more than the formats can show.
var keptAsData = []string{"Camera", "Text", "Light"}

// keepData records the fields of a node's own components and materials.
func (r *recorder) keepData(a *actor, node scene.Node) {
	values := make([]string, len(a.Data))
	for _, c := range node.Components {
		if c.BuiltIn && !slices.Contains(keptAsData, c.Name) {
			continue
		}
		start := slices.IndexFunc(a.Data, func(d *model.Datum) bool { return d.Component == c.SceneComponent })
		if start < 0 {
			start = len(a.Data)
			for _, field := range slices.Concat([]*ir.Field{nil}, c.Fields) {
				a.Data, values = append(a.Data, &model.Datum{Component: c.SceneComponent, Field: field}), append(values, "")
				if a.first < r.cast.tick {
					a.Data[len(a.Data)-1].JSON.Set(a.first, "")
				}
			}
		}
		values[start] = "true"
		for i, field := range c.Fields {
			values[start+1+i] = r.json(field.Type, c.Values[i])
		}
	}
	for i, value := range values {
		a.Data[i].JSON.Set(r.cast.tick, value)
	}
}

func (r *recorder) json(t *ir.Type, v scene.Value) string {
	if t.Class == ir.String {
		quoted, _ := json.Marshal(v.Text) // every string has an encoding
		return string(quoted)
	}
	return string(state.AppendJSON(nil, r.form, t, v.Value))
}
