package pass

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// AdaptInput makes a stage read one of its inputs through adapt.
func (p *Program) AdaptInput(stage *ir.Stage, semantic string, adapt func(*ir.Expr) *ir.Expr) {
	v := stage.Input(semantic)
	stage.Main.Body.Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Load && e.Var() == v {
			return adapt(e)
		}
		return e
	})
}

// EngineUniform returns a read of one of Unity's uniforms, whether or not the shader uses it yet.
func (p *Program) EngineUniform(name string, t *ir.Type) *ir.Expr {
	if p.added[name] == nil {
		p.added[name] = p.Usage().Uniform(name)
	}
	if v := p.added[name]; v == nil || !ir.Same(v.Type, t) {
		p.added[name] = &ir.Var{Name: name, Type: t, Class: ir.Uniform, Source: ir.Source{Name: name, Type: t}}
	}
	return ir.Read(p.added[name])
}

// FlipDerivatives is for a target whose rows go down the screen.
func (p *Program) FlipDerivatives() {
	p.Using(ir.Ddy).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Ddy {
			return ir.New(ir.Neg, e.Type, e)
		}
		return e
	})
}

// withCoords applies change to the first argument of each operation that reads texels.
func (p *Program) withCoords(change func(e, coords *ir.Expr) *ir.Expr) {
	p.Using(ir.Ops(ir.Op.IsTexture)...).Map(func(e *ir.Expr) *ir.Expr {
		if !e.Op.IsTexture() || e.Op == ir.TextureSize || e.Sampler().Texture.Dim == ir.TextureCube {
			return e
		}
		return e.With(e.Type, slices.Concat([]*ir.Expr{change(e, e.Args[0])}, e.Args[1:])...)
	})
}

// FlipTextures is for a target whose textures have their top row first. A cube's faces already do.
func (p *Program) FlipTextures() {
	p.withCoords(func(e, coords *ir.Expr) *ir.Expr {
		t := plain(coords.Type)
		if e.Op == ir.Texel {
			height := ir.Pick(ir.OnTexture(ir.TextureSize, t, e.Sampler(), e.Args[1]), 1)
			name, rest := "flipRow", ""
			if t.Cols == 3 {
				name, rest = "flipRow3", ", p.z"
			}
			return p.Generic(t, "T "+name+"(T p, float height) { return T(p.x, height - 1 - p.y"+rest+"); }", coords, height)
		}
		// Depth is read at the pixels' own centres.
		if s := e.Sampler(); s.Filter == ir.Point && t.Cols == 2 && !s.Texture.Mipmaps && s.Texture.Role != ir.SceneDepth {
			const source = `// Flips v at a texel's centre, since an edge between two rows belongs to the upper one in Unity.
				float2 flipToRow(float2 uv, float height) { return float2(uv.x, 1 - (floor(uv.y * height) + 0.5) / height); }`
			return ir.CallTo(p.Helper(source, nil), coords, ir.Pick(ir.OnTexture(ir.TextureSize, t, s, ir.Zero(ir.FloatType)), 1))
		}
		source := "// Unity's v starts at the bottom of a texture, and this target's at the top.\n"
		if t.Cols == 2 {
			return ir.CallTo(p.Helper(source+"float2 flipV(float2 uv) { return float2(uv.x, 1 - uv.y); }", nil), coords)
		}
		return ir.CallTo(p.Helper(source+"float3 flipV3(float3 uv) { return float3(uv.x, 1 - uv.y, uv.z); }", nil), coords)
	})
}

// MirrorOnceByAbs lets a sampler that clamps stand for one that mirrors once.
func (p *Program) MirrorOnceByAbs() {
	if !slices.ContainsFunc(p.Usage().Samplers, func(s *ir.Sampler) bool { return slices.Contains(s.Wrap[:], ir.MirrorOnce) }) {
		return
	}
	p.withCoords(func(e, coords *ir.Expr) *ir.Expr {
		wrap := e.Sampler().Wrap[:e.Sampler().Texture.Dim.Gradient().Cols]
		if e.Op == ir.Texel || !slices.Contains(wrap, ir.MirrorOnce) {
			return coords
		}
		axes := ""
		for i, mode := range wrap {
			if mode == ir.MirrorOnce {
				axes += "xyz"[i : i+1]
			}
		}
		return p.Generic(coords.Type, "T mirrorOnce@(T uv) { uv."+axes+" = abs(uv."+axes+"); return uv; }", coords)
	})
}

// SampleScreenAtTopLevel spares the screen's textures, which have no mipmaps, the rules on derivatives.
func (p *Program) SampleScreenAtTopLevel() {
	p.Using(ir.Sample, ir.SampleBias).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Sample && e.Op != ir.SampleBias || !e.Sampler().Texture.Role.IsScreen() || e.Sampler().Texture.Mipmaps {
			return e
		}
		return ir.OnTexture(ir.SampleLevel, e.Type, e.Sampler(), e.Args[0], ir.Zero(ir.FloatType))
	})
}

// SampleByTexels filters and wraps in the shader, from the top level alone.
func (p *Program) SampleByTexels() {
	samplings := map[*ir.Sampler]*ir.Func{}
	p.Using(ir.Ops(ir.Op.IsTexture)...).Map(func(e *ir.Expr) *ir.Expr {
		if !e.Op.IsFiltered() {
			return e
		}
		s := e.Sampler()
		if samplings[s] == nil {
			f := p.Helper(ir.SamplingDefinition(ir.Sample, s, false), s)
			wraps := slices.Compact(slices.Clone(s.Wrap[:s.Texture.Dim.Gradient().Cols]))
			f.Name = "sample" + strings.TrimPrefix(s.Label(), "_")
			f.Doc = []string{fmt.Sprintf(" Filter: %s. Wrap: %s.", s.Filter, strings.Trim(fmt.Sprint(wraps), "[]"))}
			samplings[s] = f
		}
		return ir.CallTo(samplings[s], e.Args[0]).At(e.Pos)
	})
}
