// Package game reads a VGDL game and its levels as the GVGAI engine does.
//
// What comes out has every name resolved, every parameter typed and defaulted, and its rules in
// the order in which they run. What the engine passes over in silence is a warning here, and what
// it cannot run is an error. Start at [Read].
package game

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/checker"
)

// The engine's own limits.
const (
	LastTick     = 2000
	MostSprites  = 10000 // it creates no sprite while there are more
	MostRefusals = 25    // of such sprites; at the next it gives the game up
)

// Game is a description with its levels.
type Game struct {
	Name              string // of the file, less its extension
	Players, Counters int

	Types     []*Type // as the file first names them, so parents stand before their children
	Order     []*Type // those that are updated, in the engine's type order
	Obstacles []*Type // of path-finding

	Symbols []*Symbol
	Levels  []*Level

	Timers     []*Rule // in file order
	Edges      []*Rule // in the order in which they run; one may stand twice
	Collisions []*Rule // in the order in which they run
	Endings    []*Ending
}

// Files gives a game its levels.
type Files interface {
	// List names the files of a folder.
	List(dir string) ([]string, error)
	Read(path string) ([]byte, error)
}

// Read reads the game whose description is source, and the levels beside path. It gives the game
// and its warnings, or nil and its errors too.
func Read(path string, source []byte, files Files) (*Game, []checker.Diagnostic) {
	r := &reader{path: path, types: map[string]*Type{}, symbols: map[rune]*mapping{}}
	r.game = &Game{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if root := r.outline(path, source); root != nil {
		r.description(root)
	}
	if r.errors == 0 {
		r.levels(files)
	}
	if r.errors > 0 {
		return nil, r.sorted()
	}
	return r.game, r.sorted()
}

type reader struct {
	problems
	path string
	game *Game

	root      *line
	blockSize int // 0 if it follows from each level's size
	types     map[string]*Type
	symbols   map[rune]*mapping
	pairs     []pair
	rules     int // so far
}

var rootParams = specs{
	"square_size": between(1, 4096, 0), "no_players": between(1, 16, 1), "no_counters": between(0, 256, 0),
	"obs": {kind: spriteList}, "key_handler": {kind: text},
}

func (r *reader) description(root *line) {
	r.root = root
	if first := root.words[0]; first.text != "BasicGame" && first.text != "GameSpace" {
		r.errorAt(first, badSyntax, "a VGDL game starts with `BasicGame`, not %s", first)
		return
	}
	for _, word := range root.bare()[1:] {
		r.warnOfStray(word)
	}
	// Names may be used before the SpriteSet.
	r.spriteSet(slices.DeleteFunc(slices.Clone(root.children), func(l *line) bool { return l.words[0].text != "SpriteSet" }))
	params := r.params(root, "a game", rootParams)
	r.game.Players, r.game.Counters, r.game.Obstacles = params.Int("no_players"), params.Int("no_counters"), params.Types("obs")
	r.blockSize = params.Int("square_size")
	r.predefineSymbols()
	for _, section := range root.children {
		if !r.section(section) {
			break
		}
	}
	r.orderRules()
}

// section reads a child of the root, and tells whether the engine reads on.
func (r *reader) section(section *line) bool {
	switch title := section.words[0]; title.text {
	case "SpriteSet":
	case "LevelMapping":
		r.eachEntry(section, r.mapSymbol)
	case "InteractionSet":
		return r.eachEntry(section, r.interaction)
	case "TerminationSet":
		r.eachEntry(section, r.ending)
	default:
		r.warnAt(title, "%s is no section, so it is ignored with all that is under it", title).Hint =
			hint(title.text, []string{"SpriteSet", "LevelMapping", "InteractionSet", "TerminationSet"}, indentationHint)
	}
	return true
}

const indentationHint = "a line belongs to the nearest one above it that is indented less, and a tab counts as one space"

func (r *reader) eachEntry(section *line, read func(*line) (more bool)) bool {
	for _, entry := range section.children {
		if !read(entry) {
			return false
		}
		for _, child := range entry.children {
			r.warnAt(child.words[0], "this line is indented under line %d, so it is ignored", entry.number).Hint = indentationHint
		}
	}
	return true
}
