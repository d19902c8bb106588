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
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// judge fills in one target's result.
type judge struct {
	*Result
	hearing *hearing
	port    port // nil if the target lacks the shader
	closed  bool // nothing more can change the result
	shown   map[*duty]trial.Evidence
	doubted []*candidate
}

func newJudge(h *hearing, r *Result) *judge {
	var p port
	if h.unity != nil {
		p = h.unity
	} else if backendOf[r.Target] != nil { // any other has hearings of its own
		p = newGPUPort(h, r)
	}
	return &judge{Result: r, hearing: h, port: p, closed: p == nil, shown: map[*duty]trial.Evidence{}}
}

func (j *judge) takes(c *candidate) bool {
	return !j.closed && j.port.takes(c) && (c.sharpens == nil || slices.Contains(j.doubted, c.sharpens))
}

// try judges one trial. A failure closes the result: later cases would only repeat it.
func (j *judge) try(ctx context.Context, c *candidate, flags []string, duty *duty, t *trial.Trial) {
	if !j.takes(c) {
		return
	}
	j.closed = true // unless it gets to the end
	defer containPanic(j.File, &j.Diagnostics)
	err := j.weigh(ctx, c, Case{Pass: t.Pass.Index, Step: t.Step, Name: c.name, Flags: flags}, duty, t)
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

// weigh has the target draw a trial, and records what its picture shows.
func (j *judge) weigh(ctx context.Context, c *candidate, record Case, duty *duty, t *trial.Trial) error {
	d, err := j.port.draw(ctx, c, t)
	if d == nil || err != nil {
		return err
	}
	f, err := d.Weigh(ctx)
	for _, warning := range f.Warnings {
		noteOnce(&j.Diagnostics, warning)
	}
	if err != nil {
		return err
	}
	t, byHand := f.Against, d.Tame == nil
	record.Verdict, record.Tamed = f.Own, f.Tamed
	if f.Own.Explained+f.Own.Loose > 0 {
		j.doubt(c)
	}
	switch {
	case f.Unexplained > 0:
		var edit diag.Location
		if record.Verdict = f.Verdict; f.Blame != nil {
			record.Blame, edit = f.Blame(ctx, f.Worst)
		}
		j.Diagnostics.Add(j.mismatch(t, record, edit))
	case f.Unproven && (c.stored || byHand):
		noteOnce(&j.Diagnostics, looseAreas(t, c.name, f.Twin != nil))
	case !f.Unproven:
		j.shown[duty] = max(j.shown[duty], t.Evidence(f.LoosePixels))
	}
	if first := len(j.Cases) == 0; j.hearing.options.KeepPictures && (first || f.Unexplained > 0 || f.Unproven && !slices.ContainsFunc(j.Cases, func(c Case) bool { return c.LooseAreas && !c.Tamed })) {
		record.Pictures = &Pictures{t.Picture, f.Picture, f.LoosePixels.List(), f.UnexplainedPixels.List()}
	}
	record.LoosePixels, record.UnexplainedPixels = nil, nil
	j.Cases = append(j.Cases, record)
	return nil
}

func describe(v verdict.Verdict) string {
	w := v.Worst
	return fmt.Sprintf("%d pixels that rounding cannot explain; at %d,%d it has %v where the reference has %v", v.Unexplained, w.X, w.Y, w.Got, w.Want)
}

func (j *judge) mismatch(t *trial.Trial, record Case, edit diag.Location) *diag.Diagnostic {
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

func looseAreas(t *trial.Trial, name string, tameable bool) *diag.Diagnostic {
	hint := "something amplifies rounding here, and no cut in its gains calmed it"
	if tameable {
		hint = "only a new translation can be judged through a tamed twin"
	}
	return t.Shader.Files.New(diag.Unproven, t.Pass.Pos, "in the %s case, whole areas are too sensitive to rounding to be judged", name).WithHint(hint)
}

func (d *duty) isMetBy(shown trial.Evidence) bool {
	return shown == trial.DrewVaried || shown == trial.DrewFlat && !d.shouldVary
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
	if j.shown[d] == trial.DrewFlat {
		problem = "draws one flat colour, although it reads textures or coordinates"
	}
	j.Diagnostics.Add(j.hearing.shader.IR.Files.New(diag.Unproven, d.pass.Pos, "in every case, %s %s", d, problem).
		WithHint("give it values that show the effect, with --set or in a scene file"))
}
