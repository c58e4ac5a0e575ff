package c

import (
	"slices"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

func (e *emitter) sceneRoom() scene.Room {
	if e.form.View == nil {
		return scene.Room{}
	}
	return scene.Measure(e.form)
}

func (e *emitter) privateSizes() string {
	const count = 4 // the bytes of one. A scene has one, and a patch three
	room := e.sceneRoom()
	return printer.Format(e.prefixed(`#define FORM_PRIVATE_MEMENTO_SIZE $1
#define FORM_PRIVATE_SCENE_SIZE $2
#define FORM_PRIVATE_PATCH_SIZE $3
`), e.mementoSize(), count+room.Nodes, 3*count+room.Nodes+room.Paths)
}

// printComponents declares the scene components and the built-in enums in a namespace of their own.
func (e *emitter) printComponents() {
	typeName := facade.TypeName
	own, builtIn := facade.SceneTypes(e.form)
	records := facade.Components(e.form)
	words := names.ClaimEach(names.NewScope(), names.Pascal, slices.Concat(records, builtIn), typeName)
	for i, t := range builtIn {
		e.namedType("scene_"+words[len(records)+i], t)
	}
	for i, word := range names.ClaimEach(e.scope, names.Pascal, own, typeName) {
		e.namedType(word, own[i])
	}

	longest := e.longestTexts()
	for number, record := range records {
		members := e.membersOf(record.Fields)
		for i, field := range e.form.View.Components[number].Fields {
			if field.Type.Class == ir.String {
				size := longest[field] + 1
				members[i].ctype = &ctype{class: ir.String, base: "char", dims: printer.Format("[$1]", size), length: size}
			}
		}
		t, doc := e.declareStruct("scene_"+words[number], "The scene component "+comment(record.Name)+".", members), ""
		if number == 0 {
			doc = "Each of these tells whether a node, which may be NULL, has a component, and if so copies it."
		}
		e.export(doc, printer.Format("bool $1_get(const formc_Node *node, $1 *component)", t.base), "formc_Reader from;",
			printer.Format("if (!formc_find_component(node, $1, &from)) return false;", number), e.readerOf(t)+"(&from, component);", "return true;")
	}
}

// longestTexts gives the most bytes that the view can put in each string field.
func (e *emitter) longestTexts() map[*ir.Field]int {
	const length = 4 // the bytes before a text
	longest := map[*ir.Field]int{}
	if e.form.View == nil {
		return longest
	}
	ir.Inspect(e.form.View.Body, func(node any) bool {
		if n, ok := node.(*ir.SceneNode); ok {
			for _, outfit := range scene.Outfits(e.form, n) {
				for i, field := range outfit.SceneComponent.Fields {
					longest[field] = max(longest[field], outfit.Fields[i]-length)
				}
			}
		}
		return true
	})
	return longest
}
