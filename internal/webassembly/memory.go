package webassembly

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/flat"
)

const (
	pageSize = 1 << 16
	// maxPages leaves one page out, so that a memory's size fits 32 bits too.
	maxPages = 1<<16 - 1
)

// memory is where each variable lies.
type memory struct {
	address  map[*flat.Var]int64
	size     int64
	pages    int
	tables   []byte // the constant tables, which lie together
	tablesAt int64
}

// layOut puts the smallest variables first, where addresses are short to
// write, and the tables after the others.
func layOut(program *flat.Program, extra ...*flat.Var) (*memory, error) {
	m := &memory{address: map[*flat.Var]int64{}}
	vars := slices.Concat(program.Vars, extra)
	slices.SortStableFunc(vars, func(a, b *flat.Var) int { return cmp.Compare(sizeOf(a), sizeOf(b)) })
	for _, v := range vars {
		if v.Table == nil && v != program.Fault {
			m.place(v)
		}
	}
	m.tablesAt = m.size
	for _, v := range vars {
		if v.Table != nil {
			m.place(v)
			m.tables = appendTable(append(m.tables, make([]byte, m.address[v]-m.tablesAt-int64(len(m.tables)))...), v)
		}
	}
	if m.size > maxPages*pageSize {
		return nil, fmt.Errorf("%s needs %d MiB for its state, working memory and a snapshot, and a Wasm module has 4,096 at most",
			program.Form.Name, m.size>>20+1)
	}
	m.pages = int((m.size + pageSize - 1) / pageSize)
	return m, nil
}

func sizeOf(v *flat.Var) int64 { return int64(max(v.Len, 1)) * int64(v.Storage.Size()) }

func (m *memory) place(v *flat.Var) {
	align := int64(v.Storage.Size())
	m.address[v] = (m.size + align - 1) / align * align
	m.size = m.address[v] + sizeOf(v)
}

func appendTable(data []byte, table *flat.Var) []byte {
	for _, n := range table.Table {
		bits := uint64(n)
		if table.Storage == flat.F64 {
			bits = floatBits(n)
		}
		data = binary.LittleEndian.AppendUint64(data, bits)[:len(data)+table.Storage.Size()]
	}
	return data
}
