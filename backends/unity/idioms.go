package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
)

// isMeshPosition reports whether an expression is the mesh's position as it came, however it is swizzled or widened.
func (f *feeding) isMeshPosition(s edit.Span) bool {
	text := s.Compact()
	if call, ok := s.AsCall(); ok && edit.IsVectorType(call.First.Text) && isOne(call.Args[len(call.Args)-1].Compact()) {
		z := call.Args[max(len(call.Args)-2, 0)]
		if text = call.Args[0].Compact(); len(call.Args) > 3 || len(call.Args) == 3 && strings.Trim(z.Compact(), "0.f") != "" {
			return false
		}
	}
	return slices.ContainsFunc(f.inputs, func(in input) bool {
		swizzle, is := strings.CutPrefix(text, in.path)
		written := f.writes(in.path)
		return is && isPosition(in.Variable) && strings.HasPrefix(".xyzw", swizzle) && (len(written) == 0 || len(written) == 1 && statement(written[0].First).Last.Pos > s.Last.Pos)
	})
}

// simplify replaces the usual ways of finding the position and the uv.
func (f *feeding) simplify() {
	for t := range f.Body.Backward() {
		call, isCall := t.Call()
		switch {
		case !isCall || len(call.Args) == 0:
		case t.Text == "GetVertexPositionInputs" && f.isMeshPosition(call.Args[0]):
			helper := map[bool]string{true: "GetQuadPositionInputs", false: "GetScreenPositionInputs"}[f.mesh == ir.Quad]
			call.Replace(helper + "(" + f.stagePosition() + ", " + f.uv() + ")")
		case f.mesh == ir.Quad && t.Text == "COMPUTE_EYEDEPTH":
			call.Replace(call.Args[0].String() + " = QuadDistance")
		case f.mesh == ir.Quad && t.Text == "UnityObjectToViewPos" && f.isMeshPosition(call.Args[0]):
			call.Replace("QuadToView(" + f.uv() + ")")
		case f.mesh == ir.Quad && t.Text == "TransformObjectToWorld" && f.isMeshPosition(call.Args[0]):
			call.Replace("QuadToWorld(" + f.uv() + ")")
		case f.mesh == ir.Quad && isToWorld(call) && f.isMeshPosition(call.Args[1]):
			call.Replace("float4(QuadToWorld(" + f.uv() + "), 1)")
		case slices.Contains(projections[:2], t.Text) && f.isMeshPosition(call.Args[0]), t.Text == "GetFullScreenTriangleVertexPosition":
			call.Replace(f.clipPosition())
		case t.Text == "GetFullScreenTriangleTexCoord", t.Text == "TransformTriangleVertexToUV" && f.dropFlipAfter(call):
			call.Replace(f.uv())
		case t.Text == "UNITY_SETUP_INSTANCE_ID" || t.Text == "UNITY_TRANSFER_INSTANCE_ID":
			statement(t).Delete()
		case f.wasScreen && t.Text == "TRANSFORM_TEX" && len(call.Args) == 2 && f.isSource(call.Args[1].Compact()):
			call.Replace(edit.Substitute("uv.xy", parametersNamed("uv"), call.Args))
		case t.Text == "MultiplyUV" && len(call.Args) == 2 && call.Args[0].Compact() == "UNITY_MATRIX_TEXTURE0":
			call.Replace(edit.Substitute("uv.xy", parametersNamed("m", "uv"), call.Args))
		case f.mesh == ir.BlitQuad && isToWorld(call):
			call.ReplaceExpression(edit.Substitute("(v)", parametersNamed("m", "v"), call.Args)) // a blit's is the identity
		}
	}
	if f.mesh != ir.ClipTriangle || f.position == "" {
		return
	}
	f.dropPositionFlip()
	if written := f.writes(f.position); len(written) == 1 && written[0].Last.Next.Kind == '=' && (f.isBlit() || len(f.uses(f.position)) == 1) {
		if value := assigned(written[0]); f.isMeshPosition(value) {
			value.Replace(f.clipPosition())
		}
	}
}

// dropPositionFlip removes URP 12's way of turning its full-screen mesh over.
func (f *feeding) dropPositionFlip() {
	written := f.writes(f.position)
	if len(written) != 2 || len(f.uses(f.position)) != 2 || !f.isMeshPosition(assigned(written[0])) {
		return
	}
	flip := statement(written[1].First)
	if hash := flip.First.Prev.Directive; hash != nil && hash.Line().Compact() == "#ifUNITY_UV_STARTS_AT_TOP" && flip.Last.Next.Command() == "endif" &&
		isOne(strings.TrimSuffix(strings.TrimPrefix(flip.Compact(), f.position+".y*=-"), ";")) {
		edit.Span{First: hash, Last: flip.Last.Next.Line().Last}.Delete()
		f.upright = true
	}
}

// assigned returns what a statement that starts with the target gives it.
func assigned(target edit.Span) edit.Span {
	return edit.Span{First: target.Last.Next.Next, Last: statement(target.First).Last.Prev}
}

func isToWorld(call edit.Call) bool {
	return call.First.Text == "mul" && len(call.Args) == 2 && slices.Contains([]string{"unity_ObjectToWorld", "_Object2World", "UNITY_MATRIX_M"}, call.Args[0].Compact())
}

// dropFlipAfter removes Post Processing's usual flip of a uv that is made from the position: the new stage has its own.
func (f *feeding) dropFlipAfter(call edit.Call) bool {
	argument, hash := call.Args[0], call.Last.Next.Next
	if call.First.Prev.Kind != '=' || hash.Directive != hash || hash.Line().Compact() != "#ifUNITY_UV_STARTS_AT_TOP" ||
		!f.isMeshPosition(argument) && argument.Compact() != f.position+".xy" {
		return false
	}
	flip := statement(hash.Line().Last.Next)
	uv, _, _ := strings.Cut(flip.Compact(), "=")
	formula := strings.NewReplacer(".0f", "", ".0", "", strings.TrimSuffix(uv, ".y"), "uv", "half", "float").Replace(flip.Compact())
	if end := flip.Last.Next; end.Command() == "endif" && (formula == "uv=uv*float2(1,-1)+float2(0,1);" || formula == "uv.y=1-uv.y;") {
		edit.Span{First: hash, Last: end.Line().Last}.Delete()
		return true
	}
	return false
}
