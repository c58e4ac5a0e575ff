package syntax

import (
	"strings"
	"testing"
)

func TestATokenIsFoundWhereverAccentsFollowIt(t *testing.T) {
	for padding := range 64 {
		s := NewSource("a.form", []byte("é setup(größe: \"日本語\")"+strings.Repeat(" ", padding)), 0)
		if got := s.Slice(s.Token(1, 3)); got != "setup" {
			t.Fatalf("with %d spaces at the end, the token is %q", padding, got)
		}
	}
}

func TestALinesStartIsMeasuredInBytesAndInUTF16(t *testing.T) {
	s := NewSource("a.form", []byte("😀 é\né😀日 x 😀"), 100)
	if bytes, units := s.Before(100 + strings.Index(s.Text, "x")); bytes != 10 || units != 5 {
		t.Errorf("%d bytes and %d units stand before x", bytes, units)
	}
}
