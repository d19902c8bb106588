package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

type buffer int

const (
	colorBuffer buffer = iota
	depthBuffer
	stencilBuffer
	bufferCount
)

// pipeline builds the lane program that takes a batch of pixels from a triangle to the target.
type pipeline struct {
	*interp.Builder
	state    ir.State
	reversed bool
	srgb     bool
	folded   bool // one triangle may hide another

	laneX, laneY     interp.Value // each lane's centre, within the batch
	originX, originY interp.Value
	active           interp.Value   // the quads that the triangle touches
	settings         []interp.Value // those of a triangle

	color            []interp.Value
	depth, discarded interp.Value

	loaded, stored [bufferCount]interp.Value
	readsColor     bool
}

func newPipeline(d scene.Draw, options interp.Options, triangles []*triangle) *pipeline {
	b := interp.NewBuilder(options)
	p := &pipeline{Builder: b, state: d.Pass.State, reversed: d.Shader.Platform == ir.Direct3D, srgb: d.Shader.Linear}
	p.laneX, p.laneY, p.active, p.originX, p.originY = b.Input(), b.Input(), b.Input(), b.Setting(), b.Setting()
	p.folded = d.Shape == scene.Numbered || slices.ContainsFunc(triangles, func(t *triangle) bool { return t.settings[facingSetting] != triangles[0].settings[facingSetting] })
	fragment := &d.Pass.Program.Fragment
	p.declareSettings(fragment, triangles)

	var x, y, atX, atY, inverseW interp.Value
	b.Exactly(func() { x, y = b.Arithmetic(ir.Add, p.laneX, p.originX), b.Arithmetic(ir.Add, p.laneY, p.originY) })
	atX, atY = b.Jitter(x, p.settings[doubtSetting]), b.Jitter(y, p.settings[doubtSetting])
	p.depth, inverseW = p.plane(depthPlane, atX, atY), p.plane(inverseWPlane, atX, atY)
	var relativeW interp.Value
	b.Exactly(func() { relativeW = b.Arithmetic(ir.Div, b.Float(1), inverseW) })

	next := varyingPlanes
	for _, v := range fragment.Inputs {
		var values []interp.Value
		switch v.Semantic {
		case ir.Position:
			values = []interp.Value{x, y, p.inexact(p.depth), p.inexact(b.Arithmetic(ir.Mul, relativeW, p.settings[firstWSetting]))}
		case ir.FrontFacing:
			values = p.settings[facingSetting:][:1]
		default:
			for range v.Type.Cols {
				value := p.settings[next+2]
				if !v.Flat {
					value = p.inexact(b.Arithmetic(ir.Mul, p.plane(next, atX, atY), relativeW))
				}
				values, next = append(values, value), next+3
			}
		}
		b.Bind(v, values)
	}
	b.Run(fragment, p.active)
	p.color, p.discarded = b.Read(fragment.Output(ir.Target)), b.Discarded()
	if v := fragment.Output(ir.Depth); v != nil {
		p.depth = b.Read(v)[0]
	}
	return p
}

// declareSettings makes a constant of whatever all the triangles agree on, so that it folds.
func (p *pipeline) declareSettings(fragment *ir.Stage, triangles []*triangle) {
	count := varyingPlanes
	for _, v := range fragment.Inputs {
		if !v.IsSystem() {
			count += 3 * v.Type.Cols
		}
	}
	for i := range count {
		if p.Noise || len(triangles) == 0 || slices.ContainsFunc(triangles, func(t *triangle) bool { return t.settings[i] != triangles[0].settings[i] }) {
			p.settings = append(p.settings, p.Setting())
		} else {
			p.settings = append(p.settings, p.Bits(triangles[0].settings[i]))
		}
	}
}

func (p *pipeline) plane(first int, x, y interp.Value) interp.Value {
	value := p.settings[first+2]
	p.Exactly(func() {
		for i, along := range []interp.Value{x, y} {
			if slope, known := p.Constant(p.settings[first+i]); !known || slope<<1 != 0 {
				value = p.Arithmetic(ir.Add, value, p.Arithmetic(ir.Mul, p.settings[first+i], along))
			}
		}
	})
	return value
}

// inexact adds the rounding of a GPU's interpolator.
func (p *pipeline) inexact(v interp.Value) interp.Value {
	if !p.Noise {
		return v
	}
	return p.Jitter(v, p.Arithmetic(ir.Mul, v, p.Float(2e-7)))
}

// merge adds the tests and the blend, and returns what is stored in each buffer.
func (p *pipeline) merge(keepDepth bool) []interp.Value {
	for b := range bufferCount {
		p.loaded[b] = p.Input()
	}
	one := func(v interp.Value) []interp.Value { return []interp.Value{v} }
	color := slices.Clone(p.color)
	for i := range color {
		if p.Noise && p.state.Shows(i) { // what NaN is stored as is up to the GPU
			color[i] = p.Decide(color[i])
		}
	}
	blended := p.Call(p.Support(blendSource(p.state), nil), color, p.Unpack(p.loaded[colorBuffer], p.srgb))
	if p.srgb {
		blended = p.Call(p.Support(ir.EncodeSRGB, nil), blended)
	}
	args := [][]interp.Value{
		one(p.Pack(blended)), one(p.depth), one(p.discarded), one(p.settings[facingSetting]),
		one(p.loaded[colorBuffer]), one(p.loaded[depthBuffer]), one(p.loaded[stencilBuffer]),
	}
	p.Call(p.Support(testSource(p.state, p.reversed, keepDepth), nil), args...)
	var outputs []interp.Value
	for b := range bufferCount {
		if p.stored[b] = args[4+b][0]; p.stored[b] != p.loaded[b] {
			outputs = append(outputs, p.stored[b])
		}
	}
	p.readsColor = p.DependsOn(p.stored[:1], p.loaded[:1])
	return outputs
}

func blendSource(state ir.State) string {
	const signature = "float4 blend(float4 src, float4 dst) {"
	factors := map[ir.Factor]string{
		ir.FactorZero: "0", ir.FactorOne: "1", ir.SrcColor: "src", ir.SrcAlpha: "src.a", ir.DstColor: "dst", ir.DstAlpha: "dst.a",
		ir.SrcAlphaSaturate: "float4((float3)min(src.a, 1 - dst.a), 1)",
	}
	term := func(side string, f ir.Factor) string {
		if inner, inverted := strings.CutPrefix(string(f), "one-minus-"); inverted {
			return fmt.Sprintf("%s * (1 - %s)", side, factors[ir.Factor(inner)])
		}
		return side + " * " + factors[f]
	}
	equation := func(e ir.Equation) string {
		if e == ir.NoBlend.Color {
			return "src"
		}
		// A GPU may blend in eight bits.
		return "__inexact(" + fmt.Sprintf(map[ir.BlendOp]string{
			ir.BlendAdd: "%s + %s", ir.BlendSubtract: "%s - %s", ir.BlendReverseSubtract: "%[2]s - %[1]s", ir.BlendMin: "min(%s, %s)", ir.BlendMax: "max(%s, %s)",
		}[e.Op], term("src", e.Src), term("dst", e.Dst)) + ", 1.0 / 255)"
	}
	source := signature
	if state.Blend != ir.NoBlend {
		source += "src = saturate(src);"
	}
	source += fmt.Sprintf("float4 color = float4(%s.rgb, %s.a);", equation(state.Blend.Color), equation(state.Blend.Alpha))
	if state.ColorMask != "" {
		source += fmt.Sprintf("dst.%s = color.%[1]s;", state.ColorMask)
	}
	return source + "return dst; }"
}

func comparison(c ir.Compare, a, b string) string {
	if c == ir.Never || c == ir.Always {
		return fmt.Sprint(c == ir.Always)
	}
	return a + []string{"", "<", "==", "<=", ">", "!=", ">="}[slices.Index(ir.Compares, c)] + b
}

func testSource(state ir.State, reversed, keepDepth bool) string {
	nearer, farther := "z", "depth"
	if reversed {
		nearer, farther = farther, nearer
	}
	source := `void test(uint color, float z, bool discarded, bool front, inout uint pixel, inout float depth, inout uint stencil) {
		if (discarded) return;
		z = saturate(__inexact(z, 2e-7));
		bool stencilPasses = true, depthPasses = ` + comparison(state.DepthTest, nearer, farther) + ";"
	if s := state.Stencil; s != nil {
		ops := []string{"stencil", "0", fmt.Sprint(s.Ref), "min(stencil + 1, 255)", "max(stencil, 1) - 1", "~stencil", "stencil + 1", "stencil - 1"}
		op := func(op ir.StencilOp) string { return ops[slices.Index(ir.StencilOps, op)] }
		for i, face := range []ir.StencilFace{s.Front, s.Back} {
			source += fmt.Sprintf(`if (front == %t) {
				stencilPasses = %s;
				uint next = !stencilPasses ? %s : depthPasses ? %s : %s;
				stencil = stencil & ~%d | next & %[6]d;
			}`, i == 0, comparison(face.Compare, fmt.Sprint(s.Ref&s.ReadMask), fmt.Sprintf("(stencil & %d)", s.ReadMask)),
				op(face.Fail), op(face.Pass), op(face.DepthFail), s.WriteMask)
		}
	}
	source += "if (!stencilPasses || !depthPasses) return; pixel = color;"
	if state.DepthWrite && keepDepth {
		source += "depth = z;"
	}
	return source + "}"
}
