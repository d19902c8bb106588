package shaderport

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/cases"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/hazard"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
)

// hearing is the check of one shader. It takes one case at a time, and has a judge for each target.
type hearing struct {
	*batch
	options      *CheckOptions
	workers      *gpu.Pool
	proofreader  *proofreader
	in           input
	shader       *Shader
	edits        map[Target]*editedFiles // which a shader's hearings share
	everyVariant func() passVariants     // compiled once for all targets, and only for edited files
	unity        *unityPort              // the only target, if it is one of Unity's pipelines

	judges  []*judge
	duties  []*duty
	tally   cases.Tally
	work    int // the most that a pixel took in the user's own cases
	notes   diag.List
	outputs []string
}

// duty is a pass, or a step of a chain, that each target must prove.
type duty struct {
	pass       *ir.Pass
	step       string
	shouldVary bool
	hidden     bool // by its render state, in the default case
	advised    int  // how many of its cases were searched for lack of precision
}

// holdForLanguages is a hearing of its own, as each of its kin is, since they take a copy.
func (h hearing) holdForLanguages(ctx context.Context, results []Result) error {
	return h.hold(ctx, results)
}

func (h *hearing) hold(ctx context.Context, results []Result) error {
	h.tally = cases.Tally{}
	for i := range results {
		h.judges = append(h.judges, newJudge(h, &results[i]))
	}
	var err error
	func() {
		defer containPanic(h.shader.Path, &h.notes)
		err = h.hearAll(ctx)
	}()
	if _, usage := err.(UsageError); usage || ctx.Err() != nil {
		return err
	} else if err != nil {
		h.notes.Add(h.shader.problem(diag.Internal, err))
	}
	for _, j := range h.judges {
		if j.Outputs = append(j.Outputs, h.outputs...); j.port != nil {
			j.Diagnostics.Add(h.notes...)
			j.Coverage = h.tally.Coverage()
			j.requireProof()
		} else {
			j.Diagnostics.Add(slices.DeleteFunc(slices.Clone(h.notes), func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })...)
		}
	}
	return nil
}

// hearAll takes the user's cases, and then makes up its own.
func (h *hearing) hearAll(ctx context.Context) error {
	s := h.shader
	given := []*candidate{{name: "default", shader: s, stored: true}}
	for _, p := range []posture{exposed, tilted, turned, curved} {
		given = append(given, &candidate{name: string(p), shader: s, posture: p})
	}
	named, diagnostics := s.namedCases()
	h.notes.Add(diagnostics...)
	for _, other := range named {
		given = append(given, &candidate{name: other.options.Case, shader: other, flags: []string{"--case", other.options.Case}, stored: true})
	}
	if s.options.Case != "" {
		given[0].name = s.options.Case
	}
	for _, c := range given {
		if !h.open() && !(c.stored && h.storing()) {
			continue
		}
		_, err := h.hear(ctx, c)
		if limit, ok := err.(*diag.Diagnostic); ok && c == given[0] && !h.storing() && named == nil {
			// A loop may be endless only because its step is a uniform that nobody set.
			if heard, err := h.makeUp(ctx); !heard || err != nil {
				return cmp.Or[error](err, limit)
			}
			noteOnce(&h.notes, skipped(c.name, diag.List{limit}))
			return nil
		} else if err != nil {
			return err
		}
	}
	if _, err := h.makeUp(ctx); err != nil || h.options.Cases < 0 {
		return err
	}
	return h.hearSharpened(ctx)
}

// open reports whether any target has something left to learn.
func (h *hearing) open() bool {
	return slices.ContainsFunc(h.judges, func(j *judge) bool { return !j.closed })
}

// unproven reports whether any of those has a pass left to prove.
func (h *hearing) unproven() bool {
	return slices.ContainsFunc(h.judges, func(j *judge) bool { return !j.closed && j.unproven() != nil })
}

// noteOnce keeps the first diagnostic of each kind at each line. It ignores nil.
func noteOnce(list *diag.List, d *diag.Diagnostic) {
	if d != nil && !slices.ContainsFunc(*list, func(o *diag.Diagnostic) bool { return o.Code == d.Code && o.File == d.File && o.Line == d.Line }) {
		list.Add(d)
	}
}

// maxWork keeps a value that was made up from making a loop much longer than the user's own.
func (h *hearing) maxWork(c *candidate) int {
	if c.madeUp {
		return workNear(h.work)
	}
	return interp.MaxWork
}

func workNear(known int) int { return min(max(8*known, 1<<19), interp.MaxWork) }

// hear draws every pass of a case on every target. It reports false if the case was of no use.
func (h *hearing) hear(ctx context.Context, c *candidate) (heard bool, err error) {
	draws, err := c.draws(ctx)
	for i := 0; err == nil && i < len(draws); i++ {
		d, flags, posed := c.pose(draws[i], h.dutyOf(draws[i]).hidden)
		if !posed {
			continue
		}
		var t *trial.Trial
		if t, err = trial.New(ctx, d, h.maxWork(c)); err == nil {
			heard, err = true, h.try(ctx, c, flags, t)
		}
	}
	if _, limit := err.(*diag.Diagnostic); limit && c.madeUp {
		return heard, nil
	}
	return heard, err
}

func (h *hearing) try(ctx context.Context, c *candidate, flags []string, t *trial.Trial) error {
	h.tally.Add(t.Pass, t.Reached)
	if !c.madeUp {
		h.work = max(h.work, t.Work)
	}
	if c.stored && (t.Step != "" || len(c.shader.options.steps()) == 0) {
		h.store(ctx, c, t)
	}
	if !h.open() {
		return nil
	}
	duty := h.dutyOf(t.Draw)
	if c.shader == h.shader && c.stored && isColorless(t.Pass) {
		duty.hidden = !slices.ContainsFunc(t.Shader.Passes, func(p *ir.Pass) bool { return !isColorless(p) })
	} else if c.shader == h.shader && c.stored && t.Pass.State.DepthTest != ir.Never {
		duty.hidden = t.Evidence(nil) == trial.DrewNothing && showsExposed(ctx, t)
	}
	var judged sync.WaitGroup
	for _, j := range h.judges {
		judged.Go(func() { j.try(ctx, c, flags, duty, t) })
	}
	defer judged.Wait()
	if c.hunting {
		return ctx.Err() // values that nobody would set deserve no warning
	}
	for _, found := range t.Hazards {
		noteOnce(&h.notes, hazard.Describe(t.Draw, c.name, found))
	}
	// The first case often has the effect switched off, so one more is searched.
	if c.posture != asGiven || duty.advised > 1 || h.options.Spoil != nil || h.unity != nil {
		return ctx.Err()
	}
	duty.advised++
	return h.advise(ctx, t, duty.advised > 1)
}

func (h *hearing) advise(ctx context.Context, t *trial.Trial, later bool) error {
	loose, err := t.Oracle.Loose(ctx)
	var warning *diag.Diagnostic
	if err == nil && !h.notes.Has(diag.TimePrecision) {
		warning, err = hazard.OverTime(ctx, t.Draw, t.Inspection, max(8*t.Work, 1<<16))
		noteOnce(&h.notes, warning)
	}
	if err == nil && !h.notes.Has(diag.HalfPrecision) {
		warning, err = hazard.InHalf(ctx, t.Draw, t.Inspection, loose, later)
		noteOnce(&h.notes, warning)
	}
	return err
}

func (h *hearing) dutyOf(d scene.Draw) *duty {
	i := slices.IndexFunc(h.duties, func(o *duty) bool { return o.pass.Index == d.Pass.Index && o.step == d.Step })
	if i < 0 {
		i, h.duties = len(h.duties), append(h.duties, &duty{pass: d.Pass, step: d.Step, shouldVary: reference.ShouldVary(scene.Draw{Scene: d.Scene, Pass: expose(d.Pass)})})
	}
	return h.duties[i]
}

func (d *duty) String() string {
	if d.step != "" {
		return fmt.Sprintf("step %s", d.step)
	}
	return "this pass"
}
