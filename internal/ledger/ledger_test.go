package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/must"
)

type witness struct {
	testing.TB
	complaint string
}

func (w *witness) Errorf(format string, args ...any) { w.complaint = fmt.Sprintf(format, args...) }

func TestLinesAreOnlyEverAdded(t *testing.T) {
	const old = "a 1\nc 3\n"
	for _, c := range []struct {
		facts           string
		recording       bool
		complaint, file string
	}{
		{"c 3,a 1", false, "", old},
		{"a 1,b 2,c 3", false, "+ b 2", old},
		{"a 1,b 2,c 3", true, "", "a 1\nb 2\nc 3\n"},
		{"a 1", false, "- c 3", old},
		{"a 1,b 2", true, "- c 3", old},
		{"a 1,c 4", true, "- c 3\n+ c 4", old},
	} {
		path, w := filepath.Join(t.TempDir(), "facts.txt"), &witness{TB: t}
		must.Do(os.WriteFile(path, []byte(old), 0o666))
		*Recording = c.recording
		Hold(w, path, strings.Split(c.facts, ","))
		if file := string(must.Get(os.ReadFile(path))); file != c.file || !strings.Contains(w.complaint, c.complaint) || (w.complaint == "") != (c.complaint == "") {
			t.Errorf("%+v gave %q and left %q", c, w.complaint, file)
		}
	}
}
