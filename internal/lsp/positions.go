package lsp

import (
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// encoding says what the client counts along a line.
type encoding protocol.PositionEncodingKind

const (
	inBytes = encoding(protocol.PositionEncodingKindUTF8)
	inUTF16 = encoding(protocol.PositionEncodingKindUTF16)
	inUTF32 = encoding(protocol.PositionEncodingKindUTF32)
)

const byteOrderMark = "\ufeff"

// firstKnown chooses among those that a client prefers. Every client has UTF-16.
func firstKnown(preferred []encoding) encoding {
	for _, e := range preferred {
		if e == inBytes || e == inUTF16 || e == inUTF32 {
			return e
		}
	}
	return inUTF16
}

// width gives the units of a character that takes so many bytes.
func (e encoding) width(bytes int) int {
	switch {
	case e == inBytes:
		return bytes
	case e == inUTF16 && bytes == utf8.UTFMax:
		return 2
	}
	return 1
}

// offset finds a position in a text. One past the end of its line, or of the text, is that end.
func (e encoding) offset(text string, at protocol.Position) int {
	rest := text
	for range at.Line {
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			return len(text)
		} else if strings.HasPrefix(rest[end:], "\r\n") {
			end++
		}
		rest = rest[end+1:]
	}
	for units := int(at.Character); rest != "" && rest[0] != '\r' && rest[0] != '\n'; {
		_, size := utf8.DecodeRuneInString(rest)
		if units -= e.width(size); units < 0 {
			break
		}
		rest = rest[size:]
	}
	return len(text) - len(rest)
}

// margin gives the units before the text of a line: a byte order mark, if the client has kept it.
func (s *server) margin(source *syntax.Source, line uint32) uint32 {
	if b := s.buffers[source.Path]; line == 0 && b != nil && strings.HasPrefix(b.text, byteOrderMark) {
		return uint32(s.encoding.width(len(byteOrderMark)))
	}
	return 0
}

// offsetIn finds a position in a source, which has the lines of the client's text.
func (s *server) offsetIn(source *syntax.Source, at protocol.Position) int {
	at.Character -= min(at.Character, s.margin(source, at.Line))
	return source.Base + s.encoding.offset(source.Text, at)
}

func (s *server) position(source *syntax.Source, offset int) protocol.Position {
	number, column := source.Position(offset)
	bytes, units := source.Before(offset)
	switch s.encoding {
	case inBytes:
		units = bytes
	case inUTF32:
		units = column - 1
	}
	line := uint32(number - 1)
	return protocol.Position{Line: line, Character: uint32(units) + s.margin(source, line)}
}

func (s *server) rangeOf(place checker.Place) protocol.Range {
	return protocol.Range{Start: s.position(place.Source, place.Start), End: s.position(place.Source, place.End)}
}

func (s *server) location(place checker.Place) protocol.Location {
	return protocol.Location{URI: s.uriOf(place.Source.Path), Range: s.rangeOf(place)}
}
