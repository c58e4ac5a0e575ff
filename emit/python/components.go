package python

import (
	"slices"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// components is the generated end of components.py: the scene components, and
// the enums of the built-in ones.
type components struct {
	types
	names []string
}

func printComponents(outer *types) *components {
	c := &components{types: types{Writer: printer.Writer{Indent: syntax.Indent}, form: outer.form, spellings: spellings{}}}
	for typ, s := range outer.spellings {
		c.spellings[typ] = spelling{name: "_types." + s.name, codec: "_types." + s.codec}
	}
	c.spellings[facade.Text] = spelling{name: "str", codec: "_codec.UTF8"}
	records := facade.Components(c.form)
	_, enums := facade.SceneTypes(c.form)
	claimed := names.ClaimEach(names.NewScope(keywords, builtins, "Any Component"), names.Pascal, slices.Concat(records, enums), facade.TypeName)
	c.names = claimed[:len(records)]

	for i, enum := range enums {
		c.namedType(claimed[len(records)+i], enum)
	}
	rows := make([]string, len(records))
	for i, record := range records {
		c.class(c.names[i], "(Component)", doc("scene component", record.Name), record.Fields, "", false)
		rows[i] = printer.Format("$1: $2", i, c.recordCodec(c.names[i], record.Fields))
	}
	c.table("_COMPONENTS: dict[int, _codec.Codec[Any]]", rows)
	return c
}
