package shaderport

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// requireFit refuses a manifest that the original shader's scene cannot feed, or that no runtime could bind.
func requireFit(m, original *backends.Manifest) (err error) {
	if m.Version != original.Version || m.Target != original.Target || (m.Ebitengine == nil) != (original.Ebitengine == nil) {
		return fmt.Errorf("it is not a manifest of version %d for %s", original.Version, original.Target)
	}
	if !reflect.DeepEqual(m.Keywords, original.Keywords) || m.Linear != original.Linear {
		return errors.New("it was converted with other keywords, or for another colour space")
	}
	const maxUniformBytes = 1 << 16
	err = cmp.Or(inRange("uniformBytes", m.UniformBytes, 0, maxUniformBytes), checkState(m.State))
	for _, a := range m.Attributes {
		err = cmp.Or(err, inRange(a.Name+"'s components", a.Components, 1, 4), inRange(a.Name+"'s location", a.Location, 0, 15))
	}
	for _, u := range m.Uniforms {
		err = cmp.Or(err, checkUniform(u, m))
	}
	for _, t := range m.Textures {
		err = cmp.Or(err, checkTexture(t, m, original))
	}
	if m.Ebitengine != nil {
		err = cmp.Or(err, checkBlend(m.Ebitengine.Blend))
	}
	return err
}

func inRange(field string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %d, not %d", field, least, most, value)
	}
	return nil
}

func oneOf[T ~string](field string, word T, words ...T) error {
	if !slices.Contains(words, word) {
		return fmt.Errorf("%s must be one of %q, not %q", field, words, word)
	}
	return nil
}

func checkUniform(u backends.Uniform, m *backends.Manifest) error {
	const maxNumbers = 1 << 16
	if err := cmp.Or(
		oneOf(u.Name+"'s scalar", u.Scalar, "float", "int", "uint", "bool"), inRange(u.Name+"'s rows", u.Rows, 1, 4), inRange(u.Name+"'s columns", u.Columns, 1, 4),
		inRange(u.Name+"'s length", u.Length, 0, maxNumbers), inRange(u.Name+"'s first", u.First, 0, maxNumbers),
	); err != nil || m.Target != string(WGSL) {
		return err
	}
	if l := u.Layout; l == nil || min(l.Offset, l.RowStride, l.ElementStride) < 0 || max(l.Offset, l.RowStride, l.ElementStride) > 1<<20 ||
		l.Offset+max(u.Length-1, 0)*l.ElementStride+(u.Rows-1)*l.RowStride+4*u.Columns > m.UniformBytes {
		return fmt.Errorf("%s needs a layout that lies within uniformBytes", u.Name)
	}
	return nil
}

func checkTexture(t backends.Texture, m, original *backends.Manifest) error {
	i := slices.IndexFunc(original.Textures, func(o backends.Texture) bool { return o.Setting == t.Setting })
	if i < 0 {
		return fmt.Errorf("the shader reads no texture %q", t.Setting)
	}
	lastBinding := 999
	if m.Ebitengine != nil {
		if lastBinding = 3; !slices.ContainsFunc(m.Textures, func(t backends.Texture) bool { return t.Binding == 0 }) {
			return errors.New("no texture has binding 0, by which Ebitengine addresses the others")
		}
	}
	err := cmp.Or(oneOf(t.Name+"'s dimension", t.Dimension, original.Textures[i].Dimension), inRange(t.Name+"'s binding", t.Binding, 0, lastBinding),
		oneOf(t.Name+"'s filter", t.Filter, ir.Point, ir.Bilinear, ir.Trilinear))
	for _, wrap := range t.Wrap {
		err = cmp.Or(err, oneOf(t.Name+"'s wrap", wrap, ir.Repeat, ir.ClampEdge, ir.Mirror, ir.MirrorOnce))
	}
	return err
}

func checkState(s ir.State) error {
	err := cmp.Or(oneOf("cull", s.Cull, ir.CullNone, ir.CullFront, ir.CullBack), oneOf("depthTest", s.DepthTest, ir.Compares...), checkBlend(s.Blend))
	if s.Stencil != nil {
		for _, face := range []ir.StencilFace{s.Stencil.Front, s.Stencil.Back} {
			err = cmp.Or(err, oneOf("compare", face.Compare, ir.Compares...),
				oneOf("pass", face.Pass, ir.StencilOps...), oneOf("fail", face.Fail, ir.StencilOps...), oneOf("depthFail", face.DepthFail, ir.StencilOps...))
		}
	}
	return err
}

func checkBlend(b ir.Blend) (err error) {
	for _, e := range []ir.Equation{b.Color, b.Alpha} {
		err = cmp.Or(err, oneOf("src", e.Src, ir.Factors...), oneOf("dst", e.Dst, ir.Factors...), oneOf("op", e.Op, ir.BlendOps...))
	}
	return err
}
