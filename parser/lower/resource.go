package lower

import (
	"cmp"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// resource is a texture, a sampler state, or a sampler2D and its like, which are both.
type resource struct {
	texture *ir.Texture
	texel   *ir.Type    // what sampling gives
	state   string      // the name of a sampler state
	sampler *ir.Sampler // set where the texture needs no separate state
	pos     diag.Pos
}

type pairing struct {
	texture *ir.Texture
	state   string
}

// textureTypes gives each type's dimension. One-dimensional textures are two-dimensional in Unity.
var textureTypes = map[string]ir.Dimension{
	"sampler": ir.Texture2D, "sampler1D": ir.Texture2D, "sampler2D": ir.Texture2D, "sampler3D": ir.Texture3D, "samplerCUBE": ir.TextureCube,
	"texture": ir.Texture2D, "Texture": ir.Texture2D, "texture2D": ir.Texture2D,
	"Texture2D": ir.Texture2D, "Texture3D": ir.Texture3D, "TextureCube": ir.TextureCube, "Texture2DArray": ir.TextureArray,
}

func isResourceType(name string) bool {
	return textureTypes[name] != "" || name == "SamplerState" || unsupportedResource(name) != ""
}

// unsupportedResource says what to do without a type of resource that is out of scope, or returns "".
func unsupportedResource(name string) string {
	switch strings.TrimPrefix(name, "RW") {
	case "Buffer", "StructuredBuffer", "ByteAddressBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer", "ConstantBuffer":
		return "pass the data in a uniform array or a texture"
	case "Texture1D", "Texture1DArray", "Texture2DMS", "Texture2DMSArray", "TextureCubeArray":
		return "use a 2D, 3D, cube or 2D array texture"
	case "SamplerComparisonState":
		return "sample the depth and compare it in the shader"
	case "Texture2D", "Texture2DArray", "Texture3D":
		if strings.HasPrefix(name, "RW") {
			return "draw to a render texture in place of writing to one"
		}
	}
	return ""
}

func (l *lowerer) newResource(spec *hlsl.Type, d *hlsl.Declarator) *resource {
	unsupported := func(what, hint string) *diag.Diagnostic {
		return l.errorf(diag.UnsupportedResource, d.Pos, "%s is %s, which is not supported", diag.Quote(d.Name), what).WithHint(hint)
	}
	if hint := unsupportedResource(spec.Name); hint != "" {
		panic(unsupported("a "+spec.Name, hint))
	}
	if len(d.Dims) > 0 {
		panic(unsupported("an array of textures", "use a Texture2DArray"))
	}
	r := &resource{texel: ir.Float4, pos: d.Pos}
	if spec.Name == "SamplerState" || spec.Name == "sampler" {
		r.state = d.Name
	}
	// FXC lets tex2D take a SamplerState, which then stands for the texture of its name.
	r.texture = &ir.Texture{Name: d.Name, Dim: cmp.Or(textureTypes[spec.Name], ir.Texture2D), Role: ir.MaterialTexture, Pos: d.Pos}
	if r.state != "" || strings.HasPrefix(spec.Name, "sampler") {
		r.sampler = l.pair(r, nil)
	}
	if spec.Elem != nil {
		if r.texel = l.typ(spec.Elem); r.texel.Width() == 0 || !r.texel.Scalar.IsFloat() {
			panic(unsupported("a texture of "+r.texel.String(), "use a texture of floats"))
		}
	}
	return r
}

// suits reports whether r can be passed for a parameter of the named type.
func (r *resource) suits(typeName string) bool {
	if typeName == "SamplerState" || typeName == "sampler" {
		return r.state != "" || r.sampler != nil
	}
	return r.texture.Dim == textureTypes[typeName]
}

// resourceOf returns the texture or sampler that e names, or nil.
func (l *lowerer) resourceOf(e *hlsl.Expr) *resource {
	if e.Kind != hlsl.Name {
		return nil
	}
	if s := l.find(e.Text); s != nil {
		return s.resource
	}
	return nil
}

// pair joins a texture to a sampler state, or to its own settings.
func (p *program) pair(texture, state *resource) *ir.Sampler {
	if texture.sampler != nil && state == nil {
		return texture.sampler
	}
	key, pos := pairing{texture: texture.texture}, texture.pos
	if state != nil {
		if key.state, pos = state.state, state.pos; key.state == "" {
			key.state = "sampler" + state.texture.Name
		}
		if key.state == "sampler"+key.texture.Name {
			key.state = ""
		}
	}
	if p.samplers[key] == nil {
		p.samplers[key] = &ir.Sampler{Texture: key.texture, Name: key.state, Pos: pos}
	}
	return p.samplers[key]
}
