package lower

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// maxVaryings is what WebGL 2 guarantees.
const maxVaryings = 15

func (e *entry) fragmentStage() ir.Stage {
	e.wrap(e.fragmentInput, e.fragmentOutput)
	if e.stage.Output(ir.Target) == nil {
		// A pass that only writes depth or stencil.
		e.output(port{}, ir.Var{Name: "fragColor", Type: ir.Float4, Semantic: ir.Target}, ir.Zero(ir.Float4), 0)
	}
	e.withStatics(e.fn)
	return e.stage
}

func (e *entry) fragmentInput(p port, t *ir.Type) *ir.Expr {
	switch p.semantic {
	case "SV_POSITION0", "POSITION0", "VPOS0", "WPOS0":
		return e.input(p, ir.Position, ir.Float4)
	case "SV_ISFRONTFACE0":
		return e.input(p, ir.FrontFacing, ir.BoolType)
	case "VFACE0", "FACE0":
		return ir.New(ir.Select, ir.FloatType, e.input(p, ir.FrontFacing, ir.BoolType), ir.Number(ir.FloatType, 1), ir.Number(ir.FloatType, -1))
	case "SV_INSTANCEID0", "SV_RENDERTARGETARRAYINDEX0", "SV_SAMPLEINDEX0":
		return ir.Zero(t)
	}
	if strings.HasPrefix(p.semantic, "SV_") {
		panic(e.unsupportedSemantic(p))
	}
	if e.screenWise[p.v] {
		panic(e.errorf(diag.UnsupportedLanguage, p.v.Pos, "noperspective is not supported").
			WithHint("multiply the value by w in the vertex function, and divide it by w in the fragment function"))
	}
	others := slices.DeleteFunc(slices.Clone(e.stage.Inputs), func(v *ir.Var) bool { return v.IsSystem() || v.Semantic == p.semantic })
	if len(others) >= maxVaryings {
		panic(e.errorf(diag.Limit, p.v.Pos, "the fragment function reads more than %d varyings", maxVaryings))
	}
	return e.input(p, p.semantic, ir.Vec(max(t.Scalar, ir.Int), t.Cols))
}

func (e *entry) fragmentOutput(p port, value *ir.Expr) {
	switch name, _ := splitSemantic(p.semantic); {
	case p.semantic == "SV_TARGET0" || p.semantic == "COLOR0":
		e.output(p, ir.Var{Name: "fragColor", Type: ir.Float4, Semantic: ir.Target}, value, 1)
	case name == "DEPTH" || strings.HasPrefix(name, "SV_DEPTH"):
		e.output(p, ir.Var{Name: "fragDepth", Type: ir.FloatType, Semantic: ir.Depth}, value, 1)
	case name == "SV_TARGET" || name == "COLOR":
		panic(e.errorf(diag.UnsupportedStage, p.v.Pos, "drawing to several render targets at once is not supported").
			WithHint("draw each target in a pass of its own"))
	default:
		panic(e.errorf(diag.EntryPoint, p.v.Pos, "a fragment function cannot write %s", p.semantic).WithHint("its colour is SV_Target"))
	}
}

func (e *entry) unsupportedSemantic(p port) *diag.Diagnostic {
	name, _ := splitSemantic(p.semantic)
	return e.errorf(diag.UnsupportedStage, p.v.Pos, "semantic %s is not supported", name).WithHint("pass the value in a TEXCOORD")
}

// vertexStage writes the varyings that the fragment stage reads, in the types that it reads.
func (e *entry) vertexStage(fragment *ir.Stage) ir.Stage {
	e.wrap(e.vertexInput, func(p port, value *ir.Expr) {
		switch varying := fragment.Input(p.semantic); {
		case p.semantic == "SV_POSITION0" || p.semantic == "POSITION0":
			e.output(p, ir.Var{Name: "position", Type: ir.Float4, Semantic: ir.Position}, value, 1)
		case strings.HasPrefix(p.semantic, "SV_CLIPDISTANCE") || strings.HasPrefix(p.semantic, "SV_CULLDISTANCE"):
			panic(e.unsupportedSemantic(p))
		case varying != nil:
			e.output(p, *varying, value, 0)
		}
	})
	if e.stage.Output(ir.Position) == nil {
		panic(e.errorf(diag.EntryPoint, e.called.Pos, "vertex function %s writes no SV_POSITION", diag.Quote(e.called.Name)))
	}
	for _, v := range fragment.Inputs {
		if !v.IsSystem() && e.stage.Output(v.Semantic) == nil {
			e.output(port{}, *v, ir.Zero(v.Type), 0)
		}
	}
	e.withStatics(e.fn)
	e.requireNoPixelOperations()
	return e.stage
}

func (e *entry) vertexInput(p port, t *ir.Type) *ir.Expr {
	switch p.semantic {
	case "SV_VERTEXID0":
		return e.input(p, ir.VertexID, ir.UintType)
	case "SV_INSTANCEID0":
		return ir.Zero(t)
	case "SV_POSITION0":
		p.semantic = "POSITION0"
	}
	if strings.HasPrefix(p.semantic, "SV_") {
		panic(e.unsupportedSemantic(p))
	}
	if v := e.stage.Input(p.semantic); v != nil && v.Type.Cols >= t.Cols {
		return ir.Read(v)
	}
	return e.input(port{name: p.name, v: p.v}, p.semantic, ir.Vec(ir.Float, t.Cols))
}

func (e *entry) requireNoPixelOperations() {
	for _, f := range ir.Reach(e.fn).Funcs {
		f.Body.Walk(func(s ir.Stmt) {
			if _, discards := s.(*ir.Discard); discards {
				panic(e.errorf(diag.BadCall, s.Position(), "a vertex function cannot discard"))
			}
		})
		f.Body.Visit(func(x *ir.Expr) {
			if x.Op.IsDerivative() {
				panic(e.errorf(diag.BadCall, x.Pos, "a vertex function has no neighbouring pixels to take derivatives from").
					WithHint("sample with tex2Dlod or SampleLevel"))
			}
		})
	}
}
