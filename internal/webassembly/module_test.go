package webassembly

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// sketch is a program written by hand, whose functions pose as the readers of vars.
type sketch struct{ flat.Program }

func newSketch(bufferSize int) *sketch {
	return &sketch{flat.Program{
		Form:  &ir.Form{Name: "Sketch"},
		Bytes: &flat.Var{Name: "bytes", Storage: flat.U8, Len: bufferSize},
		Fault: &flat.Var{Name: "fault", Storage: flat.I32},
	}}
}

func (s *sketch) export(body ...flat.Stmt) (name string) {
	name = strconv.Itoa(len(s.API.Vars))
	s.Form.Vars, s.API.Vars = append(s.Form.Vars, &ir.Var{Name: name}), append(s.API.Vars, &flat.Func{Name: name, Body: body})
	return VarPrefix + name
}

func (s *sketch) compile() ([]byte, error) {
	s.Link()
	return Compile(&s.Program)
}

type running struct {
	buffer []byte
	call   func(name string)
}

func (s *sketch) run(t *testing.T) running {
	t.Helper()
	binary, err := s.compile()
	if err != nil {
		t.Fatal(err)
	}
	module, err := wazero.NewRuntime(t.Context()).Instantiate(t.Context(), binary)
	if err != nil {
		t.Fatal(err)
	}
	buffer, _ := module.Memory().Read(uint32(module.ExportedGlobal(Buffer).Get()), uint32(module.ExportedGlobal(BufferSize).Get()))
	functions := map[string]api.Function{}
	return running{buffer, func(name string) {
		if functions[name] == nil {
			functions[name] = module.ExportedFunction(name)
		}
		if err := functions[name].CallWithStack(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}}
}

func at(v *flat.Var, offset int) flat.Span { return flat.Span{Var: v, Offset: flat.Number(offset)} }

func TestColumnsMoveInBulk(t *testing.T) {
	s, n := newSketch(20), flat.Number[int]
	column := &flat.Var{Storage: flat.I32, Len: 5}
	table := &flat.Var{Storage: flat.I32, Len: 2, Table: []int64{-2, 3}}
	name := s.export(
		&flat.Fill{To: at(column, 0), Count: n(5), Value: n(-1)},
		&flat.Fill{To: at(column, 2), Count: n(2), Value: n(258)},
		&flat.Copy{To: at(column, 0), From: at(table, 0), Count: n(2)},
		&flat.Copy{To: at(column, 1), From: at(column, 0), Count: n(3)},
		&flat.Unpack{To: at(column, 0), At: n(1), Count: n(1)},
		&flat.Copy{To: at(column, 5), From: at(table, 2), Count: n(0)},
		&flat.Pack{At: n(0), From: at(column, 0), Count: n(5)},
	)
	r := s.run(t)
	copy(r.buffer, []byte{9, 8, 7, 6, 5})
	r.call(name)
	want := []byte{8, 7, 6, 5, 254, 255, 255, 255, 3, 0, 0, 0, 2, 1, 0, 0, 255, 255, 255, 255}
	if !bytes.Equal(r.buffer, want) {
		t.Errorf("got %v, want %v", r.buffer, want)
	}
}

func TestAddressesPassTwoGiB(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("the memory does not fit a 32-bit process")
	}
	const rows = 150 << 20
	s, n := newSketch(8), flat.Number[int]
	first, last, greater := &flat.Var{Storage: flat.I64, Len: rows}, &flat.Var{Storage: flat.I64, Len: rows}, &flat.Var{Storage: flat.I64, Len: rows + 1}
	i := &flat.Local{T: flat.Int}
	name := s.export(
		&flat.Let{Local: i, Value: flat.Apply(flat.Add, &flat.Peek{Storage: flat.U8, At: n(0)}, n(rows-1))},
		&flat.Store{Var: first, Index: i, Value: n(5)},
		&flat.Store{Var: last, Index: i, Value: flat.Apply(flat.Mul, &flat.Load{Var: first, Index: i}, n(3))},
		&flat.Copy{To: at(greater, 0), From: flat.Span{Var: last, Offset: i}, Count: n(1)},
		&flat.Store{Var: greater, Index: i, Value: flat.Apply(flat.Add, &flat.Load{Var: greater, Index: n(0)}, n(1))},
		&flat.Poke{Storage: flat.I64, At: n(0), Value: &flat.Load{Var: greater, Index: n(rows - 1)}},
	)
	r := s.run(t)
	if r.call(name); r.buffer[0] != 16 {
		t.Errorf("got %d, want 16", r.buffer[0])
	}
}

func TestMoreThanFourGiBIsRefused(t *testing.T) {
	s := newSketch(8)
	s.export(&flat.Pack{At: flat.Number(0), From: at(&flat.Var{Storage: flat.I64, Len: 1 << 29}, 0), Count: flat.Number(1)})
	if _, err := s.compile(); err == nil || !strings.Contains(err.Error(), "Sketch needs 4097 MiB") {
		t.Errorf("got %v", err)
	}
}
