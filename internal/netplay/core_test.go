package netplay_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/simulate"
	"github.com/formc/formc/internal/webassembly"
)

func TestTheWasmPeerSendsTheSamePacketsAsGos(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles modules")
	}
	runtime := wazero.NewRuntime(t.Context())
	defer func() { _ = runtime.Close(context.Background()) }()
	compiled := map[*hub.Rules]wazero.CompiledModule{}
	for seed := range uint64(10) {
		plan := simulate.Random(seed, nil)
		if compiled[plan.Rules] == nil {
			compiled[plan.Rules] = must.Get(runtime.CompileModule(t.Context(), must.Get(netplay.Module(plan.Rules.Form))))
		}
		native := transcript(t, plan)
		plan.Adapt = func(c *netplay.Client) {
			m := must.Get(runtime.InstantiateModule(t.Context(), compiled[plan.Rules], wazero.NewModuleConfig().WithName("")))
			c.Bytes, _ = m.Memory().Read(uint32(m.ExportedGlobal(webassembly.Buffer).Get()), uint32(m.ExportedGlobal(webassembly.BufferSize).Get()))
			c.Core = wasmCore{m, map[string]api.Function{}}
		}
		if translated := transcript(t, plan); translated != native {
			t.Errorf("seed %d: Go's peer has %s, and the translated one %s", seed, native, translated)
		}
	}
}

func transcript(t *testing.T, plan simulate.Plan) string {
	packets := sha256.New()
	plan.Watch = func(now, index int, _ bool, packet []byte) { _, _ = fmt.Fprintln(packets, now, index, string(packet)) }
	result := played(t, plan)
	return fmt.Sprintf("%+v and the packets %.8x", result, packets.Sum(nil))
}

type wasmCore struct {
	module    api.Module
	functions map[string]api.Function
}

func (w wasmCore) call(name string, args ...int) int {
	if w.functions[name] == nil {
		w.functions[name] = w.module.ExportedFunction(name)
	}
	var stack [4]uint64
	for i, arg := range args {
		stack[i] = uint64(uint32(arg))
	}
	must.Get(0, w.functions[name].CallWithStack(context.Background(), stack[:]))
	return int(int32(stack[0]))
}

func (w wasmCore) Start(size, seat, quorum, reliable int) {
	w.call("Start", size, seat, quorum, reliable)
}
func (w wasmCore) Tune(delay, window int)   { w.call("Tune", delay, window) }
func (w wasmCore) Receive(size int)         { w.call("Receive", size) }
func (w wasmCore) Disconnected()            { w.call("Disconnected") }
func (w wasmCore) Event(size int) int       { return w.call("Event", size) }
func (w wasmCore) Leave()                   { w.call("Leave") }
func (w wasmCore) Next(now int) int         { return w.call("Next", now) }
func (w wasmCore) Input(size int)           { w.call("Input", size) }
func (w wasmCore) Effect(size int) int      { return w.call("Effect", size) }
func (w wasmCore) Stepped(outcome, sum int) { w.call("Stepped", outcome, sum) }
func (w wasmCore) Give(size int)            { w.call("Give", size) }
func (w wasmCore) EventRoom() int           { return w.call("EventRoom") }
func (w wasmCore) Size() int                { return w.call("Size") }
func (w wasmCore) Subject() int             { return w.call("Subject") }
func (w wasmCore) Phase() int               { return w.call("Phase") }
func (w wasmCore) Seat() int                { return w.call("Seat") }
func (w wasmCore) Taken() int               { return w.call("Taken") }
func (w wasmCore) Present() int             { return w.call("Present") }
func (w wasmCore) Confirmed() int           { return w.call("Confirmed") }
func (w wasmCore) Predicted() int           { return w.call("Predicted") }
func (w wasmCore) Rollbacks() int           { return w.call("Rollbacks") }
func (w wasmCore) Delay() int               { return w.call("Delay") }
func (w wasmCore) Window() int              { return w.call("Window") }
func (w wasmCore) Ping() int                { return w.call("Ping") }
func (w wasmCore) Progress() int            { return w.call("Progress") }
func (w wasmCore) Opponent() int            { return w.call("Opponent") }
func (w wasmCore) Strayed() int             { return w.call("Strayed") }
