package trial

import (
	"context"
	"image"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/verdict"
)

// Drawing is a target's picture of a trial.
type Drawing struct {
	Against *Trial
	Picture *image.NRGBA
	// SameArithmetic means that the reference drew it too, so a pixel that agrees is proof, however loose it is.
	SameArithmetic bool
	// CapsLoops means that the driver leaves a pixel's loops after reference.LoopCap rounds.
	CapsLoops bool
	// Tame draws a twin of Against. It is nil for a target that cannot.
	Tame func(context.Context, *Twin) (*Drawing, error)
	// Blame, if not nil, finds the line behind a pixel that failed, and the edit that it came from, if it can.
	Blame func(context.Context, *verdict.Mismatch) (_ *Blame, edit diag.Location)
}

// Blame is the first statement whose value on the GPU leaves the reference's range.
type Blame struct {
	diag.Location
	Name      string `json:"name"` // of the value
	Reference string `json:"reference"`
	Target    string `json:"target"`
}

// Weighing is what a drawing shows, with its twin if it needs one.
type Weighing struct {
	*Drawing                        // the last that was judged
	verdict.Verdict                 // on that
	Own             verdict.Verdict // on the first
	Twin            *Twin           // the reference's, even if the target drew none
	Tamed           bool            // the target drew it
	Unproven        bool
	Warnings        diag.List
}

// Weigh applies the rule.
func (d *Drawing) Weigh(ctx context.Context) (w Weighing, err error) {
	if w.Drawing = d; d.SameArithmetic && verdict.Differing(d.Against.Picture, d.Picture, 0) == 0 {
		return w, nil
	}
	if err := w.judge(ctx); err != nil {
		return w, err
	}
	if agreed := len(w.LoosePixels) - w.Loose; d.SameArithmetic && w.Unexplained == 0 && agreed >= 3*w.Loose {
		w.LooseAreas = false
		w.Own = w.Verdict
		return w, nil
	}
	if w.Twin, err = d.Against.twin(); err != nil {
		return w, err
	}
	if w.Twin == nil && w.HasFewStrays() && d.Tame != nil {
		w.Twin = d.Against.withoutHash(ctx)
	}
	if w.LooseAreas || w.Twin != nil {
		w.PardonStrays()
	} else {
		w.PardonTail()
	}
	if w.Twin != nil {
		w.Warnings.Add(w.Twin.Shader.Files.New(diag.GPUDependent, w.Twin.Cut.Blamed, "this line amplifies rounding, so it draws differently on every GPU").
			WithHint("for the same picture everywhere, take noise from a texture or from integer arithmetic"))
	}
	w.Own, w.Tamed = w.Verdict, w.Twin != nil && d.Tame != nil && w.Unexplained == 0
	for twin := w.Twin; w.Tamed && twin != nil && err == nil; {
		if w.Drawing, err = d.Tame(ctx, twin); err == nil {
			err = w.judge(ctx)
		}
		if len(w.LoosePixels) >= fewestLoose {
			w.PardonStrays()
		}
		if err != nil || !w.LooseAreas || w.Unexplained > 0 {
			break
		}
		twin, err = twin.deeper() // later runs have shown this one to be loose after all
	}
	w.Unproven = w.LooseAreas || w.Twin != nil && d.Tame == nil
	return w, err
}

func (w *Weighing) judge(ctx context.Context) (err error) {
	t := w.Against
	w.Verdict, err = t.Oracle.Judge(ctx, w.Picture, func(p image.Point) bool { return w.CapsLoops && t.Shade(p).Capped })
	if w.Excused > 0 {
		w.Warnings.Add(t.Shader.Files.New(diag.DriverLimit, t.LongLoop, "llvmpipe leaves a shader's loops after %d rounds, so %d pixels could not be judged", reference.LoopCap, w.Excused).
			WithHint("the translation is not at fault; check it on a hardware GPU, or with fewer rounds"))
	}
	return err
}
