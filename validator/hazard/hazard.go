// Package hazard warns of what only running a shader shows: results that GPUs differ on, and precision that runs out.
package hazard

import (
	"cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// Describe returns the warning for a hazard that the named case met.
func Describe(d scene.Draw, name string, h reference.Hazard) *diag.Diagnostic {
	warn := func(code diag.Code, message, hint string) *diag.Diagnostic {
		return d.Shader.Files.New(code, cmp.Or(h.Pos, d.Pass.Pos), "in the %s case, %s", name, message).WithHint(hint)
	}
	cause, hint := origin(h)
	switch {
	case h.Output && h.Kind == interp.MakesInfinity:
		return warn(diag.NotFinite, cause+" gives infinity, which reaches the output", hint)
	case h.Output:
		return warn(diag.NotFinite, cause+" gives NaN, which reaches the output", hint)
	case h.Kind == interp.UsesUnset:
		return warn(diag.Undefined, "this reads a variable that was never set", "it is zero in every translation, but anything in Unity; give it a value")
	case h.Kind == interp.Diverges:
		return warn(diag.Undefined, "this takes a derivative where neighbouring pixels run other code", "compute it before the branch or the loop, or sample with an explicit level")
	case h.Kind == interp.OutOfRange && h.Op == ir.Sample:
		return warn(diag.Undefined, "these coordinates are millions of texels outside the texture", "wrap or clamp them first")
	case h.Kind == interp.OutOfRange:
		return warn(diag.Undefined, "this index is out of range", "clamp it")
	}
	return warn(diag.Undefined, cause+" gives NaN, and GPUs differ on what follows", hint)
}

func origin(h reference.Hazard) (cause, hint string) {
	if h.Op == ir.Pow && h.Kind == interp.MakesInfinity {
		return "pow", "clamp its base or its exponent"
	}
	switch h.Op {
	case ir.Div, ir.Fmod, ir.Rcp:
		return "a division by zero", "keep the divisor away from zero; if a script sets it, give its value with --set"
	case ir.Pow:
		return "pow of a base that is not above zero", "take max(x, 1e-6) of the base"
	case ir.Sqrt, ir.Rsqrt, ir.Log, ir.Log2, ir.Log10:
		return h.Op.String() + " of a number that is not above zero", "take max(x, 1e-6) first"
	case ir.Asin, ir.Acos:
		return h.Op.String() + " of a number outside -1 to 1", "clamp it first"
	case ir.Normalize:
		return "normalize of a zero vector", "test its length first"
	case ir.SmoothStep:
		return "smoothstep between equal edges", "keep the edges apart"
	case ir.Exp, ir.Exp2:
		return h.Op.String() + " of a large number", "clamp it first"
	}
	return "this code", "`shaderport trace` shows where it starts"
}
