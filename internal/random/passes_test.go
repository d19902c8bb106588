package random

import (
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
	"github.com/shaderport/shaderport/validator/scene"
)

// arguments are those of the passes that take any, and make each do all that it can.
var arguments = map[string][]any{
	"CountLoops":          {func(e *ir.Expr) bool { return e.Op == ir.Const }},
	"ExpandIntrinsics":    {func(in *ir.Intrinsic) string { return in.Kage }},
	"GuardConstants":      {4.0 * math.MaxUint32, ir.Sign, ir.Lerp},
	"HoistCalls":          {func(*ir.Func) bool { return true }},
	"LocaliseConstants":   {func(*ir.Expr) bool { return false }},
	"MergeDeclarations":   {map[*ir.Invoke]bool(nil)},
	"SimplifyLoopHeaders": {1},
	"SplitSelects":        {func(*ir.Type) bool { return false }},
	"SplitTables":         {1, 1},
}

// needs lists the passes that must come before another.
var needs = map[string]string{
	"BoolVectorsAsFloats": "TestLoopsFirst FlattenStructs ExpandIntrinsics SplitSelects",
	"CountLoops":          "TestLoopsFirst",
	"FlattenStructs":      "TestLoopsFirst",
	"HoistCalls":          "TestLoopsFirst LocaliseConstants",
	"RemoveDeadCode":      "TestLoopsFirst LocaliseConstants SwitchesToIfs DiscardInMain ThreadStatics FlattenStructs",
	"SelectsToCalls":      "TestLoopsFirst FlattenStructs ExpandIntrinsics SplitSelects BoolVectorsAsFloats",
	"SelectsToIfs":        "SplitSelects",
	"SkipCopyingCalls":    "TestLoopsFirst LocaliseConstants SwitchesToIfs DiscardInMain ThreadStatics FlattenStructs RemoveDeadCode",
	"TestLoopsInBody":     "TestLoopsFirst",
	"UintsAsInts":         "TestLoopsFirst FlattenStructs ExpandIntrinsics",
}

// onlyOnTargets are the methods that the interpreter cannot judge: those that are no passes, that change coordinates or
// how uniforms are bound, and that leave what only a printer can take.
var onlyOnTargets = strings.Fields(`AdaptInput Apply Clone EngineUniform Generic Helper Substitute Usage
	FlipDerivatives FlipTextures MirrorOnceByAbs SampleByTexels SampleScreenAtTopLevel PackUniforms InlineResults PassParts`)

func runPass(p *pass.Program, name string) {
	var args []reflect.Value
	if name == "TrimStructs" {
		p.TrimStructs(&p.Vertex, &p.Fragment)
		return
	}
	for _, a := range arguments[name] {
		args = append(args, reflect.ValueOf(a))
	}
	reflect.ValueOf(p).MethodByName(name).Call(args)
}

// passes finds them by reflection, so that a new one cannot be forgotten.
func passes() (routes []route) {
	for method := range reflect.TypeFor[*pass.Program]().Methods() {
		if slices.Contains(onlyOnTargets, method.Name) {
			continue
		}
		routes = append(routes, rewritten(method.Name, func(p *pass.Program) {
			for name := range strings.FieldsSeq(needs[method.Name] + " " + method.Name) {
				runPass(p, name)
			}
			declareIgnored(p)
		}))
	}
	return routes
}

// rewritten is the route through the interpreter after a change to the IR.
func rewritten(name string, change func(*pass.Program)) route {
	return route{name, func(t testing.TB, d scene.Draw) (*image.NRGBA, error) {
		p, after := pass.Start(d.Pass.Program), *d.Pass
		change(p)
		after.Program, d.Pass = p.Program, &after
		return interpret(t, d)
	}}
}

// declareIgnored gives the interpreter a variable for each out argument that RemoveDeadCode has left without one.
func declareIgnored(p *pass.Program) {
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		if call, ok := s.(*ir.Invoke); ok {
			for _, a := range call.Call.Args {
				if a.Op == ir.Load && a.Var().Class == ir.Ignored {
					a.Var().Class = ir.Local
					out.Add(&ir.Declare{Var: a.Var()})
				}
			}
		}
		out.Add(s)
	})
}
