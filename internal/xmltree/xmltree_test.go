package xmltree

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

func TestAnyTextStaysText(t *testing.T) {
	texts := rapid.StringOf(rapid.SampledFrom([]rune("<>&\"'-]![/ \t\r\naé世😀")))
	property.Check(t, func(t *rapid.T) {
		want := New("a", "p:name", texts.Draw(t, "attribute")).Add(&Element{Name: "b", Text: texts.Draw(t, "text")}, New("c"))
		got, err := Parse(want.Document())
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s came back as %+v, %v", want.Document(), got, err)
		}
	})
}

func TestCharactersThatXMLLacksAreReplaced(t *testing.T) {
	got, err := Parse(New("a", "b", "\x00\xff").Document())
	if err != nil || got.Get("b") != "\ufffd\ufffd" {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestParseRefusesWhatIsNotOneTree(t *testing.T) {
	for _, text := range []string{"", "text", "<a>", "</a>", "<a></b>", "<a/><b/>", "<a b=></a>"} {
		if _, err := Parse([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`<?xml version="1.0"?><a p:b="&lt;"><!-- c --><d><![CDATA[e]]></d></a>`))
	f.Fuzz(func(t *testing.T, text []byte) {
		tree, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(tree.Document()); err != nil || !reflect.DeepEqual(again, tree) {
			t.Fatalf("%q was written as %q: %v", text, tree.Document(), err)
		}
	})
}
