package graph

import (
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/xmltree"
)

//go:embed style.css
var style string

// The measures of the font in style.css, and the room around things.
const (
	cellWidth, lineHeight = 7.3, 16
	inset                 = 8
	margin                = 24
)

// panel is a diagram in SVG, with its top left at the origin.
type panel struct {
	*xmltree.Element
	width, height float64
}

// svg gives one picture: the charts in rows, and the tick under them.
func (d *Drawing) svg() ([]byte, error) {
	var panels []panel
	for _, c := range d.charts {
		p, err := c.panel(false)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.root.title, err)
		}
		panels = append(panels, p)
	}
	if d.steps != nil {
		panels = append(panels, tickPanel(d.steps))
	}
	page := 1100.0
	for _, p := range panels {
		page = max(page, p.width)
	}
	svg := element("svg", "xmlns", "http://www.w3.org/2000/svg").Add(
		&xmltree.Element{Name: "title", Text: d.name}, &xmltree.Element{Name: "style", Text: strings.Join(strings.Fields(style), " ")},
		element("rect", "class", "page", "width", "100%", "height", "100%"))
	var x, y, width, height float64
	for i, p := range panels {
		if x > 0 && (x+p.width > page || i == len(d.charts)) {
			x, y = 0, height
		}
		p.Set("transform", "translate("+point(margin+x, margin+y)+")")
		svg.Add(p.Element)
		x += math.Ceil(p.width) + margin
		width, height = max(width, x), max(height, y+math.Ceil(p.height)+margin)
	}
	svg.Set("width", number(width+margin))
	svg.Set("height", number(height+margin))
	svg.Set("viewBox", "0 0 "+point(width+margin, height+margin))
	return svg.Document(), nil
}

// element takes its attributes' names and values in turn.
func element(name string, attributes ...any) *xmltree.Element {
	spelled := make([]string, len(attributes))
	for i, a := range attributes {
		if x, fractional := a.(float64); fractional {
			a = number(x)
		}
		spelled[i] = fmt.Sprint(a)
	}
	return xmltree.New(name, spelled...)
}

func number(x float64) string   { return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64) }
func point(x, y float64) string { return number(x) + " " + number(y) }

func rectangle(class any, x, y, width, height, radius float64) *xmltree.Element {
	return element("rect", "class", class, "x", x, "y", y, "width", width, "height", height, "rx", radius)
}

// arrowhead points up if its direction is -1, and down if it is 1.
func arrowhead(x, y, direction float64) *xmltree.Element {
	return element("path", "class", "head", "d", "M"+point(x, y)+"l"+point(-4, -8*direction)+"h8z")
}

// caption is a title over some notes.
type caption struct{ title, notes []string }

func captionOf(title string, notes ...string) (c caption) {
	c.title = wrap(title)
	for _, note := range notes {
		for i, line := range wrap(note) {
			if i > 0 && len(notes) > 1 {
				line = "\u00a0\u00a0" + line
			}
			c.notes = append(c.notes, line)
		}
	}
	return c
}

func (c caption) size() (width, height float64) {
	for _, lines := range [][]string{c.title, c.notes} {
		for _, line := range lines {
			width, height = max(width, cellWidth*float64(cells(line))), height+lineHeight
		}
	}
	return width, height
}

// at gives the lines from a top left corner down.
func (c caption) at(x, y float64) (texts []*xmltree.Element) {
	for i, lines := range [][]string{c.title, c.notes} {
		for _, line := range lines {
			y += lineHeight
			texts = append(texts, text([]string{"title", "note"}[i], x, y-4, line))
		}
	}
	return texts
}

func text(class string, x, y float64, content string) *xmltree.Element {
	e := element("text", "class", class, "x", x, "y", y)
	e.Text = content
	return e
}
