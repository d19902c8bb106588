package hazard

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

const (
	visible       = 8    // a difference in steps of 1/255
	visibleShare  = 0.01 // of the pixels that the pass covers
	lateHours     = 10
	playedMinutes = 10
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
	// The read to blame is the last before the periodic function that the time drives furthest.
	files, blamed, furthest := d.Shader.Files, slices.Min(reads), diag.Pos(0)
	for _, pos := range slices.Sorted(maps.Keys(then.Magnitudes)) {
		if growth := then.Magnitudes[pos] - now.Magnitudes[pos]; furthest == 0 || growth > then.Magnitudes[furthest]-now.Magnitudes[furthest] {
			furthest = pos
		}
	}
	for _, read := range reads {
		if files.Use(read) <= files.Use(furthest) && files.Use(read) > files.Use(blamed) {
			blamed = read
		}
	}
	return files.New(diag.TimePrecision, blamed, "after %d hours, the time has so few digits left that rounding spoils %.0f%% of the picture", lateHours, 100*spoilt[0]).
		WithHint("wrap the time by the effect's period before adding anything to it, as in frac(_Time.y * speed)"), nil
}

func isTime(e *ir.Expr) bool {
	return e.Op == ir.Load && e.Var().Class == ir.Uniform && (e.Var().Name == "_Time" || e.Var().Name == "_TimeParameters")
}

// InHalf warns if the picture changes visibly when half and fixed have 16 bits, now or some minutes later.
func InHalf(ctx context.Context, d scene.Draw, full *reference.Inspection, loose verdict.Set, later bool) (*diag.Diagnostic, error) {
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
	usesHalf, timed := false, false
	d.Pass.Program.Usage().Visit(func(e *ir.Expr) {
		usesHalf, timed = usesHalf || e.Type.IsNumeric() && e.Type.Scalar == ir.Half, timed || isTime(e)
	})
	if !usesHalf {
		return nil, nil
	}
	when := ""
	if timed && later && len(loose) == 0 {
		d.Scene, when = d.At(d.Seconds()+playedMinutes*60), fmt.Sprintf(" after %d minutes", playedMinutes)
		var err error
		if full, err = reference.Inspect(ctx, d, max(8*full.Work, 1<<16)); err != nil {
			return nil, ctx.Err()
		}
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
	return d.Shader.Files.New(diag.HalfPrecision, append(suspects, d.Pass.Pos)[0], "where half and fixed have 16 bits, as on phones, %.0f%% of the picture changes visibly%s", 100*all, when).
		WithHint("make this value a float; `shaderport render --precision half` shows the change"), nil
}
