package ir

import (
	"fmt"
	"strings"
)

// SamplingDefinition returns HLSL that does a sampling operation with Texel and TextureSize alone.
// It serves the interpreter and any target that has no samplers. Without mipmaps, the function takes only
// the coordinates; with them, all of the operation's arguments.
func SamplingDefinition(op Op, s *Sampler, mipmaps bool) string {
	dim := s.Texture.Dim
	name := "sample" + s.Label()
	source := ""
	if dim == TextureCube {
		source = cubeFaces
	}
	if !mipmaps {
		return source + fmt.Sprintf("float4 %s(%s uv) {\n%s}", name, dim.Coords(), strings.ReplaceAll(filtering(s), "level", "0"))
	}
	source += fmt.Sprintf("float4 atLevel(%s uv, float level) {\n%s}\n", dim.Coords(), filtering(s))
	params, detail := levelOfDetail(op, dim)
	choice := "return atLevel(uv, ceil(lod + 0.5) - 1);"
	if s.Filter == Trilinear {
		choice = "return lerp(atLevel(uv, floor(lod)), atLevel(uv, ceil(lod)), frac(lod));"
	}
	extent := "max(size.x, size.y)"
	if dim == Texture3D {
		extent = "max(" + extent + ", size.z)"
	}
	return source + fmt.Sprintf(`float4 %s(%s uv, %s) {
		%[2]s size = __size(tex, 0);
		%[4]s
		lod = clamp(lod, 0, floor(log2(%s + 0.5)));
		%s
	}`, name, dim.Coords(), params, detail, extent, choice)
}

// levelOfDetail returns the parameters after the coordinates, and the statements that find "lod".
func levelOfDetail(op Op, dim Dimension) (params, statements string) {
	if op == SampleLevel {
		return "float lod", "lod = __inexact(lod, frac(lod) == 0 ? 0 : 1.0 / 64);"
	}
	axes := "xyz"[:dim.Gradient().Cols]
	params, bias := dim.Gradient().String()+" dx, "+dim.Gradient().String()+" dy", "0"
	if op != SampleGrad {
		params, bias = "float bias", "bias"
		statements = fmt.Sprintf("%s dx = ddx(uv.%s), dy = ddy(uv.%[2]s);\n", dim.Gradient(), axes)
	}
	footprint := fmt.Sprintf("max(length(dx * size.%s), length(dy * size.%[1]s))", axes)
	if dim == TextureCube {
		footprint = "size.x * max(length(onFaceDelta(uv, dx)), length(onFaceDelta(uv, dy)))"
	}
	// The specifications let a GPU estimate the footprint, by up to half a level, and once for a whole quad.
	return params, statements + "float lod = log2(" + footprint + ") + " + bias + ";\n" +
		"lod = __inexact(lod, 0.5 + min(fwidth(lod), 1));"
}

// filtering returns the statements that sample one level.
func filtering(s *Sampler) string {
	dim := s.Texture.Dim
	axes := dim.Gradient().Cols
	var b strings.Builder
	tap := func(coords string) string { return "__texel(tex, " + coords + ", level)" }
	wrap := func(p string) string { return wrapped(p, s.Wrap[:axes]) }
	uv := "uv"
	switch dim {
	case TextureArray:
		b.WriteString("float layer = clamp(round(uv.z), 0, __size(tex, 0).z - 1);\n")
		uv = "uv.xy"
		tap = func(coords string) string { return "__texel(tex, float3(" + coords + ", layer), level)" }
	case TextureCube:
		b.WriteString("float3 at = onFace(uv);\n")
		uv, axes = "at.xy", 2
		wrap = func(p string) string { return p }
		tap = func(coords string) string {
			if s.Filter == Point {
				coords = "clamp(" + coords + ", 0, size - 1)"
			}
			return "__texel(tex, acrossEdge(" + coords + ", at.z, size.x), level)"
		}
	}
	vec := Vec(Float, axes)
	fmt.Fprintf(&b, "%s size = __size(tex, level).%s;\n", vec, "xyz"[:axes])
	if s.Filter == Point {
		// With one bound for all axes, equal coordinates would get equal errors.
		bounds := "float3(1, 1.001, 1.002)." + "xyz"[:axes] + " / 256"
		fmt.Fprintf(&b, "%s p = floor(__inexact(%s * size, %s));\nreturn %s;\n", vec, uv, bounds, tap(wrap("p")))
		return b.String()
	}
	// A GPU rounds the weights to eight bits, so what is close enough to a texel's centre reads that texel alone.
	position := uv + " * size - 0.5"
	fmt.Fprintf(&b, "%s p = __inexact(%s, abs(frac(%[2]s) - 0.5) > 0.498 ? 0 : 1.0 / 256), cell = floor(p), f = frac(p);\n", vec, position)
	fmt.Fprintf(&b, "%s lo = %s, hi = %s;\n", vec, wrap("cell"), wrap("(cell + 1)"))
	row := func(rest string) string {
		whole := strings.NewReplacer("float2(lo.x, lo.y)", "lo", "float2(hi.x, hi.y)", "hi")
		return whole.Replace(fmt.Sprintf("lerp(%s, %s, f.x)", tap(fmt.Sprintf("%s(lo.x, %s)", vec, rest)), tap(fmt.Sprintf("%s(hi.x, %s)", vec, rest))))
	}
	below, above := row("lo.y"), row("hi.y")
	if axes == 3 {
		below = "lerp(" + row("lo.y, lo.z") + ", " + row("lo.y, hi.z") + ", f.z)"
		above = "lerp(" + row("hi.y, lo.z") + ", " + row("hi.y, hi.z") + ", f.z)"
	}
	fmt.Fprintf(&b, "float4 below = %s;\nfloat4 above = %s;\n", below, above)
	slack := "all(abs(f - 0.5) > 0.498) || below == above && below == " + tap("lo") + " ? 0 : 1.0 / 255"
	if dim == TextureCube { // only three texels meet at a corner, and GPUs make the fourth up in their own ways
		slack = "all(p < 0 || p > size - 1) ? 0.25 : " + slack
	}
	b.WriteString("return __inexact(lerp(below, above, f.y), " + slack + ");\n")
	return b.String()
}

// wrapped returns an expression that brings the whole texel coordinates p inside "size".
func wrapped(p string, modes []Wrap) string {
	// The halves keep each quotient clear of a whole number, where rounding could go either way.
	formulas := map[Wrap]string{
		ClampEdge:  "clamp(P, 0, S - 1)",
		Repeat:     "P - S * floor((P + 0.5) / S)",
		Mirror:     "abs(P + 0.5 - 2 * S * floor((P + 0.5 + S) / (2 * S))) - 0.5",
		MirrorOnce: "min(abs(P + 0.5) - 0.5, S - 1)",
	}
	parts, alike := make([]string, len(modes)), true
	for i, mode := range modes {
		axis := "." + "xyz"[i:i+1]
		parts[i] = strings.NewReplacer("P", p+axis, "S", "size"+axis).Replace(formulas[mode])
		alike = alike && mode == modes[0]
	}
	if alike {
		return strings.NewReplacer("P", p, "S", "size").Replace(formulas[modes[0]])
	}
	return Vec(Float, len(modes)).String() + "(" + strings.Join(parts, ", ") + ")"
}

const cubeFaces = `
// Turns v into the frame of the face that the direction points at, with z along the face's axis.
float3 inFaceFrame(float3 direction, float3 v) {
	float3 size = abs(direction);
	if (size.z >= size.x && size.z >= size.y)
		return direction.z < 0 ? float3(-v.x, -v.y, -v.z) : float3(v.x, -v.y, v.z);
	if (size.y >= size.x)
		return direction.y < 0 ? float3(v.x, -v.z, -v.y) : float3(v.x, v.z, v.y);
	return direction.x < 0 ? float3(v.z, -v.y, -v.x) : float3(-v.z, -v.y, v.x);
}

// Returns the uv that a direction hits, and the number of the face.
float3 onFace(float3 direction) {
	float3 size = abs(direction), p = inFaceFrame(direction, direction);
	float face = size.z >= size.x && size.z >= size.y ? 4 + (direction.z < 0) : size.y >= size.x ? 2 + (direction.y < 0) : direction.x < 0;
	return float3(p.xy / p.z * 0.5 + 0.5, face);
}

float2 onFaceDelta(float3 direction, float3 delta) {
	float3 p = inFaceFrame(direction, direction), d = inFaceFrame(direction, delta);
	return (d.xy - p.xy * d.z / p.z) / p.z * 0.5;
}

// Finds a texel that may lie just over the edge of its face.
float3 acrossEdge(float2 texel, float face, float size) {
	float2 p = (texel + 0.5) / size * 2 - 1;
	p = clamp(p, -1.0001, 1.0001);
	float side = face == 1 || face == 3 || face == 5 ? -1 : 1;
	float3 direction = face < 2 ? float3(side, -p.y, -p.x * side) : face < 4 ? float3(p.x, side, p.y * side) : float3(p.x * side, -p.y, side);
	float3 at = onFace(direction);
	return float3(min(floor(at.xy * size), size - 1), at.z);
}
`
