// Package glsl translates a pass to GLSL 3.30 or GLSL ES 3.00.
package glsl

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

// Desktop translates to GLSL 3.30.
func Desktop(shader *ir.Shader, source *ir.Pass) (*backends.Translation, diag.List) {
	return translate(shader, source, "glsl")
}

// ES translates to GLSL ES 3.00, which is WebGL 2's.
func ES(shader *ir.Shader, source *ir.Pass) (*backends.Translation, diag.List) {
	return translate(shader, source, "glsl-es")
}

// Raise rewrites what GLSL lacks.
func Raise(program *ir.Program) *ir.Program {
	p := pass.Start(program)
	p.NameMacros()
	p.TrimEntryParams()
	p.AdaptInput(&p.Fragment, ir.Position, func(e *ir.Expr) *ir.Expr {
		// HLSL has w where GLSL has its reciprocal.
		return ir.New(ir.Construct, e.Type, ir.Slice(e, 0, 3), ir.Binary(ir.Div, ir.Number(ir.FloatType, 1), ir.Pick(e, 3)))
	})
	p.MirrorOnceByAbs()
	p.SplitTables(1024, 1024)
	p.ExpandReversedEdges()
	p.ExpandIntrinsics(dialect{}.Spelling)
	p.InlinePlumbing()
	p.GuardConstants(math.MaxFloat32)
	p.ExpandRemainders()
	p.ClampUnsignedConversions()
	p.SplitSelects(func(t *ir.Type) bool { return t.Scalar.IsFloat() })
	p.SplitLogic()
	p.LocaliseConstants(isConstExpression)
	p.FlattenArraysOfArrays()
	p.TestContinuingLoopsFirst()
	p.SimplifyLoopHeaders(4)
	p.TrimStructs(&p.Vertex)
	p.TrimStructs(&p.Fragment)
	p.PassOutputs()
	p.MergeDeclarations(nil)
	p.ZeroOutParams()
	p.ZeroLocals()
	p.PassParts()
	p.InlineResults()
	return p.Program
}

// isConstExpression keeps to what glslang evaluates while compiling.
func isConstExpression(e *ir.Expr) bool {
	return !e.Op.IsDerivative() && !slices.Contains([]ir.Op{ir.Transpose, ir.Sinh, ir.Cosh, ir.AsFloat, ir.AsUint}, e.Op)
}

type file struct {
	dialect
	shader   *ir.Shader
	pass     *ir.Pass
	manifest backends.Manifest
}

func translate(shader *ir.Shader, source *ir.Pass, target string) (*backends.Translation, diag.List) {
	program := Raise(source.Program)
	usage := program.Usage()
	if problem := backends.CheckLimits(shader, source, usage, "GLSL", 16, 1024); problem != nil {
		return nil, diag.List{problem}
	}
	f := &file{dialect: newDialect(), shader: shader, pass: source, manifest: backends.NewManifest(target, shader, source)}
	f.name(program, usage)
	files := []backends.File{f.stage(&program.Vertex, ".vert"), f.stage(&program.Fragment, ".frag")}
	return &backends.Translation{Files: files, Manifest: f.manifest}, nil
}

// name gives the two stages the same names for what they share.
func (f *file) name(p *ir.Program, usage *ir.Usage) {
	for _, v := range usage.Of(ir.Uniform) {
		f.manifest.AddUniform(f.Declare(v, v.Name), v, f.shader)
	}
	for unit, s := range usage.Samplers {
		f.manifest.AddTexture(f.Declare(s, s.Label()), s, unit, f.shader)
	}
	for _, v := range p.Vertex.Inputs {
		if v.IsSystem() {
			f.Alias(v, "uint(gl_VertexID)")
		} else {
			f.manifest.AddAttribute(f.Declare(v, "a_"+v.Name), v)
		}
	}
	for _, v := range p.Fragment.Inputs {
		if v.IsSystem() {
			f.Alias(v, map[string]string{ir.Position: "gl_FragCoord", ir.FrontFacing: "gl_FrontFacing"}[v.Semantic])
		} else {
			f.Alias(p.Vertex.Output(v.Semantic), f.Declare(v, "v_"+v.Name))
		}
	}
	f.Alias(p.Vertex.Output(ir.Position), "gl_Position")
	f.Alias(p.Fragment.Output(ir.Depth), "gl_FragDepth")
	f.Alias(p.Vertex.Main, "main")
	f.Alias(p.Fragment.Main, "main")
	f.Declare(p.Fragment.Output(ir.Target), "fragColor")
}

func (f *file) stage(stage *ir.Stage, extension string) backends.File {
	f.Scoped(func() { f.declarations(stage, extension == ".vert") })
	return f.Take(extension)
}

func (f *file) declarations(stage *ir.Stage, isVertex bool) {
	usage := printer.InReadingOrder(stage.Main)
	f.DeclareGlobals(usage, f.pass.Program.Files, stage.Main)
	f.preamble(usage)
	for _, t := range usage.Structs {
		f.structure(t)
	}
	f.Gap()
	for _, s := range usage.Samplers {
		f.DocumentedTexture(s.Texture, func() { f.Line("uniform ", samplerTypes[s.Texture.Dim], " ", f.Name(s), ";") })
	}
	for _, v := range usage.Of(ir.Uniform) {
		f.global("uniform ", v, nil)
	}
	f.Gap()
	f.ports(stage, isVertex)
	f.Gap()
	for _, v := range usage.Of(ir.Constant) {
		f.global("const ", v, v.Value)
	}
	for _, v := range usage.Of(ir.Static) {
		f.global("", v, ir.Zero(v.Type))
	}
	for _, fn := range usage.Funcs {
		f.function(fn)
	}
}

var samplerTypes = map[ir.Dimension]string{
	ir.Texture2D: "sampler2D", ir.Texture3D: "sampler3D", ir.TextureCube: "samplerCube", ir.TextureArray: "sampler2DArray",
}

func (f *file) preamble(usage *ir.Usage) {
	if f.manifest.Target == "glsl" {
		f.Line("#version 330 core")
		f.Banner(f.shader, f.pass)
		return
	}
	f.Line("#version 300 es")
	f.Banner(f.shader, f.pass)
	f.Gap()
	f.Line("precision highp float;")
	f.Line("precision highp int;")
	declared := map[ir.Dimension]bool{}
	for _, s := range usage.Samplers {
		if dim := s.Texture.Dim; !declared[dim] {
			declared[dim] = true
			f.Line("precision highp ", samplerTypes[dim], ";")
		}
	}
}

func (f *file) structure(t *ir.Type) {
	f.Gap()
	f.Comments(t.Doc)
	f.Write("struct ", f.Name(t), " ")
	f.Braces(func() {
		for _, field := range t.Fields {
			f.global("", field, nil)
		}
	})
	f.Line(";")
}

func (f *file) global(qualifier string, v *ir.Var, value *ir.Expr) {
	f.Documented(v, func() {
		f.Write(qualifier)
		f.variable(v, value)
		f.Line(";")
	})
}

func (f *file) ports(stage *ir.Stage, isVertex bool) {
	qualified := func(direction string, v *ir.Var) string {
		if v.Flat {
			return "flat " + direction
		}
		return direction
	}
	location := 0
	for _, v := range stage.Inputs {
		switch {
		case v.IsSystem():
		case isVertex:
			f.global("layout(location = "+strconv.Itoa(location)+") in ", v, nil)
			location++
		default:
			f.global(qualified("in ", v), v, nil)
		}
	}
	for _, v := range stage.Outputs {
		if !v.IsSystem() || v.Semantic == ir.Target {
			f.global(qualified("out ", v), v, nil)
		}
	}
}

func (f *file) function(fn *ir.Func) {
	f.Function(fn, func() {
		f.Write(f.Type(fn.Result), " ", f.Name(fn), "(")
		for i, v := range fn.Params {
			if i > 0 {
				f.Write(", ")
			}
			f.Write(directions[v.Class])
			f.Declaration(v, nil)
		}
		f.Write(") ")
		f.Body(func() { f.Statements(fn.Body) })
	})
}

var directions = map[ir.Class]string{ir.OutParam: "out ", ir.InOutParam: "inout "}

func newDialect() dialect {
	p := &printer.Printer{Namer: printer.NewNamer(isReserved)}
	p.Style = printer.Style{Indent: "    ", End: ";", Open: "(", Close: ")", ForOpen: "(", ForClose: ")", Overloads: true}
	p.Broadcasts = func(op ir.Op) bool { return op.IsArithmetic() || op == ir.Rem || op.IsBitwise() || op.IsShift() }
	d := dialect{p, map[*ir.Var]bool{}}
	p.Dialect = d
	return d
}
