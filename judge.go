package shaderport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/glslang"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/verdict"
)

// judge fills in one target's result.
type judge struct {
	*Result
	hearing    *hearing
	translated bool
	closed     bool // nothing more can change the result
	shown      map[*duty]evidence
	accepted   map[string]bool // the sources that glslang has seen
	edits      map[int]*edited // by the pass's index, when files are judged
}

func newJudge(h *hearing, r *Result) *judge {
	j := &judge{Result: r, hearing: h, shown: map[*duty]evidence{}, accepted: map[string]bool{}}
	translations, diagnostics := h.shader.Translate(r.Target)
	r.Diagnostics.Add(diagnostics...)
	j.translated = translations != nil && (h.options.From == "" || j.readEdits(translations))
	j.closed = !j.translated
	return j
}

// noteOnce adds a diagnostic unless one of its kind is at the same place.
func (j *judge) noteOnce(d *diag.Diagnostic) {
	if !slices.ContainsFunc(j.Diagnostics, func(o *diag.Diagnostic) bool { return o.Code == d.Code && o.Location == d.Location }) {
		j.Diagnostics.Add(d)
	}
}

// takes reports whether a case is for this target. Kage draws only a quad that faces the camera.
func (j *judge) takes(c *candidate) bool {
	return !j.closed && (j.Target != Kage || c.posture != tilted && c.posture != turned)
}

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
		j.noteOnce(skipped(c.name, untranslated))
		j.closed = false
	case untranslated != nil:
		j.Diagnostics.Add(untranslated...)
	case err == nil || limit && c.madeUp:
		j.closed = j.Diagnostics.Has(diag.Mismatch)
	default:
		j.Diagnostics.Add(c.shader.problem(diag.WorkerFault, err))
	}
}

// spoilt returns what the back end is given for a pass.
func (j *judge) spoilt(shader *ir.Shader, pass *ir.Pass) *ir.Pass {
	if spoil := j.hearing.options.Spoil; spoil != nil {
		return spoil(shader, pass)
	}
	return pass
}

// translate returns a diag.List as its error.
func (j *judge) translate(shader *ir.Shader, pass *ir.Pass) (*backends.Translation, error) {
	translation, diagnostics := backendOf[j.Target](shader, pass)
	if tamper := j.hearing.options.tamper; tamper != nil && translation != nil {
		tamper(translation)
	}
	return translation, diagnostics.Err()
}

func (j *judge) judge(ctx context.Context, c *candidate, record Case, duty *duty, t *trial) error {
	given := j.spoilt(t.Shader, t.Pass)
	translation, err := j.translate(t.Shader, given)
	if err != nil {
		return err
	}
	edit := j.edits[t.Pass.Index]
	if j.edits != nil {
		if edit == nil || !edit.isOf(translation) {
			if c.stored {
				j.Diagnostics.Add(t.Shader.Files.New(diag.SkippedCase, t.Pass.Pos, "the %s case was not checked: it needs another translation than the one in %s", c.name, j.hearing.options.From))
			}
			return nil
		}
		translation = edit.Translation
	}
	if held, differs := (gpu.Job{Draw: t.Draw, Translation: translation}).AsHeld(); differs {
		if t, err = newTrial(ctx, held, t.maxWork); err != nil {
			return err
		}
	}
	got, v, err := j.draw(ctx, t, translation)
	if err != nil {
		return err
	}
	twin, err := t.twin()
	if err != nil {
		return err
	}
	if v.LooseAreas || twin != nil {
		v.PardonStrays()
	}
	hasTwin := twin != nil && !edit.isChanged()
	if twin != nil {
		j.noteOnce(t.Shader.Files.New(diag.GPUDependent, twin.cut.Blamed, "this line amplifies rounding, so it draws differently on every GPU").
			WithHint("for the same picture everywhere, take noise from a texture or from integer arithmetic"))
	}
	record.Verdict, record.Tamed = v, hasTwin && v.Unexplained == 0
	if record.Tamed {
		t, given = twin.trial, twin.cut.Tame(given)
		if translation, err = j.translate(t.Shader, given); err == nil {
			got, v, err = j.draw(ctx, t, translation)
		}
		if err != nil {
			return err
		} else if v.Unexplained > 0 {
			record.Verdict = v
		}
	}
	unproven := v.LooseAreas || twin != nil && !hasTwin
	switch {
	case v.Unexplained > 0:
		record.Blame = j.blame(ctx, t, given, edit, v.Worst)
		j.Diagnostics.Add(j.mismatch(t, record, edit))
	case unproven && (c.stored || edit.isChanged()):
		j.noteOnce(looseAreas(t, c.name, twin != nil))
	case !unproven:
		j.shown[duty] = max(j.shown[duty], t.evidence(v.LoosePixels))
	}
	if first := len(j.Cases) == 0; j.hearing.options.KeepPictures && (first || v.Unexplained > 0 || unproven && !slices.ContainsFunc(j.Cases, func(c Case) bool { return c.LooseAreas && !c.Tamed })) {
		record.Pictures = &Pictures{t.Picture, got, v.LoosePixels.List(), v.UnexplainedPixels.List()}
	}
	record.LoosePixels, record.UnexplainedPixels = nil, nil
	j.Cases = append(j.Cases, record)
	return nil
}

// draw has the target draw a translation, and compares it.
func (j *judge) draw(ctx context.Context, t *trial, translation *backends.Translation) (got *image.NRGBA, v verdict.Verdict, err error) {
	if text := sources(translation); (j.Target == GLSL || j.Target == GLSLES) && !j.accepted[text] {
		if err := glslang.Validate(ctx, translation); err != nil {
			return nil, v, err
		}
		j.accepted[text] = true
	}
	if got, err = j.hearing.workers.Render(ctx, gpu.Job{Draw: t.Draw, Translation: translation}); err != nil {
		return nil, v, err
	}
	var capped func(image.Point) bool
	if t.LongLoop != 0 && strings.Contains(j.Adapter, "llvmpipe") {
		capped = func(p image.Point) bool { return t.shade(p).Capped }
	}
	if v, err = t.oracle.Judge(ctx, got, capped); v.Excused > 0 {
		j.noteOnce(t.Shader.Files.New(diag.DriverLimit, t.LongLoop, "llvmpipe leaves a shader's loops after %d rounds, so %d pixels could not be judged", reference.LoopCap, v.Excused).
			WithHint("the translation is not at fault; check it on a hardware GPU, or with fewer rounds"))
	}
	return got, v, err
}

func sources(t *backends.Translation) (text string) {
	for _, f := range t.Files {
		text += f.Text
	}
	return text
}

func describe(v verdict.Verdict) string {
	w := v.Worst
	return fmt.Sprintf("%d pixels that rounding cannot explain; at %d,%d it has %v where the reference has %v", v.Unexplained, w.X, w.Y, w.Got, w.Want)
}

func (j *judge) mismatch(t *trial, record Case, edit *edited) *diag.Diagnostic {
	which := "the " + record.Name + " case"
	if record.Tamed {
		which = "the tamed twin of " + which
	}
	d := t.Shader.Files.New(diag.Mismatch, t.Pass.Pos, "in %s, %s draws %s", which, j.Target, describe(record.Verdict))
	if b := record.Blame; b != nil {
		d = diag.At(diag.Mismatch, b.Location, "%s; here %s is %s, and %s in the reference", d.Message, b.Name, b.Target, b.Reference)
	}
	if edit.isChanged() && edit.blamed.File != "" {
		d.WithNote(edit.blamed, "because of this edit")
	}
	const longest = 400
	if flags := strings.Join(record.Flags, " "); len(flags) < longest {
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
		if !d.isMetBy(j.shown[d]) && !(anyMet && d.pass.State.ColorMask == "") {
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
