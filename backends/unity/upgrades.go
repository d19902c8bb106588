package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
)

// dropUnusedFog removes Built-in's fog macros where no keyword can turn them on. They may then name fields that do not exist.
func (p *port) dropUnusedFog() {
	if p.from != Builtin || p.To == Builtin {
		return
	}
	readsKeywords := false // the author works the fog out
	for _, t := range p.names() {
		readsKeywords = readsKeywords || strings.HasPrefix(t.Text, "UNITY_CALC_FOG_FACTOR") || slices.Contains([]string{"FOG_LINEAR", "FOG_EXP", "FOG_EXP2"}, t.Text)
		if t.Command() == "pragma" && (t.Text == "multi_compile_fog" || strings.HasPrefix(t.Text, "FOG_")) && p.mention("UNITY_FOG_COORDS") != nil {
			return
		}
	}
	for _, t := range p.names() {
		call, isCall := t.Call()
		if t.Text == "multi_compile_fog" && t.Directive != nil && !readsKeywords {
			t.Line().Delete()
		} else if isCall && slices.Contains([]string{"UNITY_FOG_COORDS", "UNITY_TRANSFER_FOG", "UNITY_APPLY_FOG", "UNITY_APPLY_FOG_COLOR"}, t.Text) {
			if call.Last.Next.Kind == ';' && t.Prev.Kind != ')' && t.Prev.Text != "else" {
				call.Last = call.Last.Next
			}
			call.Delete()
		}
	}
}

// dropSourceTiling removes the stereo adjustment by a post effect's source, which is never tiled or offset.
func (p *port) dropSourceTiling() {
	for _, t := range p.names() {
		if t.Text != "UnityStereoScreenSpaceUVAdjust" || p.own[t.Text] {
			continue
		}
		if call, _ := t.Call(); len(call.Args) == 2 {
			if texture, isTiling := strings.CutSuffix(call.Args[1].Compact(), "_ST"); isTiling && p.isSource(texture) {
				if call.ReplaceExpression("(" + call.Args[0].String() + ")"); t.Prev.Kind == '=' {
					dropSelfAssignment(t)
				}
			}
		}
	}
}

// useProjectionFunction rewrites mul(UNITY_MATRIX_MVP, v), as Unity itself would on import, but for Built-in alone.
func (p *port) useProjectionFunction() {
	for _, t := range p.names() {
		call, ok := t.Call()
		if !ok || t.Text != "mul" || len(call.Args) != 2 || call.Args[0].Compact() != "UNITY_MATRIX_MVP" {
			continue
		}
		if built, ok := call.Args[1].AsCall(); ok && edit.IsVectorType(built.First.Text) && !isOne(built.Args[len(built.Args)-1].Compact()) {
			call.Replace("mul(UNITY_MATRIX_VP, mul(UNITY_MATRIX_M, " + call.Args[1].String() + "))")
		} else if p.from == URP {
			call.Replace(edit.Substitute("TransformObjectToHClip(v.xyz)", parametersNamed("v"), call.Args[1:]))
		} else {
			call.Replace("UnityObjectToClipPos(" + call.Args[1].String() + ")")
		}
	}
}

func isOne(number string) bool {
	return strings.TrimRight(strings.TrimRight(strings.TrimRight(number, "fFhH"), "0"), ".") == "1" && !strings.HasPrefix(number, "10")
}

func parametersNamed(names ...string) (parameters []edit.Variable) {
	for _, name := range names {
		parameters = append(parameters, edit.Variable{Name: &edit.Token{Text: name}})
	}
	return parameters
}

// useScreenPositions replaces ComputeScreenPos, which URP has deprecated, where the vertex that it is given is plain to see.
func (p *port) useScreenPositions() {
	if p.mention("ComputeScreenPos") == nil {
		return
	}
	for _, item := range p.items() {
		if item.Kind != edit.Function || item.Body.Before == nil {
			continue
		}
		var clipPosition, vertex string
		for t := range item.Body.Tokens() {
			call, isCall := t.Call()
			switch {
			case isCall && t.Text == "TransformObjectToHClip" && t.Prev.Kind == '=' && call.Last.Next.Kind == ';' && t.Prev.Prev.Prev.Kind == '.' && len(call.Args) == 1:
				clipPosition, vertex = edit.Span{First: t.Prev.Prev.Prev.Prev, Last: t.Prev.Prev}.Compact(), call.Args[0].String()
			case isCall && t.Text == "ComputeScreenPos" && len(call.Args) == 1 && call.Args[0].Compact() == clipPosition:
				call.Replace("GetVertexPositionInputs(" + vertex + ").positionNDC")
			case t.Directive != nil || t.Kind == '}' || t.IsName() && isWritten(t) && (strings.Contains(vertex, t.Text) || strings.HasPrefix(statement(t).Compact(), clipPosition)):
				clipPosition = ""
			}
		}
	}
}
