package syntax

import (
	"reflect"
	"slices"
	"sort"
	"strings"
)

// Memory parses one file again and again as it is edited, and reads only the members that an
// edit has touched. The zero value is ready for use.
type Memory struct {
	text    string
	base    int
	known   map[key]*memo
	members map[Node]bool // the nodes of those
}

// family tells the ways to read a member apart.
type family uint8

const (
	parts family = iota // of one declaration or statement, which are never remembered
	declarations
	statements
	rules
	controls
)

type key struct {
	start  int
	family family
	signed bool
}

// memo is a member without errors. It holds as long as the text from its start up to seen stays the same.
type memo struct {
	key
	node     Node
	next     int     // where the next member or the `}` starts
	seen     int     // how far the parser may have looked
	height   int     // of the blocks in it
	comments []Span  // from its start up to next
	spans    []*Span // of its tree, but for those of the memos within it
}

// Parse gives what [Parse] would. The tree has nodes of the one before it, whose spans are
// moved: that one is then of no more use.
func (m *Memory) Parse(source *Source) (*File, []*Error) {
	m.edit(source)
	return parse(source, m, nil)
}

// edit forgets the members between the first and the last change, and moves the others.
func (m *Memory) edit(source *Source) {
	head := commonPrefix(m.text, source.Text)
	tail := commonSuffix(m.text[head:], source.Text[head:])
	kept := make(map[key]*memo, len(m.known))
	for _, memo := range m.known {
		switch {
		case memo.seen <= m.base+head || m.text == source.Text:
			memo.move(source.Base - m.base)
		case memo.start >= m.base+len(m.text)-tail:
			memo.move(source.Base + len(source.Text) - m.base - len(m.text))
		default:
			delete(m.members, memo.node)
			continue
		}
		kept[memo.key] = memo
	}
	if m.members == nil {
		m.members = map[Node]bool{}
	}
	m.text, m.base, m.known = source.Text, source.Base, kept
}

func commonPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

func (m *memo) move(by int) {
	if by == 0 {
		return
	}
	m.start, m.next, m.seen = m.start+by, m.next+by, m.seen+by
	for _, span := range m.spans {
		span.Shift(by)
	}
}

// recall appends the next member to nodes, or all the next ones that are in the memory.
func (p *parser) recall(nodes []Node, of family, parse func() Node) []Node {
	if p.memory == nil || of == parts || p.tokens.RawCursor() > 0 {
		return append(nodes, p.member(parse))
	}
	at := key{p.peek().Pos.Offset, of, p.scanner.signed}
	if m := p.usable(at); m != nil {
		return p.resume(nodes, m)
	}
	mishaps, outer := p.mishaps, p.deepest
	p.deepest = p.depth
	node := p.member(parse)
	height := p.deepest - p.depth
	p.deepest = max(outer, p.deepest)
	if p.skipEndings(); p.mishaps == mishaps && (p.tokens.RawCursor() == 0 || p.peek().Value == "}") {
		p.remember(&memo{key: at, node: node, next: p.peek().Pos.Offset, seen: p.scanner.base + p.scanner.at + maxQuotingHole, height: height})
	}
	return append(nodes, node)
}

func (p *parser) usable(at key) *memo {
	if m := p.memory.known[at]; m != nil && p.depth+m.height <= MaxNesting && !p.mendsWithin(m) {
		return m
	}
	return nil
}

func (p *parser) mendsWithin(m *memo) bool {
	i := sort.Search(len(p.mends), func(i int) bool { return p.mends[i].at > m.start })
	return i < len(p.mends) && p.mends[i].at <= m.seen
}

// commentsFrom gives the index of the first comment at or after an offset.
func (p *parser) commentsFrom(offset int) int {
	return sort.Search(len(p.scanner.comments), func(i int) bool { return p.scanner.comments[i].Start >= offset })
}

// resume takes a member and those after it as if they had been read, and moves on to the next.
func (p *parser) resume(nodes []Node, m *memo) []Node {
	s := &p.scanner
	s.comments = s.comments[:p.commentsFrom(m.start)]
	for ; m != nil; m = p.usable(key{m.next, m.family, m.signed}) {
		nodes, s.comments = append(nodes, m.node), append(s.comments, m.comments...)
		p.end, p.deepest = m.node.Extent().End, max(p.deepest, p.depth+m.height)
		if s.seek(m.next - s.base); p.depth > 0 && s.text[s.at-1] == '\n' {
			break // for leavesBlock to judge
		}
	}
	p.refill()
	return nodes
}

func (p *parser) remember(m *memo) {
	if p.mendsWithin(m) || p.memory.known[m.key] != nil {
		return
	}
	m.comments = slices.Clone(p.scanner.comments[p.commentsFrom(m.start):p.commentsFrom(m.next)])
	for i := range m.comments {
		m.spans = append(m.spans, &m.comments[i])
	}
	walk(reflect.ValueOf(m.node), func(part any) bool {
		switch part := part.(type) {
		case *Span:
			if *part != (Span{}) { // which a name has that is not written
				m.spans = append(m.spans, part)
			}
			return false
		case *string:
			*part = strings.Clone(*part) // or each version of the text might stay in memory
		case Node:
			return !p.memory.members[part]
		}
		return true
	})
	p.memory.known[m.key], p.memory.members[m.node] = m, true
}
