package export

import (
	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

// fields reads a built-in component.
type fields struct{ scene.Component }

func (f fields) holds(name string) bool        { return f.Field(name).N != 0 }
func (f fields) whole(name string) int         { return int(f.Field(name).N) }
func (f fields) number(name string) float64    { return float64(f.Field(name).N) / ir.One }
func (f fields) vector(name string) model.Vec  { return vectorOf(f.Field(name).Value) }
func (f fields) color(name string) model.Color { return model.ColorOf(uint32(f.Field(name).N)) }

// member gives the name of an enum's value.
func (f fields) member(name string) string {
	for i, field := range f.Fields {
		if field.Name == name {
			return field.Type.Members[f.Values[i].N]
		}
	}
	panic("no field " + name + " in " + f.Name)
}

func vectorOf(v ir.Value) (vec model.Vec) {
	for i, item := range v.Items {
		vec[i] = float64(item.N) / ir.One
	}
	return vec
}
