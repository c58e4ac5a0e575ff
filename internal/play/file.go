package play

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const maxLine = 16 << 20

// Change is what an inputs file says of one tick.
type Change struct {
	Tick int64
	wire.Turn
}

// Recorded plays changes, which are in the order of their ticks.
func Recorded(form *ir.Form, changes []Change) Player {
	input, tick := form.Input.Type.Initial(form.Input.Init), int64(-1)
	return func() wire.Turn {
		if tick++; len(changes) == 0 || changes[0].Tick != tick {
			return wire.Turn{Input: input}
		}
		turn := changes[0].Turn
		input, changes = turn.Input, changes[1:]
		return turn
	}
}

// FileError is a mistake in an inputs file.
type FileError struct {
	File         string
	Line, Column int
	Message      string
}

func (e *FileError) Error() string {
	return fmt.Sprintf("%s:%d:%d: error[inputs]: %s", e.File, e.Line, e.Column, e.Message)
}

// ReadFile reads and checks a whole inputs file. Its error is a *FileError.
func ReadFile(form *ir.Form, name string, file io.Reader) ([]Change, error) {
	r := reader{form: form, input: form.Input.Type.Initial(form.Input.Init)}
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	number := 1
	for lines.Scan() {
		for line := range bytes.SplitSeq(norm.NFC.Bytes(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))), []byte("\r")) {
			if err := r.line(line); err != nil {
				return nil, &FileError{name, number, column(line, err), err.Error()}
			}
			number++
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, &FileError{name, number, 1, "the line is longer than 16 MiB"}
	case err != nil:
		return nil, &FileError{name, number, 1, err.Error()}
	}
	return r.changes, nil
}

// ErrEncoding is the cause of a FileError for a file that is no text.
var ErrEncoding = errors.New("this is not UTF-8 text; if it is UTF-16, as some Windows tools write, save it as UTF-8")

var errCut = errors.New("the line ends in the middle of a JSON value; each line holds one whole object")

func column(line []byte, err error) int {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return max(utf8.RuneCount(line[:min(int(syntax.Offset), len(line))]), 1)
	}
	if errors.Is(err, errCut) {
		return utf8.RuneCount(line) + 1
	}
	return 1
}

type reader struct {
	form    *ir.Form
	input   ir.Value
	changes []Change
}

func (r *reader) line(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return ErrEncoding
	}
	data, err := state.ParseJSON(text)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCut
	} else if err != nil {
		return err
	}
	object, err := state.Object(data, "tick", "input", "events")
	if err != nil {
		return err
	}
	change, err := r.change(object["tick"])
	if err != nil {
		return err
	}
	if err := r.inputs(object["input"]); err != nil {
		return err
	}
	change.Input = r.input
	return r.events(change, object["events"])
}

// change gives the change of a tick, which several lines may share.
func (r *reader) change(data any) (*Change, error) {
	if data == nil {
		return nil, errors.New(`the line has no "tick"`)
	}
	tick, err := count("tick", ir.MaxInt, data)
	if err != nil {
		return nil, err
	}
	switch last := len(r.changes) - 1; {
	case last < 0 || tick > r.changes[last].Tick:
		r.changes = append(r.changes, Change{Tick: tick})
	case tick < r.changes[last].Tick:
		return nil, fmt.Errorf("tick %d comes after tick %d; lines must be in order", tick, r.changes[last].Tick)
	}
	return &r.changes[len(r.changes)-1], nil
}

func count(path string, most int64, data any) (int64, error) {
	v, err := state.FromJSON(path, &ir.Type{Class: ir.Int, Range: &ir.Bounds{Max: most}}, ir.Value{}, data)
	return v.N, err
}

func (r *reader) inputs(data any) (err error) {
	players, isList := data.([]any)
	if !isList {
		players = []any{data}
	}
	if len(players) > r.form.Players || !isList && data != nil && r.form.Players > 1 {
		return fmt.Errorf("input: expected a list with at most an object for each player, and the Form has %d", r.form.Players)
	}
	r.input.Items = slices.Clone(r.input.Items)
	for p, given := range players {
		if given == nil {
			continue
		}
		if r.input.Items[p], err = state.FromJSON(fmt.Sprintf("input[%d]", p), facade.Input(r.form), r.input.Items[p], given); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) events(change *Change, data any) error {
	list, isList := data.([]any)
	if !isList && data != nil {
		return errors.New("events: expected a list")
	}
	if len(change.Events)+len(list) > ir.MaxHostEvents {
		return fmt.Errorf("events: a tick takes at most %d", ir.MaxHostEvents)
	}
	for i, given := range list {
		event, err := r.event(given)
		if err != nil {
			return fmt.Errorf("events[%d]: %w", i, err)
		}
		change.Events = append(change.Events, event)
	}
	return nil
}

func (r *reader) event(data any) (e wire.HostEvent, err error) {
	object, err := state.Object(data, "event", "sender", "args")
	if err != nil {
		return e, err
	}
	name, named := object["event"].(string)
	if !named {
		return e, errors.New(`expected the name of a host event as "event"`)
	}
	if e.Event, err = hostEvent(r.form, name); err != nil {
		return e, err
	}
	if given := object["sender"]; given != nil {
		sender, err := count("sender", int64(r.form.Players-1), given)
		if err != nil {
			return e, err
		}
		e.Sender = int(sender)
	}
	e.Args = e.Event.Args.Initial(nil)
	if given := object["args"]; given != nil {
		if e.Args, err = state.FromJSON("args", e.Event.Args, e.Args, given); err != nil {
			return e, err
		}
	}
	return e, state.Complete("args", e.Event.Args, e.Args)
}

func hostEvent(form *ir.Form, name string) (*ir.Event, error) {
	numbers := facade.HostEvents(form)
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = form.Events[number].Name
	}
	i, err := state.Lookup("host event", name, names)
	if err != nil {
		return nil, err
	}
	return form.Events[numbers[i]], nil
}
