package parser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/unity"
)

// Sampling is a texture's import settings. Its zero fields keep the defaults.
type Sampling struct {
	ir.SamplerState
	Mipmaps bool
	Data    bool // it holds no colours, so linear space does not decode it
}

// ParseSampling reads words such as "point,clamp" or "trilinear,repeat,mirror". A second wrap mode is for v.
func ParseSampling(text string) (s Sampling, err error) {
	axis := 0
	for word := range strings.SplitSeq(strings.ToLower(text), ",") {
		switch word = strings.TrimSpace(word); {
		case slices.Contains([]ir.Filter{ir.Point, ir.Bilinear, ir.Trilinear}, ir.Filter(word)):
			s.Filter = ir.Filter(word)
		case slices.Contains([]ir.Wrap{ir.Repeat, ir.ClampEdge, ir.Mirror, ir.MirrorOnce}, ir.Wrap(word)) && axis < len(s.Wrap):
			for i := axis; i < len(s.Wrap); i++ {
				s.Wrap[i] = ir.Wrap(word)
			}
			axis++
		case word == "mipmaps":
			s.Mipmaps = true
		case word == "data":
			s.Data = true
		default:
			return s, fmt.Errorf("%q is not one of point, bilinear, trilinear, repeat, clamp, mirror, mirror-once, mipmaps and data", word)
		}
	}
	return s, nil
}

// String returns the words that ParseSampling reads.
func (s Sampling) String() string {
	words := []string{string(s.Filter)}
	for axis, wrap := range s.Wrap {
		if axis == 0 || slices.ContainsFunc(s.Wrap[axis:], func(w ir.Wrap) bool { return w != s.Wrap[axis-1] }) {
			words = append(words, string(wrap))
		}
	}
	if s.Mipmaps {
		words = append(words, "mipmaps")
	}
	if s.Data {
		words = append(words, "data")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ",")
}

// describeTextures works out who supplies each texture, and how it is sampled.
func (l *loader) describeTextures(pass *ir.Pass, grabs []string) {
	role := func(name string) ir.Role {
		if slices.Contains(grabs, name) {
			return ir.SceneColor
		}
		if name == "_SourceTex" && (!pass.Mesh.FullScreen() || l.hasOtherSource(pass.Program)) {
			return ir.MaterialTexture
		}
		return unity.TextureRole(name, pass.Mesh.FullScreen())
	}
	samplers := pass.Program.Usage().Samplers
	for _, s := range samplers {
		t := s.Texture
		if t.Dim == ir.Texture2D {
			t.Role = role(t.Name)
		}
		owner, named := strings.CutPrefix(cmp.Or(s.Name, "sampler"+t.Name), "sampler")
		inline, isInline := unity.InlineSampler(s.Name)
		switch {
		case named && slices.Contains(pass.Program.Declared, owner):
			s.SamplerState = l.importSettings(owner, role(owner))
		case isInline:
			s.SamplerState = inline
		default:
			panic(l.files.New(diag.BadDeclaration, s.Pos, "Unity cannot tell how sampler %s filters and wraps", diag.Quote(s.Name)).
				WithHint("name it after a texture, as in sampler" + t.Name + ", or after its settings, as in sampler_LinearClamp"))
		}
		if t.Role == ir.SceneDepth {
			s.Filter = ir.Point // not every API can filter depth
		}
		if t.Dim == ir.TextureCube {
			s.Wrap = [3]ir.Wrap{ir.ClampEdge, ir.ClampEdge, ir.ClampEdge}
		}
		t.SRGB = l.Linear && t.Role != ir.SceneDepth && t.Role != ir.SceneNormals && !l.Samplers[t.Name].Data
		t.Mipmaps = (t.Mipmaps || s.Filter == ir.Trilinear) && !t.Role.IsScreen() || l.Samplers[t.Name].Mipmaps && t.Role != ir.SceneDepth
	}
}

// hasOtherSource reports whether a post effect gets its picture under a usual name. _SourceTex is then a second one, as in a bloom.
func (l *loader) hasOtherSource(program *ir.Program) bool {
	return slices.Contains(program.Declared, "_MainTex") || l.shader.Property("_MainTex") != nil ||
		slices.ContainsFunc(program.Usage().Samplers, func(s *ir.Sampler) bool { return s.Texture.Name == "_BlitTexture" })
}

func (l *loader) importSettings(texture string, role ir.Role) ir.SamplerState {
	state, wrap := l.Samplers[texture].SamplerState, ir.Repeat
	if role.IsScreen() {
		wrap = ir.ClampEdge
	}
	state.Filter = cmp.Or(state.Filter, ir.Bilinear)
	for axis := range state.Wrap {
		state.Wrap[axis] = cmp.Or(state.Wrap[axis], wrap)
	}
	return state
}
