// Package kage translates a pass to Kage, Ebitengine's shading language.
//
// Kage has only a fragment function, which Ebitengine runs over a 2D quad. So the vertex function runs inside it,
// and so do texture filtering and wrapping.
package kage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
)

// largestLiteral is where Kage starts to get floats wrong: it passes whole ones through an int64.
const largestLiteral = 1 << 62

// translation is one pass on its way to Kage. Its methods refuse by panicking with a *diag.Diagnostic.
type translation struct {
	*pass.Program
	shader      *ir.Shader
	pass        *ir.Pass
	manifest    backends.Manifest
	diagnostics diag.List

	images   []*ir.Texture
	builtins map[string]*ir.Expr
}

// Translate is the back end.
func Translate(shader *ir.Shader, source *ir.Pass) (*backends.Translation, diag.List) {
	t := &translation{
		Program: pass.Start(source.Program), shader: shader, pass: source,
		manifest: backends.NewManifest("kage", shader, source), builtins: map[string]*ir.Expr{},
	}
	var file backends.File
	if problem := diag.Catch(func() { t.raise(); file = t.print() }); problem != nil {
		return nil, diag.List{problem}
	}
	return &backends.Translation{Files: []backends.File{file}, Manifest: t.manifest}, t.diagnostics
}

func (t *translation) refuse(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	return backends.Refusal(t.shader, t.pass, pos, format, args...)
}

// raise rewrites what Kage lacks.
func (t *translation) raise() {
	t.mapState()
	t.NameMacros()
	t.TrimEntryParams()
	t.mergeStages()
	t.SplitTables(256, 1)
	t.SampleByTexels()
	t.FlipDerivatives()
	t.ExpandReversedEdges()
	t.ExpandIntrinsics(new(dialect).Spelling)
	t.ExpandRemainders()
	t.SplitSelects(func(*ir.Type) bool { return false })
	t.DecideSelects()
	t.LocaliseConstants(isConstant)
	t.TestLoopsFirst()
	t.SwitchesToIfs()
	t.DiscardInMain()
	t.ThreadStatics()
	t.FlattenStructs()
	t.RemoveDeadCode()
	t.bindImages()
	t.SkipCopyingCalls()
	t.InlinePlumbing()
	t.SplitReductions()
	t.GuardConstants(largestLiteral)
	t.UintsAsInts()
	t.SplitSelects(func(*ir.Type) bool { return false })
	t.BoolVectorsAsFloats()
	t.SelectsToIfs()
	t.SelectsToCalls()
	t.LocaliseConstants(isConstant)
	t.MergeDeclarations(nil)
	t.CountLoops(func(e *ir.Expr) bool {
		return !e.Contains(func(e *ir.Expr) bool { return !isConstant(e) || e.Op == ir.Load && e.Var().Class != ir.Constant })
	})
	if err := ir.Verify(t.Fragment.Main); err != nil {
		panic(err)
	}
}

// isConstant reports whether Kage can have the operation in a constant.
func isConstant(e *ir.Expr) bool {
	return e.Type.Width() == 1 && (e.Type.Scalar == ir.Int || e.Type.Scalar.IsFloat()) &&
		(e.Op == ir.Const || e.Op == ir.Load || e.Op == ir.Neg || e.Op.IsArithmetic())
}

// builtin returns a read of something of Kage's own, which prints as the text.
func (t *translation) builtin(text string, typ *ir.Type) *ir.Expr {
	if t.builtins[text] == nil {
		t.builtins[text] = ir.Read(&ir.Var{Name: text, Type: typ, Class: ir.Input})
	}
	return t.builtins[text]
}

func (t *translation) print() backends.File {
	main, declaring := t.Fragment.Main, map[*ir.Invoke]bool{}
	usage, d := printer.InReadingOrder(main), newDialect(t.images, declaring)
	funcs := usage.Funcs[:len(usage.Funcs)-1]
	for _, f := range funcs {
		declareOutParams(f)
	}
	t.MergeDeclarations(declaring)
	usage.Samplers = nil // several can share an image, and bindImages has counted those
	if problem := backends.CheckLimits(t.shader, t.pass, usage, "Kage", 0, 1000); problem != nil {
		panic(problem)
	}
	for text, e := range t.builtins {
		d.Alias(e.Var(), text)
	}
	for _, v := range usage.Of(ir.Uniform) {
		t.manifest.AddUniform(d.Declare(v, exported(v.Name)), v, t.shader)
	}
	d.Alias(main, "Fragment")
	d.DeclareGlobals(usage, t.Files, main)

	d.Banner(t.shader, t.pass)
	d.Write("\n", "//kage:unit pixels\n", "\n", "package main\n", "\n")
	for _, v := range usage.Of(ir.Uniform) {
		d.Documented(v, func() { d.Line("var ", d.Name(v), " ", d.Type(v.Type)) })
	}
	d.Gap()
	for _, v := range usage.Of(ir.Constant) {
		d.Documented(v, func() {
			d.Write("const ", d.Name(v), " ", d.Type(v.Type), " = ")
			d.Expr(v.Value)
			d.Line()
		})
	}
	for _, f := range funcs {
		d.function(f)
	}
	d.fragment(main, t.Fragment.Outputs[0], t.builtin("color", ir.Float4).Var())
	return d.Take(".kage")
}

// exported turns _MainTex_ST into MainTex_ST: Kage's uniforms start with a capital.
func exported(name string) string {
	name = strings.TrimLeft(name, "_")
	if rest, ok := strings.CutPrefix(name, "unity_"); ok && rest != "" {
		name = "unity" + exported(rest)
	}
	if name == "" || !unicode.IsLetter(rune(name[0])) {
		return "U" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// mapState finds the way of drawing that stands for the pass's render state.
func (t *translation) mapState() {
	state, how := t.pass.State, &backends.Ebitengine{Output: backends.Straight, Blend: t.pass.State.Blend}
	t.manifest.Ebitengine = how
	if t.shader.Linear && state.Blend != ir.NoBlend {
		panic(t.refuse(0, "Ebitengine cannot blend in linear space").WithHint("use the gamma colour space"))
	}
	color, alpha := &how.Blend.Color, &how.Blend.Alpha
	if slices.Contains([]ir.Factor{color.Src, color.Dst}, ir.SrcAlphaSaturate) {
		panic(t.refuse(0, "Ebitengine has no SrcAlphaSaturate"))
	}
	for _, f := range []*ir.Factor{&alpha.Src, &alpha.Dst} {
		if *f == ir.SrcAlphaSaturate {
			*f = ir.FactorOne
		}
	}
	if color.Src == ir.SrcAlpha && color.Dst != ir.SrcColor && color.Dst != ir.OneMinusSrcColor {
		how.Output, color.Src = backends.Premultiplied, ir.FactorOne
	}
	keep := ir.Equation{Src: ir.FactorZero, Dst: ir.FactorOne, Op: ir.BlendAdd}
	channels, writesAlpha := strings.CutSuffix(state.ColorMask, "a")
	if !writesAlpha {
		*alpha = keep
	}
	if channels == "" {
		*color = keep
	} else if channels != "rgb" {
		panic(t.refuse(0, "Ebitengine cannot write only some of red, green and blue").WithHint("use ColorMask RGB, A or RGBA"))
	}
	t.mapTests(how)
}

func (t *translation) mapTests(how *backends.Ebitengine) {
	state := t.pass.State
	switch depth := t.Fragment.Output(ir.Depth); {
	case state.DepthTest == ir.Always:
	case depth != nil:
		panic(t.refuse(0, "Ebitengine has no depth buffer to test the depth that this pass computes").WithHint("use ZTest Always, and compare with _CameraDepthTexture"))
	case state.DepthTest != ir.LessOrEqual && state.DepthTest != ir.LessThan:
		panic(t.refuse(0, "Ebitengine has no depth buffer, and no order of drawing stands for this ZTest").WithHint("use ZTest Always, and compare with _CameraDepthTexture"))
	case !t.pass.Mesh.FullScreen():
		how.DrawOrder = true
		t.diagnostics.Add(t.Files.New(diag.NoDepthBuffer, t.pass.Pos, "Ebitengine has no depth buffer: draw whatever stands in front after this pass"))
	}
	if s := state.Stencil; s != nil && (s.Front.Compare != ir.Always || s.Back.Compare != ir.Always) {
		panic(t.refuse(0, "Ebitengine has no stencil buffer to test").WithHint("sample a mask texture and clip"))
	} else if s != nil {
		t.diagnostics.Add(t.Files.New(diag.NoStencil, t.pass.Pos, "Ebitengine has no stencil buffer, so what this pass writes there is lost"))
	}
}
