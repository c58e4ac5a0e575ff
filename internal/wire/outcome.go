package wire

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// Status is how a reset, step, restore or test ended. All but the first two
// are refusals.
type Status uint8

// The statuses.
const (
	Done Status = iota
	Faulted
	BadInput
	NotSnapshot
	OtherVersion
	OtherLayout
	Damaged
)

func (s Status) String() string {
	return [...]string{"done", "faulted", "bad input", "not a snapshot", "other version", "other layout", "damaged"}[s]
}

// Fault is what ended an instance's run.
type Fault struct {
	Kind       ir.FaultKind
	Tick, Line int
	File       string // relative to the main file's folder
	Message    string
}

func (f *Fault) String() string {
	if f == nil {
		return "no fault"
	}
	return fmt.Sprintf("%s:%d: fault[%s] at tick %d: %s", f.File, f.Line, f.Kind, f.Tick, f.Message)
}

// Describe is String with a path that the user of a Form can open.
func (f *Fault) Describe(form *ir.Form) string {
	if f == nil {
		return f.String()
	}
	located := *f
	located.File = filepath.Join(filepath.Dir(form.Files[0]), f.File)
	return located.String()
}

// Equal compares two faults, of which either may be nil.
func (f *Fault) Equal(g *Fault) bool { return f == g || f != nil && g != nil && *f == *g }

func parseFault(text string) (*Fault, error) {
	if text == "" {
		return nil, nil
	}
	if parts := strings.SplitN(text, "\t", 5); len(parts) == 5 {
		tick, tickErr := strconv.Atoi(parts[1])
		line, lineErr := strconv.Atoi(parts[2])
		if tickErr == nil && lineErr == nil {
			return &Fault{ir.FaultKind(parts[0]), tick, line, parts[3], parts[4]}, nil
		}
	}
	return nil, fmt.Errorf("%w in the fault %.100q", ErrMalformed, text)
}

// Outcome is the reply to a reset, step, restore or test.
type Outcome struct {
	Status     Status
	Finished   bool
	Tick       int
	Effects    []Effect
	LostTraces int // how many found no room
	Traces     []Trace
}

// Effect is a message to the host.
type Effect struct {
	Effect *ir.Effect
	Args   ir.Value
}

// Trace is a line that a trace statement printed.
type Trace struct {
	At   ir.Pos
	Tick int
	Text string
}

// TraceLines spells the traces, and says how many are missing.
func (o Outcome) TraceLines(form *ir.Form) (lines []string) {
	for _, t := range o.Traces {
		lines = append(lines, fmt.Sprintf("%s:%d: trace at tick %d: %s", form.Files[t.At.File], t.At.Line, t.Tick, t.Text))
	}
	if o.LostTraces > 0 {
		lines = append(lines, fmt.Sprintf("%s: %d more traces found no room", form.Files[0], o.LostTraces))
	}
	return lines
}

// Decoder reads the outcomes of one Form. It is not for concurrent use.
type Decoder struct {
	Form   *ir.Form
	traces map[ir.Pos]*ir.Trace // filled when the first trace arrives
}

// Outcome reads a reply.
func (d *Decoder) Outcome(reply []byte) (Outcome, error) {
	if len(reply) == 0 || Status(reply[0]) > Damaged {
		return Outcome{}, ErrMalformed
	}
	o, r := Outcome{Status: Status(reply[0])}, &Reader{Rest: reply[1:]}
	if o.Status > Faulted {
		return o, r.Finish()
	}
	o.Finished, o.Tick = r.Value(ir.BoolType).N == 1, r.Int()
	for range r.Below(d.Form.Queue + 1) {
		number := r.Below(len(d.Form.Effects))
		if r.Err != nil {
			break
		}
		effect := d.Form.Effects[number]
		o.Effects = append(o.Effects, Effect{effect, r.Value(effect.Args)})
	}
	o.LostTraces = r.Int()
	for len(r.Rest) > 0 {
		o.Traces = append(o.Traces, d.trace(r))
	}
	return o, r.Err
}

// Ended tells from a reply alone whether the instance can take no useful step:
// it has finished, faulted or refused.
func Ended(reply []byte) bool { return len(reply) < 2 || Status(reply[0]) != Done || reply[1] != 0 }

func (d *Decoder) trace(r *Reader) Trace {
	if d.traces == nil {
		d.traces = findTraces(d.Form)
	}
	t := Trace{At: ir.Pos{File: int32(r.Int()), Line: int32(r.Int()), Column: int32(r.Int())}, Tick: r.Int()}
	stmt := d.traces[t.At]
	if stmt == nil {
		r.Fail()
		return t
	}
	var text strings.Builder
	text.WriteString(stmt.Text[0])
	for i, expr := range stmt.Values {
		text.WriteString(d.traced(r, expr.Type()))
		text.WriteString(stmt.Text[i+1])
	}
	t.Text = text.String()
	return t
}

func (d *Decoder) traced(r *Reader, t *ir.Type) string {
	if r.Value(ir.BoolType).N == 0 {
		return "?"
	}
	v := r.Value(t)
	if t.Class == ir.String {
		return Text(d.Form, v)
	}
	return Format(d.Form, t, v)
}

func findTraces(form *ir.Form) map[ir.Pos]*ir.Trace {
	traces := map[ir.Pos]*ir.Trace{}
	for _, block := range blocks(form) {
		ir.Inspect(block, func(node any) bool {
			if trace, ok := node.(*ir.Trace); ok {
				traces[trace.At] = trace
			}
			return true
		})
	}
	return traces
}

// blocks lists the outermost blocks of a Form.
func blocks(form *ir.Form) []ir.Block {
	all := chartBlocks(nil, form.Chart)
	for _, kind := range form.Kinds {
		if kind.Chart != nil {
			all = chartBlocks(all, kind.Chart)
		}
	}
	for _, fn := range form.Funcs {
		all = append(all, fn.Body)
	}
	if form.View != nil {
		all = append(all, form.View.Body)
	}
	for _, stage := range form.Stages {
		if systems, ok := stage.(*ir.Systems); ok {
			for _, system := range systems.List {
				all = append(all, system.Body)
			}
		}
	}
	for _, test := range form.Tests {
		all = append(all, test.Body)
	}
	return all
}

func chartBlocks(all []ir.Block, chart *ir.Chart) []ir.Block {
	for _, s := range chart.States {
		all = append(append(append(all, s.Enter...), s.Exit...), s.During...)
		for _, t := range s.Transitions {
			all = append(all, t.Body)
		}
	}
	return all
}
