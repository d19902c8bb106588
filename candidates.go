package shaderport

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/unity"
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

// candidate is a case before it is drawn.
type candidate struct {
	name    string
	shader  *Shader
	flags   []string
	posture posture
	stored  bool // it has goldens
	madeUp  bool
	hunting bool // its values are meant to reach statements, not to be likely

	sharpens *candidate // the case that this repeats with point filters
}

func joinNumbers(numbers []float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(x, 'g', -1, 32)
	}
	return strings.Join(texts, ",")
}

func setFlags(values map[string][]float64) (flags []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		flags = append(flags, "--set", name+"="+joinNumbers(values[name]))
	}
	return flags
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

// variants returns the shader, and then enough of its variants to have each keyword on once.
func (h *hearing) variants() []*Shader {
	all, seen := []*Shader{h.shader}, map[string]bool{fmt.Sprint(activeKeywords(h.shader)): true}
	for n := 1; n < h.shader.IR.KeywordSteps() && h.options.From == ""; n++ {
		variant, diagnostics := h.shader.with(func(o *Options) { o.Variant += n })
		if variant == nil {
			noteOnce(&h.notes, skipped(fmt.Sprint("--variant ", n), diagnostics))
		} else if key := fmt.Sprint(activeKeywords(variant)); !seen[key] {
			seen[key], all = true, append(all, variant)
		}
	}
	return all
}

// picksKeyword reports whether a property turns on a keyword that the shader has.
func picksKeyword(shader *ir.Shader, name string) bool {
	p := shader.Property(name)
	for i := 0; p != nil && i < len(p.Attributes); i++ {
		keywords := []string{unity.PropertyKeyword(name, p.Attributes[i], 0), unity.PropertyKeyword(name, p.Attributes[i], 1)}
		for _, pass := range shader.Passes {
			for _, set := range pass.Keywords {
				if slices.ContainsFunc(set.Keywords, func(k string) bool { return k != "" && slices.Contains(keywords, k) }) {
					return true
				}
			}
		}
	}
	return false
}

func activeKeywords(s *Shader) (keywords []string) {
	for _, pass := range s.IR.Passes {
		for _, set := range pass.Keywords {
			if set.Active != "" && !slices.Contains(keywords, set.Active) {
				keywords = append(keywords, set.Active)
			}
		}
	}
	return keywords
}

// skipped turns the first error of a case that was made up into a warning.
func skipped(name string, diagnostics diag.List) *diag.Diagnostic {
	cause := diagnostics[slices.IndexFunc(diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
	return diag.At(diag.SkippedCase, cause.Location, "the %s case was not checked: %s", name, cause.Message)
}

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
		c.flags = []string{"--variant", strconv.Itoa(variant.options.Variant)}
	}
	if p != asGiven {
		c.name += "-" + string(p)
	}
	c.flags = append(c.flags, setFlags(values)...)
	var timed, tinted bool
	for _, pass := range variant.IR.Passes {
		tinted = tinted || pass.Program.Vertex.Input(ir.MeshColor) != nil
		timed = timed || slices.ContainsFunc(pass.Program.Usage().Of(ir.Uniform), func(v *ir.Var) bool { return ir.EngineValue(v.Name) != "" && strings.Contains(v.Name, "Time") })
	}
	var diagnostics diag.List
	c.shader, diagnostics = variant.with(func(o *Options) {
		if maps.Copy(o.Values, values); timed && o.Time == nil {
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
	draws, _ := small.draws(ctx)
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
