// Package wgsl translates a pass to WGSL, for WebGPU.
package wgsl

import (
	"math"
	"slices"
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

// Raise rewrites what WGSL lacks, and moves the program to WebGPU's coordinates.
func Raise(program *ir.Program) *ir.Program {
	p := pass.Start(program)
	p.AdaptInput(&p.Fragment, ir.Position, func(e *ir.Expr) *ir.Expr {
		const source = `// Unity counts rows from the bottom, and has w where WebGPU has its reciprocal.
			float4 screenPosition(float4 p, float height) { return float4(p.x, height - p.y, p.z, 1 / p.w); }`
		return ir.CallTo(p.Helper(source, nil), e, ir.Pick(p.EngineUniform(ir.ScreenParams, ir.Float4), 1))
	})
	position := ir.Read(p.Vertex.Output(ir.Position))
	z, w := ir.Pick(position, 2), ir.Pick(position, 3)
	p.Vertex.Main.Body.Add(&ir.Comment{Text: " OpenGL's depth runs from -w to w, and WebGPU's from 0."},
		&ir.Assign{Target: z, Value: ir.Binary(ir.Mul, ir.Binary(ir.Add, z, w), ir.Number(ir.FloatType, 0.5))})
	p.FlipDerivatives()
	p.MirrorOnceByAbs()
	p.FlipTextures()
	p.SampleScreenAtTopLevel()
	p.ExpandReversedEdges()
	p.ExpandIntrinsics(dialect{}.Spelling)
	p.GuardConstants(math.MaxFloat32, ir.Sign, ir.Lerp, ir.SmoothStep) // naga 27 gets these wrong on constants, or refuses them
	p.PackUniforms(uniformStorage)
	p.LocaliseConstants(isConstExpression)
	p.TestLoopsFirst()
	p.ZeroOutParams()
	p.SplitSwizzleWrites()
	p.SimplifyLoopHeaders(1)
	p.CopyWrittenParams()
	p.UnsignedShiftCounts()
	return p.Program
}

// isConstExpression keeps to what both Tint and naga evaluate while compiling.
func isConstExpression(e *ir.Expr) bool {
	arithmetic := e.Op == ir.Neg || e.Op >= ir.Add && e.Op <= ir.Div && e.Type.Width() > 0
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
	shader   *ir.Shader
	manifest backends.Manifest
}

// Translate is the back end.
func Translate(shader *ir.Shader, source *ir.Pass) (*backends.Translation, diag.List) {
	p := Raise(source.Program)
	usage := p.Usage()
	if problem := backends.CheckLimits(shader, source, usage, "WGSL", 16, 4096); problem != nil {
		return nil, diag.List{problem}
	}
	f := &file{dialect: newDialect(), shader: shader, manifest: backends.NewManifest("wgsl", shader, source)}
	f.Banner(shader, source)
	if mayDiverge(ir.Reach(p.Fragment.Main)) {
		f.Gap()
		f.Line("// HLSL allows sampling and derivatives in code that only some pixels reach.")
		f.Line("diagnostic(off, derivative_uniformity);")
	}
	f.name(p, usage)
	f.uniforms(usage.Of(ir.Uniform))
	f.textures(usage.Samplers)
	for _, t := range usage.Structs {
		f.structure(f.Name(t), t.Fields, func(*ir.Var) string { return "" })
	}
	vertexIn, varyings, fragmentIn, fragmentOut := f.interfaces(p)
	f.Gap()
	for _, v := range usage.Of(ir.Constant) {
		if v.Type.IsList() { // naga would copy a const one for each index that varies
			f.global("var<private> ", v)
		} else {
			f.global("const ", v)
		}
	}
	for _, v := range usage.Of(ir.Static) {
		f.global("var<private> ", v)
	}
	for _, fn := range usage.Funcs {
		if fn != p.Vertex.Main && fn != p.Fragment.Main {
			f.function(fn)
		}
	}
	f.entry("@vertex", VertexEntry, p.Vertex.Main, vertexIn, varyings)
	f.entry("@fragment", FragmentEntry, p.Fragment.Main, fragmentIn, fragmentOut)
	return &backends.Translation{Files: []backends.File{f.Take(".wgsl")}, Manifest: f.manifest}, nil
}

// mayDiverge reports whether the code has both derivatives and a way for some pixels to pass them by.
func mayDiverge(usage *ir.Usage) bool {
	derivatives, branches := false, false
	for _, fn := range usage.Funcs {
		fn.Body.Walk(func(s ir.Stmt) { ir.Children(s, func(*ir.Block) { branches = true }) })
	}
	usage.Visit(func(e *ir.Expr) {
		derivatives, branches = derivatives || e.Op.IsDerivative(), branches || e.Op == ir.And || e.Op == ir.Or
	})
	return derivatives && branches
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
	for _, v := range slices.Concat(p.Vertex.Inputs, p.Vertex.Outputs, p.Fragment.Inputs, p.Fragment.Outputs) {
		f.Alias(v, v.Name) // each gets its real name with its struct
	}
	f.Alias(p.Vertex.Main, VertexEntry)
	f.Alias(p.Fragment.Main, FragmentEntry)
	f.DeclareGlobals(usage, p.Files)
}

func (f *file) textures(samplers []*ir.Sampler) {
	types := map[ir.Dimension]string{ir.Texture2D: "2d", ir.Texture3D: "3d", ir.TextureCube: "cube", ir.TextureArray: "2d_array"}
	for i, s := range samplers {
		binding := f.manifest.AddTexture(f.Name(s), s, 1+2*i, f.shader).Binding
		f.Line("@group(0) @binding(", strconv.Itoa(binding), ") var ", f.Name(s), ": texture_", types[s.Texture.Dim], "<f32>;")
		f.Line("@group(0) @binding(", strconv.Itoa(binding+1), ") var ", f.Name(samplerOf{s}), ": sampler;")
	}
}

func (f *file) global(keyword string, v *ir.Var) {
	f.Documented(v, func() {
		if f.Write(keyword, f.Name(v), ": ", f.Type(v.Type)); v.Value != nil {
			f.Write(" = ")
			f.Expr(v.Value)
		}
		f.Line(";")
	})
}

func (f *file) function(fn *ir.Func) {
	f.Gap()
	f.Comments(fn.Doc)
	f.Scoped(func() {
		f.Write("fn ", f.Name(fn), "(")
		for i, v := range fn.Params {
			t := f.Type(v.Type)
			if v.Class.IsOut() {
				t = "ptr<function, " + t + ">"
			}
			if i > 0 {
				f.Write(", ")
			}
			f.Write(f.Declare(v, v.Name), ": ", t)
		}
		if f.Write(") "); fn.Result != ir.Void {
			f.Write("-> ", f.Type(fn.Result), " ")
		}
		f.Braces(func() { f.body(fn) })
		f.Line()
	})
}

func (f *file) entry(attribute, name string, main *ir.Func, input, output string) {
	if input != "" {
		input = "in: " + input
	}
	f.Gap()
	f.Line(attribute)
	f.Write("fn ", name, "(", input, ") -> ", output, " ")
	f.Braces(func() {
		f.Line("var out: ", output, ";")
		f.body(main)
		f.Line("return out;")
	})
	f.Line()
}
