package shaderport

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/backends/unity"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

// UnityOptions shape a variant for URP or Built-in, and its scripts.
type UnityOptions struct {
	As      parser.Geometry // "" keeps the form that each shader has
	Anchors []string        // the properties that follow a Transform
	Phases  []string        // the uniforms that are fed with time that wraps around
	Order   []string        // the passes of a full-screen effect, by number or name; nil for the scene's chain
}

func (o UnityOptions) validate(targets []Target) error {
	switch {
	case o.As != "" && o.As != parser.FullScreen && o.As != parser.OnQuad:
		return usageErrorf("%q is not a form; the forms are fullscreen and quad", o.As)
	case (o.As != "" || len(o.Anchors)+len(o.Phases)+len(o.Order) > 0) && !slices.ContainsFunc(targets, Target.isUnity):
		return UsageError("a form, an anchor, a phase and an order of passes are for the targets urp and builtin")
	}
	return nil
}

// asOneEffect returns options under which every pass is full screen if any is, since one script draws them all.
func asOneEffect(s *Shader, o Options) (_ Options, changed bool) {
	onQuad := func(pass *ir.Pass) bool { return pass.Mesh == ir.Quad }
	blits := slices.ContainsFunc(s.IR.Passes, func(pass *ir.Pass) bool { return !onQuad(pass) && pass.Mesh != ir.VertexIDs })
	if changed = blits && slices.ContainsFunc(s.IR.Passes, onQuad); changed {
		o.Geometry = parser.FullScreen
	}
	return o, changed
}

// unityVariant converts a shader that has been loaded as one effect.
func (in input) unityVariant(s *Shader, target Target, form parser.Geometry) (*unity.Variant, diag.List) {
	root := s.options.Tree().Abs(cmp.Or(in.folder, filepath.Dir(in.path)))
	return unity.Convert(unity.Request{Path: s.Path, Load: s.options.Options, Original: s.IR, Root: root, To: unity.Pipeline(target), As: form})
}
