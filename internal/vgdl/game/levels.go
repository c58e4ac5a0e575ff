package game

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	mostLevels = 1000
	mostCells  = 1 << 20 // of all levels, each as large as the largest
	longSide   = 800     // of the screen in pixels, where the game gives no square_size
)

// Symbol is a character of the levels, and the sprites that it creates.
type Symbol struct {
	Char  rune
	Types []*Type
}

// Level is a file named GAME_lvlN.txt.
type Level struct {
	Number        int
	Width, Height int
	BlockSize     int         // in pixels
	Avatars       int         // that its cells ask for
	Cells         [][]*Symbol // by row; nil where nothing is created
}

// mapping is the meaning that a character was last given.
type mapping struct {
	Symbol
	names []word // none if it is predefined
	used  bool
}

func (r *reader) predefineSymbols() {
	for char, name := range map[rune]string{'w': "wall", 'A': "avatar"} {
		r.symbols[char] = &mapping{Symbol: Symbol{char, []*Type{r.types[name]}}}
	}
}

func (r *reader) mapSymbol(l *line) (more bool) {
	left, names, ok := l.sides()
	if !ok || len(left) != 1 {
		r.errorAt(l.words[0], badSyntax, "expected a character and its sprites, such as `b > floor box`").Hint = indentationHint
		return true
	}
	chars := []rune(left[0].text)
	if len(chars) > 1 {
		r.warnAt(left[0], "only the first character of %s counts", left[0])
	}
	m := &mapping{Symbol: Symbol{Char: chars[0]}, names: names}
	for _, name := range names {
		m.Types = append(m.Types, r.types[name.text])
	}
	if earlier := r.symbols[m.Char]; earlier != nil && earlier.names != nil && !slices.Equal(earlier.Types, m.Types) {
		r.warnAt(earlier.names[0].line.words[0], "%s is mapped again on line %d, which replaces this", left[0], l.number)
	}
	r.symbols[m.Char] = m
	return true
}

var levelName = regexp.MustCompile(`^_lvl(0|[1-9]\d{0,8})\.(?i:txt|vgdl)$`)

func (r *reader) levels(files Files) {
	paths := r.levelPaths(files)
	var width, height int
	for i, number := range slices.Sorted(maps.Keys(paths)) {
		if i > 0 && paths[number-1] == "" {
			r.errorAt(start(paths[number]), badImport, "there is a level %d, but no level %d", number, number-1).Hint = "number the levels without gaps"
		}
		content, err := files.Read(paths[number])
		if err != nil {
			r.errorAt(start(paths[number]), badImport, "cannot read this level: %v", Reason(err))
		} else if level := r.level(paths[number], content); level != nil {
			level.Number, r.game.Levels = number, append(r.game.Levels, level)
			width, height = max(width, level.Width), max(height, level.Height)
		}
		if i >= mostLevels || (i+1)*width*height > mostCells {
			r.errorAt(start(paths[number]), pastLimit, "a game may have %d levels, and %d cells when each counts as the largest", mostLevels, mostCells)
			return
		}
	}
	if r.keepSymbols(); len(r.game.Symbols) == 0 && r.errors == 0 {
		r.errorAt(r.root.words[0], badValue, "no character of a level creates a sprite").Hint = "`A` is the avatar and `w` a wall, and the LevelMapping adds others"
	}
}

// Reason gives why a file could not be read, without its name.
func Reason(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func (r *reader) levelPaths(files Files) map[int]string {
	dir, paths := filepath.Dir(r.path), map[int]string{}
	names, err := files.List(dir)
	if err != nil {
		r.errorAt(r.root.words[0], badImport, "cannot look for this game's levels: %v", err)
		return nil
	}
	for _, name := range names {
		rest, ours := strings.CutPrefix(name, r.game.Name)
		if match := levelName.FindStringSubmatch(rest); ours && match != nil {
			number, _ := strconv.Atoi(match[1])
			if paths[number] == "" || filepath.Ext(name) == filepath.Ext(r.path) {
				paths[number] = filepath.Join(dir, name)
			}
		}
	}
	if len(paths) == 0 {
		r.errorAt(r.root.words[0], badImport, "this game has no levels").Hint = "put the first one beside it, as " + r.game.Name + "_lvl0.txt"
	}
	return paths
}

func (r *reader) level(file string, content []byte) *Level {
	rows, ok := r.lines(file, content)
	if !ok {
		return nil
	}
	level := &Level{Width: utf8.RuneCountInString(rows[0]), Height: len(rows)}
	switch {
	case len(content) == 0:
		r.errorAt(start(file), badSyntax, "this level is empty")
		return nil
	case level.Width == 0:
		r.errorAt(start(file), badSyntax, "the first line gives a level its width, and is empty")
		return nil
	case level.Width*level.Height > mostCells || max(level.Width, level.Height) > 4096:
		r.errorAt(start(file), pastLimit, "this level has more than %d cells, or 4096 on a side", mostCells)
		return nil
	}
	level.BlockSize = r.blockSizeOf(level.Width, level.Height)
	r.trim(level, file, rows)
	sprites, strangers := 0, map[rune]bool{}
	for y, row := range rows[:level.Height] {
		l := &line{file: file, number: y + 1, source: row}
		level.Cells = append(level.Cells, r.row(l, level.Width, strangers))
		for x, symbol := range level.Cells[y] {
			if symbol != nil {
				sprites += len(symbol.Types)
				r.countAvatars(level, symbol, word{string(symbol.Char), l, x + 1})
			}
		}
	}
	if sprites > MostSprites {
		r.errorAt(start(file), pastLimit, "this level has %d sprites, and the engine creates only %d", sprites, MostSprites)
	}
	return level
}

func (r *reader) countAvatars(level *Level, symbol *Symbol, at word) {
	for _, t := range symbol.Types {
		if t != nil && t.IsAvatar() {
			if level.Avatars++; level.Avatars == r.game.Players+1 {
				r.warnAt(at, "each player has an avatar already, so this one and any after it are left out")
			}
		}
	}
}

func (r *reader) blockSizeOf(width, height int) int {
	return cmp.Or(r.blockSize, max(2, longSide/max(width, height)))
}

// trim deals with the white space that editors leave at the ends of lines and files, which the
// engine takes for cells. It goes where that cannot change the game, and else is a warning.
func (r *reader) trim(level *Level, file string, rows []string) {
	width, height := 1, 1
	for y, row := range rows {
		if filled := utf8.RuneCountInString(strings.TrimRightFunc(row, unicode.IsSpace)); filled > 0 {
			width, height = max(width, min(filled, level.Width)), y+1
		}
	}
	if r.blockSizeOf(width, height) == level.BlockSize && !r.game.knowsItsEdges() {
		level.Width, level.Height = width, height
		return
	}
	if width < level.Width {
		at := word{string([]rune(rows[0])[width:]), &line{file: file, number: 1, source: rows[0]}, width + 1}
		r.warnAt(at, "the engine takes this white space for cells, which makes the level %d wide", level.Width)
	}
	if last := rows[len(rows)-1]; height < level.Height && utf8.RuneCountInString(last) != level.Width {
		at := word{last, &line{file: file, number: len(rows), source: last}, 1}
		r.warnAt(at, "the engine takes this blank line for a row, which makes the level %d high", level.Height)
	}
}

// knowsItsEdges reports whether any rule depends on where the screen ends.
func (g *Game) knowsItsEdges() bool {
	return len(g.Edges) > 0 ||
		slices.ContainsFunc(slices.Concat(g.Collisions, g.Timers), func(rule *Rule) bool { return rule.Effect == "wrapAround" }) ||
		slices.ContainsFunc(g.Types, func(t *Type) bool { return t.Class.Is("PathChaser") || t.Class.Is("PathAltChaser") })
}

// row reads a line of a level. It warns once of each character that has no meaning.
func (r *reader) row(l *line, width int, strangers map[rune]bool) []*Symbol {
	cells := make([]*Symbol, width)
	chars := []rune(l.source)
	for x, char := range chars {
		at, m := word{string(char), l, x + 1}, r.symbols[char]
		switch {
		case unicode.IsSpace(char):
		case x >= width:
			at.text = string(chars[x:])
			r.warnAt(at, "this row is longer than the first, so its end is ignored")
			return cells
		case m != nil:
			cells[x] = r.use(m, at)
		case !strangers[char]:
			strangers[char] = true
			r.warnAt(at, "%s is not in the LevelMapping, so it creates nothing", at)
		}
	}
	return cells
}

func (r *reader) use(m *mapping, at word) *Symbol {
	if !m.used {
		m.used = true
		for i, t := range m.Types {
			switch {
			case t == nil:
				r.errorAt(m.names[i], unknownName, "there is no sprite %s", m.names[i]).Hint = r.spriteHint(m.names[i].text)
			case m.names == nil:
				r.mustBeCreatable(at, t)
			default:
				r.mustBeCreatable(m.names[i], t)
			}
		}
	}
	if len(m.Types) == 0 {
		return nil
	}
	return &m.Symbol
}

// keepSymbols keeps those that a level uses, and those that the file offers to further levels.
func (r *reader) keepSymbols() {
	for _, char := range slices.Sorted(maps.Keys(r.symbols)) {
		m := r.symbols[char]
		unusable := slices.IndexFunc(m.Types, func(t *Type) bool { return t == nil || t.whyNotCreatable() != "" })
		switch {
		case len(m.Types) == 0 || m.names == nil && !m.used:
		case unusable < 0:
			r.game.Symbols = append(r.game.Symbols, &m.Symbol)
		case !m.used:
			r.warnAt(m.names[unusable], "%s is no sprite that can be created; no level uses this line, so it is ignored", m.names[unusable])
		}
	}
}
