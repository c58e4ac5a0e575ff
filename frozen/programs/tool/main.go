// Command tool uses the checker, the typed Form, the emitters and conformance, as a program of their first release would.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"time"

	"github.com/formc/formc/checker"
	"github.com/formc/formc/conformance"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/c"
	"github.com/formc/formc/emit/csharp"
	golang "github.com/formc/formc/emit/go"
	"github.com/formc/formc/emit/godot"
	"github.com/formc/formc/emit/gymnasium"
	"github.com/formc/formc/emit/lua"
	"github.com/formc/formc/emit/python"
	"github.com/formc/formc/emit/rhai"
	"github.com/formc/formc/emit/rust"
	"github.com/formc/formc/emit/scxml"
	"github.com/formc/formc/emit/shaders"
	"github.com/formc/formc/emit/typescript"
	"github.com/formc/formc/emit/wasm"
	"github.com/formc/formc/emit/web"
	"github.com/formc/formc/emit/xstate"
	"github.com/formc/formc/ir"
)

func main() {
	diagnose()
	form, diagnostics := checker.CheckFile("arena.form")
	if form == nil {
		log.Fatal(diagnostics)
	}
	inspect(form)
	emitAll()
	conform(form)
}

func diagnose() {
	read := func(string) ([]byte, error) { return []byte("var n: int"), nil }
	form, diagnostics := checker.Check("main.form", []byte("form Twice\nimport \"part.form\"\nvar n: int"), read)
	d := diagnostics[0]
	fmt.Println("refused:", form == nil, d.Severity == checker.Error, d.Severity == checker.Warning, d.Code, d.Message != "", d.Hint != "")
	for _, at := range []checker.Location{d.Location, d.Related[0].Location} {
		fmt.Println("at:", at.File, at.Line, at.Column, at.Width, at.Source)
	}
}

func inspect(form *ir.Form) {
	fmt.Printf("rules: %x\nlayout: %x\n", form.RulesFingerprint(), form.LayoutFingerprint())
	for _, v := range form.Vars {
		fmt.Println("var:", v.Name, v.Type, v.Type.IsScalar(), form.Files[v.Pos.File], v.Pos.Line)
	}
	pull := form.Setup.Type.Fields[0]
	fmt.Println("setup:", pull.Name, pull.Type.Class == ir.Float, ir.FloatOf(pull.Type.Initial(pull.Default).N), ir.FloatOf(pull.Type.Bounds().Max))
	for _, kind := range form.Kinds {
		fmt.Println("kind:", kind.Name, kind.Capacity, kind.Fields[0].Name, len(kind.Chart.States))
	}
	for _, t := range form.Chart.States[1].Transitions {
		fmt.Println("transition:", t.Source.Name, t.Event.Name, t.GuardText, len(t.Targets))
	}
	for _, stage := range form.Stages {
		if systems, ok := stage.(*ir.Systems); ok {
			ir.Inspect(systems.List[0].Body, func(node any) bool {
				switch node := node.(type) {
				case *ir.Spawn:
					fmt.Println("spawns:", node.Kind.Name, node.Type(), node.Position().Line)
				case *ir.Emit:
					fmt.Println("emits:", node.Effect.Name, len(node.Args))
				}
				return true
			})
		}
	}
}

func emitAll() {
	form, _ := checker.Check("tiny.form", []byte("form Tiny\ninput { up: bool }\nvar score: int\nduring { score += int(input.up) }"), nil)
	options := emit.Options{Panel: true, Relay: "wss://relay.example.com", Godot3: true}
	emitted := 0
	for _, emitter := range []func(*ir.Form, emit.Options) ([]emit.File, error){
		c.Emit, csharp.Emit, golang.Emit, godot.Emit, gymnasium.Emit, lua.Emit, lua.EmitLuau, python.Emit,
		rhai.Emit, rust.Emit, scxml.Emit, shaders.Emit, typescript.Emit, wasm.Emit, web.Emit, xstate.Emit,
	} {
		if slices.ContainsFunc(must(emitter(form, options)), func(f emit.File) bool { return f.Path != "" && len(f.Content) > 0 }) {
			emitted++
		}
	}
	fmt.Println("emitted:", emitted)
}

func conform(form *ir.Form) {
	ctx := context.Background()
	suite := must(conformance.Open(ctx, []*ir.Form{form}, conformance.Options{Targets: []string{"reference", "wasm"}, Timeout: time.Hour, Optimize: true}))
	defer suite.Close()
	done := 0
	report := must(suite.Play(ctx, 0, conformance.Play{Ticks: 200, Seed: 1, SceneEvery: 10, SnapshotEvery: 50, Progress: func(ticks int) { done = ticks }}))
	fmt.Println("played:", report.Ticks, done, report.Games, report.Faults, report.FirstFault != "")
	for _, f := range report.Findings {
		fmt.Println(f.Targets, f.Seed, f.Tick, f.Viewer, f.Details, f.String())
	}
	report = must(suite.Play(ctx, 0, conformance.Play{Log: must(os.ReadFile("arena.ended.v1.log")), Ticks: math.MaxInt}))
	fmt.Println("replayed:", report.Ticks, len(report.Findings))
	for _, result := range must(suite.Test(ctx, 0)) {
		fmt.Println("tested:", result.Test.Name, result.Target, result.Failure == "", len(result.Traces))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
