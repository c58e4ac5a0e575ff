package interp

import (
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// traceRoom is how many bytes of traces wait for one outcome.
const traceRoom = 1 << 20

// traces are those made since the last outcome, already encoded.
type traces struct {
	records []byte
	lost    int
}

func (m *machine) trace(s *ir.Trace) {
	if m.form == nil {
		return // a constant prints nothing
	}
	var record []byte
	for _, n := range []int64{int64(s.At.File), int64(s.At.Line), int64(s.At.Column), m.tick().N} {
		record = wire.AppendInt(record, n)
	}
	for _, expr := range s.Values {
		var v ir.Value
		if guard(func() { v = m.eval(expr) }) != nil {
			record = append(record, 0)
		} else {
			record = wire.AppendValue(append(record, 1), expr.Type(), v)
		}
	}
	if len(m.traces.records)+len(record) > traceRoom {
		m.traces.lost++
		return
	}
	m.traces.records = append(m.traces.records, record...)
}
