package script

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// reads is what a variant takes from outside, with any keywords.
type reads struct {
	settings []*setting // in the order in which they are first met
	byName   map[string]*setting
	passes   []*pass
}

// setting is a uniform or a texture.
type setting struct {
	name     string
	typ      *ir.Type  // nil for a texture
	role     ir.Role   // of a texture
	initial  []float64 // what a bare file's declaration gives it
	authored bool
	passes   []int
}

// pass is one pass, with any keywords.
type pass struct {
	index int
	name  string
	shows bool // what lay in its target can show through: it blends, masks or discards
}

const opaqueTexture = "_CameraOpaqueTexture"

func readsOf(shaders []*ir.Shader, quad bool) reads {
	r := reads{byName: map[string]*setting{}}
	for _, shader := range shaders {
		for _, p := range shader.Passes {
			usage := p.Program.Usage()
			for _, sampler := range usage.Samplers {
				t := sampler.Texture
				found := setting{name: t.Name, role: t.Role, authored: shader.Files.Authored(t.Pos)}
				if !quad && t.Name == "_MainTex" {
					found.role = ir.SourceTexture
				}
				r.add(found, p)
			}
			// A uniform that the IR has split is whole in the constant that joins its parts.
			for _, v := range usage.Globals {
				if v.Name == v.Source.Name {
					r.add(setting{name: v.Name, typ: v.Type, initial: v.Source.Default, authored: shader.Files.Authored(v.Pos)}, p)
				}
			}
			if r.pass(p.Index) == nil {
				r.passes = append(r.passes, &pass{index: p.Index, name: p.Name})
			}
			if p.State.Blend != ir.NoBlend || p.State.ColorMask != "rgba" || p.State.Stencil != nil || usage.Discards() {
				r.pass(p.Index).shows = true
			}
		}
	}
	return r
}

func (r *reads) add(found setting, p *ir.Pass) {
	known := r.byName[found.name]
	if known == nil {
		known = &found
		r.byName[found.name], r.settings = known, append(r.settings, known)
	} else if known.typ != nil && found.typ != nil && found.typ.Size() > known.typ.Size() {
		known.typ = found.typ
	}
	known.passes = append(known.passes, p.Index)
}

func (r *reads) pass(index int) *pass {
	if i := slices.IndexFunc(r.passes, func(p *pass) bool { return p.index == index }); i >= 0 {
		return r.passes[i]
	}
	return nil
}

// isScreens reports whether the name is that of a screen texture, with the suffix.
func (r *reads) isScreens(name, suffix string) bool {
	texture, ok := strings.CutSuffix(name, suffix)
	return ok && r.byName[texture] != nil && r.byName[texture].typ == nil && r.byName[texture].role.IsScreen()
}

// fromEngine reports whether Unity feeds a setting that is no property.
func (r *reads) fromEngine(s *setting) bool {
	switch {
	case !s.authored || hasPrefix(s.name, "unity_", "glstate_"):
		return true
	case s.typ == nil:
		return s.role.IsScreen() || isMotion(s.name) || hasPrefix(s.name, "_CameraGBufferTexture", "_CameraReflectionsTexture", "_ShadowMapTexture")
	case strings.HasSuffix(s.name, "_ST"):
		return r.isScreens(s.name, "_ST")
	case strings.HasSuffix(s.name, ir.LayersSuffix):
		return false // only a translation has the engine's, and an author's is a name like any other
	}
	return ir.EngineValue(s.name) != "" || ir.NeutralValue(s.name) != nil || hasPrefix(s.name, "_TextureSampleAdd", "_UIMaskSoftness")
}

func isMotion(name string) bool {
	return name == "_CameraMotionVectorsTexture" || name == "_MotionVectorTexture"
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// cameraTextures are those that a camera makes only when it is asked.
type cameraTextures struct{ Opaque, Depth, Normals, Motion bool }

// Needs says which of them the variant reads.
func (s *script) Needs() (needs cameraTextures) {
	for _, read := range s.reads.settings {
		needs.Opaque = needs.Opaque || s.URP && read.name == opaqueTexture
		needs.Depth = needs.Depth || read.role == ir.SceneDepth
		needs.Normals = needs.Normals || read.role == ir.SceneNormals
		needs.Motion = needs.Motion || isMotion(read.name)
	}
	return needs
}

// Flags spells them as the pipeline's flags, or returns "" for none.
func (s *script) Flags() string {
	needs, enum, members := s.Needs(), "DepthTextureMode.", []string{"", "Depth", "DepthNormals", "MotionVectors"}
	if s.URP {
		enum, members = "ScriptableRenderPassInput.", []string{"Color", "Depth", "Normal", "Motion"}
	}
	var flags []string
	for i, needed := range []bool{needs.Opaque, needs.Depth, needs.Normals, needs.Motion} {
		if needed {
			flags = append(flags, enum+members[i])
		}
	}
	return strings.Join(flags, " | ")
}
