// Package wgsl translates a pass to WGSL, for WebGPU.
package wgsl

import (
	"math"
	"strconv"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
)

// The names of the entry points.
const (
	VertexEntry   = "vs_main"
	FragmentEntry = "fs_main"
)

// Raise rewrites what WGSL lacks, and moves the fragment stage to WebGPU's coordinates.
func Raise(program *ir.Program) *ir.Program {
	p := pass.Start(program)
	p.NameMacros()
	p.TrimEntryParams()
	p.AdaptInput(&p.Fragment, ir.Position, func(e *ir.Expr) *ir.Expr {
		const source = `// Unity counts rows from the bottom, and has w where WebGPU has its reciprocal.
			float4 screenPosition(float4 p, float height) { return float4(p.x, height - p.y, p.z, 1 / p.w); }`
		return ir.CallTo(p.Helper(source, nil), e, ir.Pick(p.EngineUniform(ir.ScreenParams, ir.Float4), 1))
	})
	p.FlipDerivatives()
	p.MirrorOnceByAbs()
	p.FlipTextures()
	p.SampleScreenAtTopLevel()
	p.ExpandReversedEdges()
	p.ExpandIntrinsics(dialect{}.Spelling)
	p.InlinePlumbing()
	p.GuardConstants(math.MaxFloat32, ir.Sign, ir.Lerp, ir.SmoothStep, ir.Select) // naga 27 gets these wrong on constants, or refuses them
	p.PackUniforms(uniformStorage)
	p.LocaliseConstants(isConstExpression)
	p.TestLoopsFirst()
	p.TrimStructs(&p.Vertex, &p.Fragment)
	p.ZeroOutParams()
	p.MergeDeclarations(nil)
	p.ZeroLocalsInLoops()
	p.SplitSwizzleWrites()
	p.SimplifyLoopHeaders(1)
	p.CopyWrittenParams()
	p.UnsignedShiftCounts()
	p.InlineResults()
	return p.Program
}

// isConstExpression keeps to what both Tint and naga evaluate while compiling.
func isConstExpression(e *ir.Expr) bool {
	arithmetic := e.Op == ir.Neg || e.Op.IsArithmetic() && e.Type.Width() > 0
	return arithmetic || e.Op == ir.Const || e.Op == ir.Load && !e.Type.IsList() || e.Op == ir.Construct || e.Op == ir.Splat || e.Op == ir.Convert
}

// uniformStorage keeps to types whose layout in a uniform buffer is the same everywhere.
func uniformStorage(t *ir.Type, inArray bool) *ir.Type {
	if t.IsSquare() && t.Rows == 2 {
		return ir.Float4
	}
	if t.Width() == 0 {
		return t
	}
	if t.Scalar == ir.Bool {
		t = t.With(ir.Uint)
	}
	if inArray && t.Cols < 3 {
		return ir.Vec(t.Scalar, 4)
	}
	return t
}

type file struct {
	dialect
	shader     *ir.Shader
	manifest   backends.Manifest
	attributes map[*ir.Var]string // of the entry points' parameters, and of fields
}

// Translate is the back end.
func Translate(shader *ir.Shader, source *ir.Pass) (*backends.Translation, diag.List) {
	p := Raise(source.Program)
	f := &file{dialect: newDialect(), shader: shader, manifest: backends.NewManifest("wgsl", shader, source), attributes: map[*ir.Var]string{}}
	inputs := f.entryPoints(p)
	usage := printer.InReadingOrder(p.Vertex.Main, p.Fragment.Main)
	if problem := backends.CheckLimits(shader, source, usage, "WGSL", 16, 4096); problem != nil {
		return nil, diag.List{problem}
	}
	f.Banner(shader, source)
	if mayDiverge(ir.Reach(p.Fragment.Main)) {
		f.Gap()
		f.Line("// HLSL allows sampling and derivatives in code that only some pixels reach.")
		f.Line("diagnostic(off, derivative_uniformity);")
	}
	f.name(p, usage)
	for i, v := range inputs.ports {
		if !v.IsSystem() {
			f.manifest.AddAttribute(f.Field(inputs.Fields[i]), v)
		}
	}
	f.uniforms(usage.Of(ir.Uniform))
	f.textures(usage.Samplers)
	for _, t := range usage.Structs {
		f.structure(f.Name(t), t.Doc, t.Fields)
	}
	f.Gap()
	for _, v := range usage.Of(ir.Constant) {
		if v.Type.IsList() { // naga would copy a const one for each index that varies
			f.global("var<private> ", v)
		} else {
			*f.inConst = true
			f.global("const ", v)
			*f.inConst = false
		}
	}
	for _, v := range usage.Of(ir.Static) {
		f.global("var<private> ", v)
	}
	stages := map[*ir.Func]string{p.Vertex.Main: "@vertex", p.Fragment.Main: "@fragment"}
	for _, fn := range usage.Funcs {
		f.function(fn, stages[fn])
	}
	return &backends.Translation{Files: []backends.File{f.Take(".wgsl")}, Manifest: f.manifest}, nil
}

// samplerOf is the key under which a texture's sampler is named.
type samplerOf struct{ *ir.Sampler }

func (f *file) name(p *ir.Program, usage *ir.Usage) {
	fields := printer.NewNamer(isKeyword)
	for _, v := range usage.Of(ir.Uniform) {
		f.Alias(v, "uniforms."+fields.Declare(v, v.Name))
	}
	for _, s := range usage.Samplers {
		f.Declare(s, s.Label())
		f.Declare(samplerOf{s}, "sampler_"+s.Label())
	}
	f.Alias(p.Vertex.Main, VertexEntry)
	f.Alias(p.Fragment.Main, FragmentEntry)
	f.DeclareGlobals(usage, p.Files, p.Vertex.Main, p.Fragment.Main)
}

func (f *file) textures(samplers []*ir.Sampler) {
	types := map[ir.Dimension]string{ir.Texture2D: "2d", ir.Texture3D: "3d", ir.TextureCube: "cube", ir.TextureArray: "2d_array"}
	for i, s := range samplers {
		binding := f.manifest.AddTexture(f.Name(s), s, 1+2*i, f.shader).Binding
		f.DocumentedTexture(s.Texture, func() {
			f.Line("@group(0) @binding(", strconv.Itoa(binding), ") var ", f.Name(s), ": texture_", types[s.Texture.Dim], "<f32>;")
		})
		f.Line("@group(0) @binding(", strconv.Itoa(binding+1), ") var ", f.Name(samplerOf{s}), ": sampler;")
	}
}

func (f *file) global(keyword string, v *ir.Var) {
	f.Documented(v, func() {
		f.Write(keyword, f.Name(v))
		if v.Value == nil || v.Value.Op != ir.Construct && v.Value.Op != ir.Splat {
			f.Write(": ", f.Type(v.Type))
		}
		if v.Value != nil {
			f.Write(" = ")
			f.Value(v.Value)
		}
		f.Line(";")
	})
}

func (f *file) function(fn *ir.Func, stage string) {
	f.Function(fn, func() {
		if stage != "" {
			f.Line(stage)
		}
		f.Write("fn ", f.Name(fn), "(")
		for i, v := range fn.Params {
			t := f.Type(v.Type)
			if v.Class.IsOut() {
				t = "ptr<function, " + t + ">"
			}
			if i > 0 {
				f.Write(", ")
			}
			f.Write(f.attributes[v], f.Declare(v, v.Name), ": ", t)
		}
		f.Write(") ")
		if stage != "" && fn.Result.Kind != ir.StructKind {
			f.Write("-> @location(0) ", f.Type(fn.Result), " ")
		} else if fn.Result != ir.Void {
			f.Write("-> ", f.Type(fn.Result), " ")
		}
		f.Body(func() { f.body(fn) })
	})
}
