package checker

import (
	"github.com/formc/formc/ir"
	"github.com/formc/formc/syntax"
)

func (c *checker) view() *ir.View {
	if c.form.View == nil {
		c.form.View = &ir.View{Viewer: &ir.Local{Name: "viewer", Pos: c.form.Pos, Type: ir.IntType}}
	}
	return c.form.View
}

func (c *checker) declareMaterial(decl *syntax.Material) (define func()) {
	return func() {
		c.within(&scope{}, func() {
			if m := c.material(decl); m != nil {
				view := c.view()
				view.Materials, view.Components = append(view.Materials, m), append(view.Components, m.Component)
			}
		})
	}
}
