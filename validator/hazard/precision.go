package hazard

import (
	"context"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

const (
	visible      = 8    // a difference in steps of 1/255
	visibleShare = 0.01 // of the pixels that the pass covers
	lateHours    = 10
)

func share(pixels int, in *reference.Inspection) float64 {
	covered := 0
	for _, s := range in.Shades {
		if s.Covered {
			covered++
		}
	}
	return float64(pixels) / float64(max(covered, 1))
}

// OverTime warns if rounding spoils much more of the picture after some hours than it does in the inspected draw.
func OverTime(ctx context.Context, d scene.Draw, now *reference.Inspection, maxWork int) (*diag.Diagnostic, error) {
	var reads []diag.Pos
	for _, f := range d.Pass.Program.Usage().Funcs {
		f.Body.Walk(func(s ir.Stmt) {
			ir.Operands(s, func(e **ir.Expr) {
				if (*e).Contains(isTime) && now.Reached[s.Position()] {
					reads = append(reads, s.Position())
				}
			})
		})
	}
	if reads == nil {
		return nil, nil
	}
	late := scene.Draw{Scene: d.At(d.Seconds() + lateHours*3600), Pass: d.Pass}
	then, err := reference.Inspect(ctx, late, maxWork)
	if err != nil {
		return nil, ctx.Err() // a loop that grows with time is no matter of precision
	}
	var spoilt [2]float64
	for i, when := range []struct {
		scene.Draw
		*reference.Inspection
	}{{late, then}, {d, now}} {
		rough := reference.NewNoisy(when.Draw)
		rough.Grain = true
		noisy, err := rough.Run(ctx, 1, nil)
		if err != nil {
			return nil, ctx.Err()
		}
		if spoilt[i] = share(verdict.Differing(when.Picture, noisy, visible), when.Inspection); spoilt[0] < spoilt[1]+2*visibleShare {
			return nil, nil
		}
	}
	files, blamed, largest := d.Shader.Files, slices.Min(reads), 0.0
	for _, pos := range slices.Sorted(maps.Keys(then.Magnitudes)) {
		at := files.Locate(pos)
		i := slices.IndexFunc(reads, func(read diag.Pos) bool { l := files.Locate(read); return l.File == at.File && l.Line == at.Line })
		if i >= 0 && then.Magnitudes[pos] > largest {
			blamed, largest = reads[i], then.Magnitudes[pos]
		}
	}
	return files.New(diag.TimePrecision, blamed, "after %d hours, the time has so few digits left that rounding spoils %.0f%% of the picture", lateHours, 100*spoilt[0]).
		WithHint("wrap the time by the effect's period before adding anything to it, as in frac(_Time.y * speed)"), nil
}

func isTime(e *ir.Expr) bool {
	return e.Op == ir.Load && e.Var().Class == ir.Uniform && (e.Var().Name == "_Time" || e.Var().Name == "_TimeParameters")
}

// InHalf warns if the picture changes visibly when half and fixed have 16 bits.
func InHalf(ctx context.Context, d scene.Draw, full *reference.Inspection, loose verdict.Set) (*diag.Diagnostic, error) {
	places := map[diag.Pos]bool{}
	changed := func(half func(diag.Pos) bool) (float64, error) {
		picture, err := reference.RenderHalf(ctx, half, d)
		if err != nil {
			return 0, ctx.Err()
		}
		for p := range loose {
			picture.Set(p.X, p.Y, full.Picture.At(p.X, p.Y))
		}
		return share(verdict.Differing(full.Picture, picture, visible), full), nil
	}
	usesHalf := false
	d.Pass.Program.Usage().Visit(func(e *ir.Expr) { usesHalf = usesHalf || e.Type.IsNumeric() && e.Type.Scalar == ir.Half })
	if !usesHalf {
		return nil, nil
	}
	all, err := changed(func(pos diag.Pos) bool { places[pos] = true; return true })
	if all < visibleShare {
		return nil, err
	}
	// Halving the suspects finds the statement that does most of the harm.
	delete(places, 0)
	suspects := slices.Sorted(maps.Keys(places))
	for len(suspects) > 1 {
		halves := [2][]diag.Pos{suspects[:len(suspects)/2], suspects[len(suspects)/2:]}
		var harm [2]float64
		for i, some := range halves {
			if harm[i], err = changed(func(pos diag.Pos) bool { return slices.Contains(some, pos) }); err != nil {
				return nil, err
			}
		}
		if suspects = halves[0]; harm[1] > 2*harm[0] { // the first to do harm is its cause
			suspects = halves[1]
		}
	}
	return d.Shader.Files.New(diag.HalfPrecision, append(suspects, d.Pass.Pos)[0], "where half and fixed have 16 bits, as on phones, %.0f%% of the picture changes visibly", 100*all).
		WithHint("make this value a float; `shaderport render --precision half` shows the change"), nil
}
