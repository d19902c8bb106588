package shaderport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// judge fills in one target's result.
type judge struct {
	*Result
	hearing *hearing
	port    port // nil if the target lacks the shader
	closed  bool // nothing more can change the result
	shown   map[*duty]evidence
}

func newJudge(h *hearing, r *Result) *judge {
	var p port
	if h.unity != nil {
		p = h.unity
	} else if backendOf[r.Target] != nil { // any other has hearings of its own
		p = newGPUPort(h, r)
	}
	return &judge{Result: r, hearing: h, port: p, closed: p == nil, shown: map[*duty]evidence{}}
}

func (j *judge) takes(c *candidate) bool { return !j.closed && j.port.takes(c) }

// try judges one trial. A failure closes the result: later cases would only repeat it.
func (j *judge) try(ctx context.Context, c *candidate, flags []string, duty *duty, t *trial) {
	if !j.takes(c) {
		return
	}
	j.closed = true // unless it gets to the end
	defer containPanic(j.File, &j.Diagnostics)
	err := j.judge(ctx, c, Case{Pass: t.Pass.Index, Step: t.Step, Name: c.name, Flags: flags}, duty, t)
	rejection, rejected := errors.AsType[*gpu.RejectedError](err)
	untranslated, _ := errors.AsType[diag.List](err)
	_, limit := errors.AsType[*diag.Diagnostic](err)
	switch {
	case rejected:
		j.Diagnostics.Add(t.Shader.Files.New(diag.Rejected, t.Pass.Pos, "in the %s case, %v", c.name, rejection))
	case untranslated != nil && c.madeUp:
		noteOnce(&j.Diagnostics, skipped(c.name, untranslated))
		j.closed = false
	case untranslated != nil:
		j.Diagnostics.Add(untranslated...)
	case err == nil || limit && c.madeUp:
		j.closed = j.Diagnostics.Has(diag.Mismatch)
	default:
		j.Diagnostics.Add(c.shader.problem(diag.WorkerFault, err))
	}
}

// weighing is what a drawing shows, with its twin if it needs one.
type weighing struct {
	*drawing        // the last that was judged
	verdict.Verdict // on that
	own             verdict.Verdict
	tamed           bool
	tameable        bool // the reference has a twin, even if the target drew none
	unproven        bool
}

func (j *judge) judge(ctx context.Context, c *candidate, record Case, duty *duty, t *trial) error {
	d, err := j.port.draw(ctx, c, t)
	if d == nil || err != nil {
		return err
	}
	f, err := j.weigh(ctx, d)
	if err == nil {
		j.conclude(ctx, c, record, duty, f)
	}
	return err
}

// weigh applies the rule.
func (j *judge) weigh(ctx context.Context, d *drawing) (f weighing, err error) {
	if d.sameArithmetic && verdict.Differing(d.against.Picture, d.picture, 0) == 0 {
		return weighing{drawing: d}, nil
	}
	if f.own, err = j.compare(ctx, d); err != nil {
		return f, err
	}
	if agreed := len(f.own.LoosePixels) - f.own.Loose; d.sameArithmetic && f.own.Unexplained == 0 && agreed >= 3*f.own.Loose {
		f.own.LooseAreas = false
		return weighing{drawing: d, Verdict: f.own, own: f.own}, nil
	}
	twin, err := d.against.twin()
	if err != nil {
		return f, err
	}
	if f.tameable = twin != nil; f.own.LooseAreas || f.tameable {
		f.own.PardonStrays()
	}
	if f.tameable {
		noteOnce(&j.Diagnostics, twin.Shader.Files.New(diag.GPUDependent, twin.cut.Blamed, "this line amplifies rounding, so it draws differently on every GPU").
			WithHint("for the same picture everywhere, take noise from a texture or from integer arithmetic"))
	}
	f.drawing, f.Verdict, f.tamed = d, f.own, f.tameable && d.tame != nil && f.own.Unexplained == 0
	for f.tamed && twin != nil && err == nil {
		if f.drawing, err = d.tame(ctx, twin); err == nil {
			f.Verdict, err = j.compare(ctx, f.drawing)
		}
		if err != nil || !f.LooseAreas {
			break
		}
		twin, err = twin.deeper() // later runs have shown this one to be loose after all
	}
	f.unproven = f.LooseAreas || f.tameable && d.tame == nil
	return f, err
}

func (j *judge) compare(ctx context.Context, d *drawing) (verdict.Verdict, error) {
	t := d.against
	v, err := t.oracle.Judge(ctx, d.picture, d.capped)
	if v.Excused > 0 {
		noteOnce(&j.Diagnostics, t.Shader.Files.New(diag.DriverLimit, t.LongLoop, "llvmpipe leaves a shader's loops after %d rounds, so %d pixels could not be judged", reference.LoopCap, v.Excused).
			WithHint("the translation is not at fault; check it on a hardware GPU, or with fewer rounds"))
	}
	return v, err
}

// conclude records what a weighing found.
func (j *judge) conclude(ctx context.Context, c *candidate, record Case, duty *duty, f weighing) {
	t := f.against
	record.Verdict, record.Tamed = f.own, f.tamed
	switch {
	case f.Unexplained > 0:
		var edit diag.Location
		if record.Verdict = f.Verdict; f.blame != nil {
			record.Blame, edit = f.blame(ctx, f.Worst)
		}
		j.Diagnostics.Add(j.mismatch(t, record, edit))
	case f.unproven && (c.stored || f.byHand):
		noteOnce(&j.Diagnostics, looseAreas(t, c.name, f.tameable))
	case !f.unproven:
		j.shown[duty] = max(j.shown[duty], t.evidence(f.LoosePixels))
	}
	if first := len(j.Cases) == 0; j.hearing.options.KeepPictures && (first || f.Unexplained > 0 || f.unproven && !slices.ContainsFunc(j.Cases, func(c Case) bool { return c.LooseAreas && !c.Tamed })) {
		record.Pictures = &Pictures{t.Picture, f.picture, f.LoosePixels.List(), f.UnexplainedPixels.List()}
	}
	record.LoosePixels, record.UnexplainedPixels = nil, nil
	j.Cases = append(j.Cases, record)
}

func describe(v verdict.Verdict) string {
	w := v.Worst
	return fmt.Sprintf("%d pixels that rounding cannot explain; at %d,%d it has %v where the reference has %v", v.Unexplained, w.X, w.Y, w.Got, w.Want)
}

func (j *judge) mismatch(t *trial, record Case, edit diag.Location) *diag.Diagnostic {
	which := "the " + record.Name + " case"
	if record.Tamed {
		which = "the tamed twin of " + which
	}
	d := t.Shader.Files.New(diag.Mismatch, t.Pass.Pos, "in %s, %s draws %s", which, j.Target, describe(record.Verdict))
	if b := record.Blame; b != nil {
		d = diag.At(diag.Mismatch, b.Location, "%s; here %s is %s, and %s in the reference", d.Message, b.Name, b.Target, b.Reference)
	}
	if edit.File != "" {
		d.WithNote(edit, "because of this edit")
	}
	const longest = 400
	if flags := strings.Join(record.Flags, " "); len(flags) < longest && t.Shape == scene.Flat {
		d.WithHint(strings.TrimSpace(fmt.Sprintf("`shaderport trace` shows the reference's values, with --pixel %d,%d %s", record.Worst.X, record.Worst.Y, flags)))
	}
	return d
}

func looseAreas(t *trial, name string, tameable bool) *diag.Diagnostic {
	hint := "something amplifies rounding here, and no cut in its gains calmed it"
	if tameable {
		hint = "only a new translation can be judged through a tamed twin"
	}
	return t.Shader.Files.New(diag.Unproven, t.Pass.Pos, "in the %s case, whole areas are too sensitive to rounding to be judged", name).WithHint(hint)
}

func (d *duty) isMetBy(shown evidence) bool {
	return shown == drewVaried || shown == drewFlat && !d.shouldVary
}

// unproven returns a duty that no case has met, or nil.
func (j *judge) unproven() (first *duty) {
	anyMet := slices.ContainsFunc(j.hearing.duties, func(d *duty) bool { return d.isMetBy(j.shown[d]) })
	for _, d := range j.hearing.duties {
		if !d.isMetBy(j.shown[d]) && !(anyMet && isColorless(d.pass)) {
			first = cmp.Or(first, d)
		}
	}
	return first
}

// requireProof keeps a result from passing only because nothing could have failed.
func (j *judge) requireProof() {
	d := j.unproven()
	if d == nil || j.Diagnostics.Errors() > 0 {
		return
	}
	problem := "draws nothing that can be judged"
	if j.shown[d] == drewFlat {
		problem = "draws one flat colour, although it reads textures or coordinates"
	}
	j.Diagnostics.Add(j.hearing.shader.IR.Files.New(diag.Unproven, d.pass.Pos, "in every case, %s %s", d, problem).
		WithHint("give it values that show the effect, with --set or in a scene file"))
}
