package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/ir"
)

// searchFlags are what fuzz and verify share.
type searchFlags struct {
	File   string        `arg:"" help:"The Form."`
	Goal   *string       `placeholder:"CEL" help:"Look for a state in which this holds, and not for bugs."`
	Output string        `short:"o" default:"findings" placeholder:"DIR" help:"The folder for what is found. The default is findings."`
	Setup  []string      `sep:"none" placeholder:"NAME=VALUE" help:"A setup value. May be repeated."`
	Memory byteSize      `default:"1G" help:"How much the states that are kept may take, such as 500M or 4G."`
	Jobs   cores         `placeholder:"N" help:"How many cores to use. The default is all."`
	Target search.Target `enum:"auto,wasm,go" default:"auto" placeholder:"T" help:"What to play on: wasm, go, or auto, which moves a long search to go if that is installed and proves faster."`
}

// The types of their flags.
type (
	byteSize int64
	cores    int
)

var sizePattern = regexp.MustCompile(`(?i)^(\d+) ?(?:([KMGT])(?:i?B)?)?$`)

// UnmarshalText takes a bare number as MiB.
func (s *byteSize) UnmarshalText(text []byte) error {
	if parts := sizePattern.FindSubmatch(text); parts != nil {
		shift := 10 * (1 + strings.Index("KMGT", strings.ToUpper(cmp.Or(string(parts[2]), "M"))))
		if n, err := decimal(parts[1], math.MaxInt64>>shift); err == nil && n > 0 {
			*s = byteSize(n << shift)
			return nil
		}
	}
	return fmt.Errorf("expected a size such as 500M or 4G, found %q", text)
}

func (c *cores) UnmarshalText(text []byte) error {
	const most = 1024
	n, err := decimal(text, most)
	*c = cores(n)
	return err
}

func checkFolder(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() || errors.Is(err, syscall.ENOTDIR) || path == "" {
		return usageError{fmt.Errorf("-o: %q is not a folder", path)}
	}
	return nil
}

func (c cores) orAll() int { return cmp.Or(int(c), runtime.GOMAXPROCS(0)) }

// load gives the Form, with the goal as its watch.
func (f *searchFlags) load(c *console) (*ir.Form, error) {
	if err := checkFolder(f.Output); err != nil {
		return nil, err
	}
	var forms []*ir.Form
	var err error
	if f.Goal == nil {
		forms, err = c.load(f.File)
	} else {
		forms, err = c.loadWatching(f.File, "--goal", *f.Goal)
	}
	if err != nil {
		return nil, err
	}
	return forms[0], nil
}

// meter gives a function that shows how a search is doing: all the time on a
// terminal, and else on a line now and then.
func (c *console) meter() func(describe func() string) {
	pause := 10 * time.Second
	if c.terminal {
		pause = 100 * time.Millisecond
	}
	shown := time.Now()
	return func(describe func() string) {
		if time.Since(shown) < pause {
			return
		}
		switch shown = time.Now(); {
		case !c.terminal:
			c.note("%s", describe())
		case c.bar == nil:
			c.progress(describe(), -1)
		default:
			c.bar.Describe(describe())
		}
	}
}
