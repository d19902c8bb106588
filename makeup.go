package shaderport

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/cases"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
)

const (
	// huntsPerCase is how many settings are tried on a small picture for each case that may be kept.
	huntsPerCase = 3
	huntingSide  = 64
)

// makeUp hears the likely cases, and then hunts for the statements that are left, in one variant after another.
func (h *hearing) makeUp(ctx context.Context) (heardAny bool, err error) {
	if h.options.Cases < 0 || !h.open() {
		return false, nil
	}
	left, likely, variants := h.options.Cases, cases.Likely(h.shader.IR), h.variants()
	tried := map[string]bool{}
	try := func(variant *Shader, n int, p posture, worth func(*candidate) bool) error {
		c := h.invent(ctx, variant, n, p)
		if c == nil {
			return ctx.Err()
		}
		key := fmt.Sprint(c.flags, p) // all of a shader's cases are alike if it has nothing to set
		isNew := !tried[key]
		if tried[key] = true; !isNew || !h.open() || !worth(c) {
			return ctx.Err()
		}
		heard, err := h.hear(ctx, c)
		if err == nil && c.posture == tilted && c.flags != nil { // for Kage, and for the passes that fill the screen
			facing := *c
			facing.posture, facing.name = asGiven, strings.TrimSuffix(c.name, "-"+string(tilted))
			_, err = h.hear(ctx, &facing)
		}
		if heardAny = heardAny || heard; heard && (variant == h.shader || c.hunting) {
			left--
		}
		return err
	}
	always := func(*candidate) bool { return true }
	for n := range min(likely, left) {
		if err := try(h.shader, n, asGiven, always); err != nil {
			return heardAny, err
		}
	}
	for _, variant := range variants[1:] {
		if err := try(variant, 0, asGiven, always); err != nil {
			return heardAny, err
		}
	}
	gains := func(c *candidate) bool { return h.gains(ctx, c) }
	onQuad := slices.ContainsFunc(h.shader.IR.Passes, func(p *ir.Pass) bool { return p.Mesh == ir.Quad })
	for _, p := range []posture{curved, deep, framed} {
		for n := 0; onQuad && n < cases.Tame && left > 0 && h.unproven(); n++ {
			if err := try(h.shader, n, p, gains); err != nil {
				return heardAny, err
			}
		}
	}
	for n := 0; n < huntsPerCase*h.options.Cases && left > 0 && h.open(); n++ {
		if !h.unproven() && h.tally.Coverage().Missed == nil {
			break
		}
		p := asGiven
		if onQuad { // the facing quad has one depth, one normal and no extent in z
			p = []posture{asGiven, asGiven, asGiven, tilted, asGiven, asGiven, curved}[n%7]
		}
		if err := try(variants[n%len(variants)], likely+n, p, gains); err != nil {
			return heardAny, err
		}
	}
	return heardAny, nil
}

// invent returns case n of a variant, or nil if that would be no different from its defaults. What the user set stays.
func (h *hearing) invent(ctx context.Context, variant *Shader, n int, p posture) *candidate {
	set, err := variant.scene()
	if err != nil || ctx.Err() != nil {
		return nil
	}
	c := &candidate{name: fmt.Sprint("values-", n+1), posture: p, madeUp: true, hunting: n >= cases.Likely(variant.IR)}
	values := cases.Values(variant.IR, n, set.Width, set.Height)
	pinned := variant != h.shader || h.options.From != "" // to its keywords
	maps.DeleteFunc(values, func(name string, _ []float64) bool {
		return variant.options.Values[name] != nil || pinned && picksKeyword(variant.IR, name)
	})
	if variant != h.shader {
		c.name += "+" + strings.Join(activeKeywords(variant), "+")
		c.flags = h.variantFlags(variant.options)
	}
	if p != asGiven {
		c.name += "-" + string(p)
	}
	c.flags = append(c.flags, setFlags(values)...)
	var timed, tinted bool
	for _, pass := range variant.IR.Passes {
		tinted = tinted || pass.Program.Vertex.Input(ir.MeshColor) != nil
		timed = timed || slices.ContainsFunc(pass.Program.Usage().Of(ir.Uniform), func(v *ir.Var) bool { return ir.IsClock(v.Name) })
	}
	var diagnostics diag.List
	c.shader, diagnostics = variant.with(func(o *Options) {
		maps.Copy(o.Values, values)
		if timed && o.Time == nil {
			o.Time = new(cases.Time(n))
			c.flags = append(c.flags, "--time", joinNumbers([]float64{*o.Time}))
		}
		if tinted && o.VertexColor == nil {
			o.VertexColor = cases.VertexColor(n)
			c.flags = append(c.flags, "--vertex-color", joinNumbers(o.VertexColor[:]))
		}
	})
	if c.shader == nil && !c.hunting {
		noteOnce(&h.notes, skipped(c.name, diagnostics))
	}
	if c.shader == nil || c.flags == nil && p == asGiven {
		return nil
	}
	if slices.EqualFunc(c.shader.IR.Passes, variant.IR.Passes, sameVariant) {
		c.shader.IR = variant.IR // and with it, its translations
	}
	return c
}

// sameVariant compares all that a material's values can change in a pass.
func sameVariant(a, b *ir.Pass) bool {
	return reflect.DeepEqual(a.State, b.State) && reflect.DeepEqual(a.Keywords, b.Keywords)
}

// gains reports whether a small picture of a case reaches a new statement, or shows more of a pass that is not yet proven.
func (h *hearing) gains(ctx context.Context, c *candidate) bool {
	set, err := c.shader.scene()
	if err != nil {
		return false
	}
	small := *c.shader
	shrink := max(1, (max(set.Width, set.Height)+huntingSide-1)/huntingSide)
	small.options.Width, small.options.Height = max(set.Width/shrink, 1), max(set.Height/shrink, 1)
	draws, _ := (&candidate{shader: &small}).draws(ctx)
	return slices.ContainsFunc(draws, func(d scene.Draw) bool {
		duty := h.dutyOf(d)
		d, _, posed := c.pose(d, duty.hidden)
		if !posed {
			return false
		}
		inspection, err := reference.Inspect(ctx, d, h.maxWork(c))
		if err != nil {
			return false
		}
		shown := (&trial.Trial{Draw: d, Inspection: inspection}).Evidence(nil)
		return h.tally.Gains(d.Pass, inspection.Reached) ||
			duty.isMetBy(shown) && slices.ContainsFunc(h.judges, func(j *judge) bool { return j.takes(c) && !duty.isMetBy(j.shown[duty]) })
	})
}
