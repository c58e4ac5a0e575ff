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
