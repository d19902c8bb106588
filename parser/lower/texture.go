package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// addTextureFunctions adds tex2D and all its relatives, and the two primitives that support code builds sampling on.
func addTextureFunctions(all map[string]builtin) {
	for _, shape := range []string{"1D", "2D", "3D", "CUBE"} {
		for form, counts := range map[string]uint8{"": 1<<2 | 1<<4, "proj": 1 << 2, "lod": 1 << 2, "bias": 1 << 2, "grad": 1 << 4} {
			all["tex"+shape+form] = builtin{counts: counts, textures: true, lower: func(l *lowerer, a arguments) *ir.Expr { return l.tex(shape, form, a) }}
		}
	}
	all["__size"] = builtin{counts: 1 << 2, textures: true, lower: func(l *lowerer, a arguments) *ir.Expr {
		return l.size(l.pair(a.resources[0], nil), a.values[1])
	}}
	all["__texel"] = builtin{counts: 1 << 3, textures: true, lower: func(l *lowerer, a arguments) *ir.Expr {
		s := l.pair(a.resources[0], nil)
		return ir.OnTexture(ir.Texel, ir.Float4, s, l.convert(a.values[1], s.Texture.Dim.Coords()), l.convert(a.values[2], ir.FloatType))
	}}
}

func (l *lowerer) size(s *ir.Sampler, level *ir.Expr) *ir.Expr {
	t := s.Texture.Dim.Coords()
	return ir.OnTexture(ir.TextureSize, t, s, l.convert(level, ir.FloatType))
}

func (l *lowerer) tex(shape, form string, a arguments) *ir.Expr {
	r, dim := a.resources[0], textureTypes["sampler"+shape]
	if r.sampler == nil || r.texture.Dim != dim {
		panic(l.errorf(diag.BadCall, a.Pos, "%s needs a sampler%s", a.Text, shape).WithHint("a Texture object is sampled with its Sample method"))
	}
	coords := func(e *ir.Expr) *ir.Expr {
		if shape == "1D" {
			return ir.Spread(l.convert(e, ir.FloatType), 2)
		}
		return l.convert(e, dim.Coords())
	}
	switch {
	case len(a.values) == 4:
		return l.sample(ir.SampleGrad, r.sampler, a.Pos, coords(a.values[1]), coords(a.values[2]), coords(a.values[3]))
	case form == "":
		return l.sample(ir.Sample, r.sampler, a.Pos, coords(a.values[1]))
	}
	uv, w := l.splitLast(l.convert(a.values[1], ir.Float4))
	switch form {
	case "proj":
		return l.sample(ir.Sample, r.sampler, a.Pos, l.binary("/", a.Pos, coords(uv), w))
	case "lod":
		return l.sample(ir.SampleLevel, r.sampler, a.Pos, coords(uv), w)
	}
	return l.sample(ir.SampleBias, r.sampler, a.Pos, coords(uv), w)
}

// splitLast returns a value that starts as v does, and v's last component. It sees through float4(uv, 0, lod).
func (l *lowerer) splitLast(v *ir.Expr) (front, last *ir.Expr) {
	n := v.Type.Cols
	if v.Op != ir.Construct {
		v = l.out.Share("coords", v)
		return v, ir.Pick(v, n-1)
	}
	final := v.Args[len(v.Args)-1]
	return v, ir.Pick(final, final.Type.Cols-1)
}

func (l *lowerer) sample(op ir.Op, s *ir.Sampler, pos diag.Pos, args ...*ir.Expr) *ir.Expr {
	// A texture has mipmaps if the shader shows that it expects them.
	if op == ir.SampleLevel {
		bits, constant := l.fold(args[1])
		s.Texture.Mipmaps = s.Texture.Mipmaps || !constant || ir.Float.Decode(bits[0]) > 0
	} else if op != ir.Sample {
		// URP's own headers add this bias to every sample.
		bias := args[1].Root()
		s.Texture.Mipmaps = s.Texture.Mipmaps || bias == nil || bias.Name != "_GlobalMipBias"
	}
	e := ir.OnTexture(op, ir.Float4, s, args...)
	e.Pos = pos
	return e
}

func (l *lowerer) method(e *hlsl.Expr) *ir.Expr {
	r := l.resourceOf(e.Args[0])
	if r == nil {
		l.value(e.Args[0])
		panic(l.errorf(diag.UnsupportedLanguage, e.Pos, "method %s is not supported: only textures have methods here", diag.Quote(e.Text)).
			WithHint("make it a function that takes the struct as an inout parameter"))
	}
	if e.Text == "GetDimensions" {
		return l.dimensions(r, e)
	}
	a := l.arguments(e, nil)
	form, known := sampleForms[e.Text]
	switch {
	case e.Text == "Load" && len(a.values) >= 2 && len(a.values) <= 3 && !slices.Contains(a.values[1:], nil):
		n := r.texture.Dim.Coords().Cols
		p, level := l.splitLast(l.convert(a.values[1], ir.Vec(ir.Int, n+1)))
		if p = ir.Slice(p, 0, n); len(a.values) == 3 {
			p = l.binary("+", e.Pos, p, l.offset(r.texture.Dim, a.values[2]))
		}
		return l.load(r, p, level, e.Pos)
	case !known && e.Text != "Load":
		panic(l.errorf(diag.UnsupportedResource, e.Pos, "texture method %s is not supported", diag.Quote(e.Text)).
			WithHint("use Sample, SampleLevel, SampleBias, SampleGrad, Gather, Load or GetDimensions"))
	case !known || len(a.values) < 3+form.extras || len(a.values) > 4+form.extras || a.resources[1] == nil ||
		!a.resources[1].suits("SamplerState") || slices.Contains(a.values[2:], nil):
		panic(l.errorf(diag.BadCall, e.Pos, "%s cannot be called with %s", diag.Quote(e.Text), arguments{values: a.values[1:]}))
	}
	s, dim := l.pair(r, a.resources[1]), r.texture.Dim
	args := []*ir.Expr{l.convert(a.values[2], dim.Coords())}
	for _, extra := range a.values[3 : 3+form.extras] {
		if form.op == ir.SampleGrad {
			args = append(args, l.convert(extra, dim.Gradient()))
		} else {
			args = append(args, l.convert(extra, ir.FloatType))
		}
	}
	if rest := a.values[3+form.extras:]; len(rest) > 0 {
		texels := ir.Cast(l.offset(dim, rest[0]), ir.Float)
		args[0] = ir.Binary(ir.Add, args[0], ir.Binary(ir.Div, texels, l.size(s, ir.Zero(ir.FloatType))))
	}
	if form.channel != "" {
		return l.gather(s, form.channel, args[0], e.Pos)
	}
	return l.cast(l.sample(form.op, s, e.Pos, args...), r.texel)
}

var sampleForms = map[string]struct {
	op      ir.Op
	extras  int    // arguments after the coordinates
	channel string // of a gather
}{
	"Sample": {op: ir.Sample}, "SampleLevel": {op: ir.SampleLevel, extras: 1}, "SampleBias": {op: ir.SampleBias, extras: 1},
	"SampleGrad": {op: ir.SampleGrad, extras: 2}, "Gather": {channel: "r"}, "GatherRed": {channel: "r"},
	"GatherGreen": {channel: "g"}, "GatherBlue": {channel: "b"}, "GatherAlpha": {channel: "a"},
}

// offset converts an offset in texels, which never moves between layers.
func (l *lowerer) offset(dim ir.Dimension, e *ir.Expr) *ir.Expr {
	if e = l.convert(e, dim.Gradient().With(ir.Int)); dim == ir.TextureArray {
		return padded(e, 3)
	}
	return e
}

// subscript lowers texture[position].
func (l *lowerer) subscript(r *resource, e *hlsl.Expr) *ir.Expr {
	return l.load(r, l.convert(l.value(e.Args[1]), r.texture.Dim.Coords().With(ir.Int)), ir.Zero(ir.IntType), e.Pos)
}

func (l *lowerer) load(r *resource, p, level *ir.Expr, pos diag.Pos) *ir.Expr {
	t := r.texture
	if t.Dim == ir.TextureCube {
		panic(l.errorf(diag.BadCall, pos, "a cube texture can only be sampled"))
	}
	if bits, constant := l.fold(level); !constant || bits[0] != 0 {
		t.Mipmaps = true
	}
	source := fmt.Sprintf(`float4 load%s(%s p, int level) {
		// Outside the texture, HLSL gives zero.
		if (any(p < 0) || any(p >= __size(tex, level))) return 0;
		return __texel(tex, p, level);
	}`, t.Name, p.Type)
	return l.cast(l.callSupport(l.textureFunction(source, l.pair(r, nil)), pos, p, level), r.texel)
}

func (l *lowerer) gather(s *ir.Sampler, channel string, uv *ir.Expr, pos diag.Pos) *ir.Expr {
	if s.Texture.Dim != ir.Texture2D {
		panic(l.errorf(diag.UnsupportedResource, pos, "Gather is supported on 2D textures only"))
	}
	source := strings.NewReplacer("NAME", s.Label(), ".C", "."+channel).Replace(`float4 gatherNAME(float2 uv) {
		float2 size = __size(tex, 0), lo = (floor(uv * size - 0.5) + 0.5) / size, hi = lo + 1 / size;
		return float4(tex2Dlod(tex, float4(lo.x, hi.y, 0, 0)).C, tex2Dlod(tex, float4(hi, 0, 0)).C,
			tex2Dlod(tex, float4(hi.x, lo.y, 0, 0)).C, tex2Dlod(tex, float4(lo, 0, 0)).C);
	}`)
	return l.callSupport(l.textureFunction(source, s), pos, uv)
}

// textureFunction compiles support code for one sampler, once.
func (p *program) textureFunction(source string, s *ir.Sampler) *ir.Func {
	if p.helpers[source] == nil {
		p.helpers[source] = Support(source, s)
	}
	return p.helpers[source]
}

func (l *lowerer) dimensions(r *resource, e *hlsl.Expr) *ir.Expr {
	s, n := l.pair(r, nil), 3
	if r.texture.Dim == ir.Texture2D || r.texture.Dim == ir.TextureCube {
		n = 2
	}
	outs, level := e.Args[1:], ir.Zero(ir.FloatType)
	if len(outs) == n+2 {
		level, outs = l.value(outs[0]), outs[1:]
		r.texture.Mipmaps = true
	} else if len(outs) != n {
		panic(l.errorf(diag.BadCall, e.Pos, "GetDimensions takes %d or %d arguments here", n, n+2))
	}
	size := l.out.Hold("size", l.size(s, level))
	for i := range n {
		l.store(l.place(outs[i]), ir.Pick(size, i), e.Pos)
	}
	if len(outs) > n {
		const source = "float levels() { return floor(log2(max(__size(tex, 0).x, __size(tex, 0).y) + 0.5)) + 1; }"
		l.store(l.place(outs[n]), l.callSupport(Support(source, s), e.Pos), e.Pos)
	}
	return nothing
}
