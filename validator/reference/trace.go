package reference

import (
	"image"
	"math"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/validator/scene"
)

// MaxSteps is the most steps that a trace keeps.
const MaxSteps = 100_000

// Fragment is what the fragment function did at one pixel.
type Fragment struct {
	Color     [4]float32
	Covered   bool // the mesh lies over the pixel
	Discarded bool
	Steps     []Step
	Dropped   int // the steps past MaxSteps
}

// Step is the value that one of the author's statements gave. A matrix is by rows, and a struct or an array is flat.
type Step struct {
	diag.Location
	Name  string
	Type  *ir.Type
	Value []float64
}

// Trace runs a pass for one pixel, which counts from the top left.
func Trace(d scene.Draw, pixel image.Point) (Fragment, error) {
	ignore := func(*interp.Probe, interp.View, interp.View) bool { return false }
	r, err := compile(d, interp.Options{Probes: interp.Steps}, ignore, func(p *pipeline) []interp.Value { return append(p.color[:4:4], p.discarded) })
	if err != nil {
		return Fragment{}, err
	}
	var f Fragment
	x, y := pixel.X, d.Height-1-pixel.Y
	lane, w := y%lanes.Height*lanes.Width+x%lanes.Width, r.newWorker()
	located := map[ir.Stmt]Step{}
	w.Observe = func(p *interp.Probe, mask, value interp.View) bool {
		switch {
		case mask.At(lane) == 0 || f.Dropped > 0 && p.Component > 0:
			return true
		case p.Component == 0 && len(f.Steps) == MaxSteps:
			f.Dropped++
			return true
		case p.Component == 0:
			if _, known := located[p.Stmt]; !known {
				outcome, name := ir.Outcome(p.Stmt)
				located[p.Stmt] = Step{Location: d.Shader.Files.Locate(p.Pos), Name: name, Type: outcome.Type}
			}
			f.Steps = append(f.Steps, located[p.Stmt])
		}
		step := &f.Steps[len(f.Steps)-1]
		step.Value = append(step.Value, scalarAt(step.Type, p.Component).Decode(value.At(lane)))
		return true
	}
	for _, tri := range r.triangles {
		if s := tri.span(y); x < s.from || x >= s.to {
			continue
		}
		f = Fragment{Covered: true}
		w.bind(tri)
		w.place(new(tri.band(y&^(lanes.Height-1), image.Rect(x, y, x+1, y+1))), x&^(lanes.Width-1))
		if problem := w.Run(); problem != nil {
			return f, problem
		}
		f.Discarded = w.Output(r.discarded).At(lane) != 0
		for i, v := range r.color {
			f.Color[i] = math.Float32frombits(w.Output(v).At(lane))
		}
	}
	return f, nil
}

// scalarAt returns the kind of one of a value's scalars.
func scalarAt(t *ir.Type, index int) ir.Scalar {
	for !t.IsNumeric() {
		part := 0
		for part+1 < t.Parts() && t.Offset(part+1) <= index {
			part++
		}
		t, index = t.Part(part), index-t.Offset(part)
	}
	return t.Scalar
}
