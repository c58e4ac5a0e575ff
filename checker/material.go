package checker

import (
	"github.com/formc/formc/ir"
	"github.com/formc/formc/syntax"
)

// material checks a material or a pass against its shader. It gives nil if an error leaves its fields in doubt.
func (c *checker) material(decl *syntax.Material) *ir.Material {
	c.errorAt(decl.Name, "unsupported", "`material` is not supported yet")
	return nil
}
