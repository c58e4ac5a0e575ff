package checker

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// assetUse is a value that names an image or a model.
type assetUse struct {
	value  ir.Expr
	folder string // what goes before it in the scene: "", or a path that ends in a slash
	node   syntax.Node
	model  bool // or else an image
}

// isAsset reports whether a field holds the path of a file.
func (s *sceneComponent) isAsset(field *ir.Field) bool {
	return field.Type.Class == ir.String && (s.material || s.BuiltIn && (field.Name == "image" || field.Name == "asset"))
}

// asset notes a path that is relative to the file in which it is given, and gives it as relative
// to the main file.
func (c *checker) asset(model bool, value ir.Expr, node syntax.Node) ir.Expr {
	n, isKnown := known(value)
	if v := c.scope.view; value == invalid || !isKnown && v.trial != nil { // only a use tells what a prefab's parameters are
		return value
	}
	folder := c.folderOf(node)
	if isKnown && n != 0 && isRelative(c.form.Strings[n]) {
		value, folder = c.stringConstant(path.Join(folder, c.form.Strings[n]), node), ""
	}
	c.assetUses = append(c.assetUses, assetUse{value, folder, node, model})
	if folder == "" {
		return value
	}
	return inFolder(folder, value)
}

// defaultAssets notes the images that a material's textures start with.
func (c *checker) defaultAssets(material *sceneComponent) {
	for _, field := range material.Fields {
		if material.isAsset(field) && field.Default != nil {
			value := &ir.Const{Node: ir.Node{T: field.Type, At: field.Pos}, Value: *field.Default}
			if rebased, ok := c.asset(false, value, c.token(field.Pos)).(*ir.Const); ok {
				field.Default = &rebased.Value
			}
		}
	}
}

// folderOf gives the way from the main file's folder to that of a node's file.
func (c *checker) folderOf(node syntax.Node) string {
	file := c.sources[c.fileOf(node.Extent().Start)].Path
	folder, err := filepath.Rel(identity(filepath.Dir(c.sources[0].Path)), identity(filepath.Dir(file)))
	if err != nil || folder == "." {
		return ""
	}
	return filepath.ToSlash(folder) + "/"
}

// inFolder puts a folder before a path, unless that is empty.
func inFolder(folder string, name ir.Expr) ir.Expr {
	node := ir.Node{T: ir.StringType, At: name.Position()}
	joined := &ir.Text{Node: node, Parts: []ir.TextPart{{Literal: folder, Value: name}}}
	switch name := name.(type) {
	case *ir.Text:
		return joined
	case *ir.Choice:
		return &ir.Choice{Node: node, Cond: name.Cond, Then: inFolder(folder, name.Then), Else: inFolder(folder, name.Else)}
	}
	empty := &ir.Const{Node: node}
	isEmpty := &ir.Binary{Node: ir.Node{T: ir.BoolType, At: node.At}, Op: ir.Equal, X: name, Y: empty}
	return &ir.Choice{Node: node, Cond: isEmpty, Then: empty, Else: joined}
}

func isRelative(name string) bool {
	return !strings.HasPrefix(name, "/") && !strings.ContainsAny(name, `\:`)
}

// checkAssets lists every file that a scene can name, and refuses those that are not there.
func (c *checker) checkAssets(known bounds) {
	if c.assetUses == nil {
		return
	}
	flows, found := c.stringFlows(known), map[string]error{}
	for _, use := range c.assetUses {
		names, ok := flows.spellings(use.value)
		if !ok {
			c.errorAt(use.node, sceneSchema, "the files that this can name cannot be listed").
				hint("a hole in a path holds a string, an enum, a `bool` or an `int` with a range, for up to %d paths in all", maxSpellings)
		}
		for _, name := range names {
			if name != "" && !c.findAsset(name, use, found) {
				break
			}
		}
	}
	c.form.View.Assets = slices.Sorted(maps.Keys(found))
}

func (c *checker) findAsset(name string, use assetUse, found map[string]error) bool {
	if !isRelative(name) {
		c.errorAt(use.node, badImport, "%q is not a relative path", name).
			hint("an asset travels with its Form: give its path from this file's folder, with forward slashes")
		return false
	}
	name = use.folder + name
	file := filepath.Join(filepath.Dir(c.sources[0].Path), filepath.FromSlash(name))
	c.names.file(use.node, file)
	err, tried := found[name]
	if !tried {
		err = c.look(file)
		found[name] = err
	}
	if err != nil {
		code, message := whyUnreadable(file, err)
		c.errorAt(use.node, code, "%s", message).hint("an asset's path is relative to the file in which it is given")
	}
	return err == nil && c.suits(name, use)
}

// suits refuses a model in an image's place, and anything else in a model's.
func (c *checker) suits(name string, use assetUse) bool {
	isModel := slices.Contains([]string{".gltf", ".glb"}, strings.ToLower(path.Ext(name)))
	if isModel && !use.model {
		c.errorAt(use.node, badImport, "%q is a model, not an image", name).hint("show it with `Mesh(asset: …)`")
	} else if !isModel && use.model {
		c.errorAt(use.node, badImport, "%q is not a model", name).hint("a `Mesh` takes a `.gltf` or `.glb` file, and a `Sprite` an image")
	}
	return isModel == use.model
}

// look says why a file is not there to be read. An asset may be of any size.
func (c *checker) look(file string) (err error) {
	switch {
	case c.probe != nil:
		err = c.probe(file)
	case c.open != nil:
		_, err = c.open(file)
	default:
		err = fs.ErrNotExist
	}
	if errors.Is(err, errTooLarge) {
		return nil
	}
	return err
}
