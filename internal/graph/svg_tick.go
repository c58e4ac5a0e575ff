package graph

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/formc/formc/internal/xmltree"
)

// The measures of the tick's table, which has a row for each step and a column for each lane.
const (
	laneWidth = 22
	groupGap  = 10
	rowGap    = 16
	slant     = 55 * math.Pi / 180 // of the lanes' names
)

type table struct {
	steps         []step
	lanes         []*lane
	xs            map[*lane]float64
	tops          []float64 // of each row, and of what follows the last
	titles        float64   // the width of the steps' boxes
	right, widest float64   // the end of the columns, and of their names
}

func tickPanel(steps []step) panel {
	t := newTable(steps)
	g := element("g").Add(text("title", 0, lineHeight, "The tick, from the top down"))
	for i, a := range []access{reads, writes, reads | writes} {
		y := float64(i+2) * 1.25 * lineHeight
		g.Add(mark(a, inset, y-4)...).Add(text("note", 3*inset, y, a.verb()))
	}
	for i, legend := range []string{"from a step above", "from an earlier tick"} {
		y := float64(i+5) * 1.25 * lineHeight
		g.Add(line([]string{"flow", "old"}[i], inset, y-12, y+4), text("note", 3*inset, y, legend))
	}
	for i := range steps {
		g.Add(t.row(i))
	}
	return panel{g.Add(t.columns()...), t.widest, t.tops[len(steps)] - rowGap}
}

func newTable(steps []step) *table {
	t := &table{steps: steps, xs: map[*lane]float64{}, titles: 28 * cellWidth}
	for _, s := range steps {
		width, _ := s.caption().size()
		t.titles = max(t.titles, width+2*inset)
		for _, u := range s.uses {
			t.xs[u.lane] = 0
		}
	}
	t.lanes = slices.SortedFunc(maps.Keys(t.xs), func(a, b *lane) int { return cmp.Compare(a.order, b.order) })
	top := 8.5 * lineHeight
	t.right, t.widest = t.titles+groupGap, 0
	for i, l := range t.lanes {
		if i > 0 && l.group != t.lanes[i-1].group {
			t.right += groupGap
		}
		t.xs[l], t.right = t.right+laneWidth/2, t.right+laneWidth
		length := cellWidth*float64(cells(l.heading())) + lineHeight
		top, t.widest = max(top, length*math.Sin(slant)+lineHeight), max(t.widest, t.xs[l]+length*math.Cos(slant))
	}
	t.widest, t.tops = max(t.widest, t.right), []float64{top}
	for i, s := range steps {
		_, height := s.caption().size()
		if top += height + inset; i+1 == len(steps) || !steps[i+1].beside(s) {
			top += rowGap
		}
		t.tops = append(t.tops, top)
	}
	return t
}

func (l *lane) heading() string {
	if letters := []rune(l.name); len(letters) > 2*lineLength {
		return string(letters[:2*lineLength]) + "…"
	}
	return l.name
}

func (t *table) height(row int) float64 {
	_, height := t.steps[row].caption().size()
	return height + inset
}

func (t *table) row(i int) *xmltree.Element {
	s, top, height := t.steps[i], t.tops[i], t.height(i)
	class := string(s.kind)
	if s.parallel != 0 {
		class = string(parallel)
	}
	g := element("g").Add(rectangle("band", 0, top, t.right, height, 4), rectangle(class, 0, top, t.titles, height, 4))
	if i > 0 && !s.beside(t.steps[i-1]) {
		g.Add(line("link", t.titles/2, top-rowGap, top-7), arrowhead(t.titles/2, top, 1))
	}
	return g.Add(s.caption().at(inset, top+inset/2)...)
}

// columns draws each lane: its name, its marks, and a line from each write to the reads that see it.
func (t *table) columns() []*xmltree.Element {
	type column struct {
		lines, marks []*xmltree.Element
		reached      float64 // by its lines
		written      bool
	}
	top, columns := t.tops[0]-inset, map[*lane]*column{}
	for _, l := range t.lanes {
		name := text("note", t.xs[l]+4, top-2, l.heading())
		name.Set("transform", "rotate("+number(-slant*180/math.Pi)+" "+point(t.xs[l]+4, top-2)+")")
		columns[l] = &column{lines: []*xmltree.Element{name, line("guide", t.xs[l], top, t.tops[len(t.steps)]-rowGap)}, reached: top}
	}
	for i, s := range t.steps {
		for _, u := range s.uses {
			c, x, y := columns[u.lane], t.xs[u.lane], t.tops[i]+t.height(i)/2
			if u.access&reads != 0 && c.written {
				c.lines, c.reached = append(c.lines, line("flow", x, c.reached, y)), y
			} else if u.access&reads != 0 {
				c.lines, c.reached = append(c.lines, line("old", x, c.reached, y)), y
			} else if !c.written { // a later write may change only a part, and so hides no earlier one
				c.reached = y
			}
			c.written = c.written || u.access&writes != 0
			tip := &xmltree.Element{Name: "title", Text: s.title + " " + u.verb() + " " + u.name}
			c.marks = append(c.marks, element("g").Add(tip).Add(mark(u.access, x, y)...))
		}
	}
	groups := make([]*xmltree.Element, len(t.lanes))
	for i, l := range t.lanes {
		groups[i] = element("g").Add(columns[l].lines...).Add(columns[l].marks...)
	}
	return groups
}

func (a access) verb() string {
	return []string{reads: "reads", writes: "writes", reads | writes: "reads and writes"}[a]
}

func line(class string, x, from, to float64) *xmltree.Element {
	return element("path", "class", class, "d", "M"+point(x, from)+"V"+number(to))
}

func mark(a access, x, y float64) []*xmltree.Element {
	circle := func(class string, radius float64) *xmltree.Element {
		return element("circle", "class", class, "cx", x, "cy", y, "r", radius)
	}
	switch a {
	case reads:
		return []*xmltree.Element{circle("read", 5)}
	case writes:
		return []*xmltree.Element{circle("write", 6)}
	}
	return []*xmltree.Element{circle("read", 7), circle("write", 4.5)}
}
