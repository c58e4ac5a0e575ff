package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/pixels"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/render"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

// pixelFlags turn conform from states to pictures.
type pixelFlags struct {
	Pixels    bool   `help:"Compare pictures on each implementation of WebGPU, in place of states on each target."`
	Calibrate bool   `help:"With --pixels, propose a tolerance for each material."`
	Output    string `short:"o" placeholder:"DIR" help:"With --pixels, write a picture of every material's differences here. By default those that fail go to pixel-differences."`
}

func (cmd *conformCommand) comparePixels(ctx context.Context, c *console) error {
	if !cmd.Pixels {
		return usageError{errors.New("--calibrate and --output need --pixels")}
	} else if cmd.Targets != nil || cmd.Arch != "native" || cmd.Against != target.Reference.Name {
		return usageError{errors.New("--targets, --against and --arch cannot be used with --pixels, which takes every WebGPU that it finds")}
	}
	forms, err := c.load(cmd.Files...)
	if err != nil {
		return err
	}
	c.progress("looking for WebGPU", -1)
	browser, err := chromium.Start(ctx, chromium.SwiftShader)
	if err != nil {
		return err
	}
	defer browser.Close()
	lab, err := pixels.Find(ctx, browser)
	if err != nil {
		return err
	}
	defer lab.Close()
	if lab.Skipped != nil {
		c.note("skipping %v", lab.Skipped)
	}
	var verdict error
	for _, form := range forms {
		err := cmd.comparePictures(ctx, c, lab, form)
		if _, reported := errors.AsType[status](err); err != nil && !reported {
			return fmt.Errorf("%s: %w", form.Files[0], err)
		}
		verdict = cmp.Or(verdict, err)
	}
	if !slices.ContainsFunc(lab.Implementations, func(i pixels.Implementation) bool { return i.Hardware }) {
		c.result("no GPU was found, so only software was compared")
	}
	return verdict
}

func (cmd *conformCommand) comparePictures(ctx context.Context, c *console, lab *pixels.Lab, form *ir.Form) error {
	bundle, err := c.bundle(ctx, form)
	if err != nil {
		return err
	}
	shots, flaw, err := cmd.shots(ctx, c, form)
	if err != nil {
		return err
	}
	c.progress("drawing", -1)
	report, err := lab.Compare(ctx, form, bundle, shots)
	if err != nil {
		return err
	}
	var names []string
	for _, each := range lab.Implementations {
		names = append(names, each.Name)
	}
	c.result("%s: %s drawn by %s", form.Files[0], phrase.Plural(len(shots), "scene"), strings.Join(names, " and by "))
	for _, refusal := range report.Refusals {
		c.result("  %s", refusal)
	}
	found := len(report.Refusals) > 0
	for _, subject := range report.Subjects {
		failed, err := cmd.printSubject(c, form, subject, len(report.Refusals) > 0)
		if err != nil {
			return err
		}
		found = found || failed
	}
	return cmp.Or(failIf(found), flaw)
}

func (cmd *conformCommand) shots(ctx context.Context, c *console, form *ir.Form) (_ []render.Shot, flaw, err error) {
	run := &play.Run{Form: form, Ticks: int(*cmp.Or(cmd.Ticks, new(ticks(1000)))), Player: play.Random(form, uint64(cmd.Seed))}
	run.Seed, run.Setup = uint64(cmd.Seed), play.RandomSetup(form, uint64(cmd.Seed))
	if cmd.Log != "" {
		if run, err = replayOf(form, cmd.Log); err != nil {
			return nil, nil, err
		}
		run.Ticks, flaw = min(run.Ticks, int(*cmp.Or(cmd.Ticks, new(ticks(run.Ticks))))), c.noteFlaw(cmd.Log, run.Log)
	}
	start, err := target.Wasm.Build(ctx, []*ir.Form{form}) // which, unlike the engine, an interrupt can stop
	if err != nil {
		return nil, nil, err
	} else if run.Target, err = start(ctx); err != nil {
		return nil, nil, err
	}
	defer run.Target.Close()
	progress := c.progress(form.Files[0], run.End())
	shots, fault, err := pixels.Choose(ctx, run, func(frame play.Frame) { progress(frame.Tick) })
	if fault != nil {
		if c.note("%s", fault.Describe(form)); shots == nil {
			err = status(finding)
		}
	}
	return shots, flaw, err
}

func (cmd *conformCommand) printSubject(c *console, form *ir.Form, s *pixels.Subject, refused bool) (failed bool, err error) {
	name := cmp.Or(s.Name, "built-in components")
	if s.Differences == nil {
		if !refused {
			c.result("  %s: not compared, since it was never in view; try --log, --seed or --ticks", name)
		}
		return false, nil
	}
	worst, within := s.Worst()
	verdict := fmt.Sprintf("%s tolerance %d, %v", map[bool]string{true: "within", false: "beyond"}[within], s.Tolerance.Error, s.Tolerance.Share)
	if proposed := s.Propose(); cmd.Calibrate && s.Name != "" {
		verdict, within, s.Tolerance = fmt.Sprintf("proposed tolerance %d, %v", proposed.Error, proposed.Share), true, proposed
		worst, _ = s.Worst()
	}
	c.result("  %s: %s; off by up to %d, and by more than %d in %.2f%% of %d pixels",
		name, verdict, worst.Most, s.Tolerance.Error, 100*worst.Beyond(s.Tolerance.Error), worst.Pixels)
	if cmd.Calibrate && s.Tolerance.Error > pixels.Visible {
		c.result("    that much can be seen, so look in the shader for what is not exact, such as the sine of a large number")
	}
	if within && cmd.Output == "" {
		return false, nil
	}
	dir := cmp.Or(cmd.Output, "pixel-differences")
	path := filepath.Join(dir, form.Name+"-"+cmp.Or(s.Name, "built-in")+".png")
	if err := cmp.Or(os.MkdirAll(dir, 0o777), outdir.WriteFile(path, worst.PNG(s.Tolerance.Error))); err != nil {
		return false, err
	}
	c.result("    at worst on %s, at tick %d: see %s", worst.Implementation, worst.Tick, path)
	return !within, nil
}
