package interp

import "testing"

func TestChecksumIsXXH32(t *testing.T) {
	for text, want := range map[string]uint32{
		"": 0x02cc5d05, "a": 0x550d7456, "abc": 0x32d153ff, "Nobody inspects the spammish repetition": 0xe2293b2f,
	} {
		if got := checksum([]byte(text)); got != want {
			t.Errorf("%q: got %08x, want %08x", text, got, want)
		}
	}
}

func TestGeneratorIsXoshiro128StarStar(t *testing.T) {
	g := generator{1, 2, 3, 4}
	for _, want := range []uint32{11520, 0, 5927040, 70819200, 2031721883, 1637235492} {
		if got := g.next(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func TestADrawRejectsTheUnevenTop(t *testing.T) {
	g := generator{1, 2, 3, 4}
	// Over 2^31 + 1 values, an output must be below 2^31 + 1.
	const n = 1<<31 + 1
	outputs := g
	for range 100 {
		want := int64(outputs.next())
		for want >= n {
			want = int64(outputs.next())
		}
		if got := g.below(n); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}
