// Package unity knows what Unity gives a shader: headers, macros, keywords and the names of its textures.
// The headers are our own, written to behave as Unity's do.
package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Defines lists the macros that Unity's compiler predefines.
func Defines(platform ir.Platform, stage, target, lightMode string) []string {
	if target == "" {
		target = "2.5"
	}
	model, minor, _ := strings.Cut(target, ".")
	defines := []string{
		"UNITY_VERSION=60000000", "SHADER_API_DESKTOP", "SHADER_STAGE_" + strings.ToUpper(stage),
		"SHADER_TARGET=" + model + (minor + "0")[:1],
	}
	if lightMode != "" && !strings.ContainsAny(lightMode, " =") {
		defines = append(defines, "UNITY_PASS_"+strings.ToUpper(lightMode))
	}
	if platform == ir.Direct3D {
		return append(defines, "SHADER_API_D3D11", "UNITY_UV_STARTS_AT_TOP", "UNITY_REVERSED_Z")
	}
	return append(defines, "SHADER_API_GLCORE")
}

// KeywordShortcuts are the pragmas that stand for a multi_compile.
var KeywordShortcuts = map[string][]string{
	"multi_compile_fog":       {"_", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"},
	"multi_compile_particles": {"_", "SOFTPARTICLES_ON"},
}

// PropertyKeyword returns the keyword that a property's attribute turns on for its value, or "".
func PropertyKeyword(property, attribute string, value float64) string {
	parsed := ir.ParseAttribute(attribute)
	args := parsed.Args()
	named := func(suffix string) string {
		if len(args) > 0 && args[0] != "" {
			return args[0]
		}
		return strings.ToUpper(property) + suffix
	}
	switch parsed.Name {
	case "Toggle":
		if value != 0 {
			return named("_ON")
		}
	case "ToggleOff":
		if value == 0 {
			return named("_OFF")
		}
	case "KeywordEnum":
		if i := int(value); i >= 0 && i < len(args) {
			return strings.ToUpper(property + "_" + strings.ReplaceAll(args[i], " ", "_"))
		}
	}
	return ""
}

// IsFullScreenVertex reports whether name is one of Unity's vertex functions for post effects.
// Blit.hlsl's needs no name here: it builds its triangle from vertex IDs.
func IsFullScreenVertex(name string) bool {
	return slices.Contains([]string{"vert_img", "VertDefault", "VertUVTransform", "FullscreenVert", "VertFullscreenMesh", "CustomRenderTextureVertexShader"}, name)
}

// OffscreenPurpose says what a pass with this LightMode is for, if that is not the camera's picture.
func OffscreenPurpose(lightMode string) string {
	switch strings.ToLower(lightMode) {
	case "shadowcaster", "shadowcollector":
		return "shadows"
	case "depthonly", "depthnormals", "depthnormalsonly":
		return "the depth and normals textures"
	case "meta":
		return "baking light"
	case "motionvectors", "xrmotionvectors":
		return "motion vectors"
	case "sceneselectionpass", "picking", "scenepickingpass":
		return "selection in the editor"
	}
	return ""
}

// TextureRole says who supplies the 2D texture of that name.
func TextureRole(name string, postEffect bool) ir.Role {
	switch name {
	case "_MainTex", "_BaseMap":
		if !postEffect {
			return ir.SpriteTexture
		} else if name == "_MainTex" {
			return ir.SourceTexture
		}
	case "_BlitTexture", "_SourceTex":
		return ir.SourceTexture
	case "_GrabTexture", "_CameraOpaqueTexture", "_CameraColorTexture", "_CameraSortingLayerTexture":
		return ir.SceneColor
	case "_CameraDepthTexture", "_LastCameraDepthTexture":
		return ir.SceneDepth
	case "_CameraDepthNormalsTexture", "_CameraNormalsTexture":
		return ir.SceneNormals
	}
	return ir.MaterialTexture
}

// InlineSampler reads the filter and the wrap modes out of a name such as sampler_PointClampU_RepeatV.
func InlineSampler(name string) (state ir.SamplerState, ok bool) {
	name = strings.ToLower(name)
	switch {
	case strings.Contains(name, "trilinear"):
		state.Filter = ir.Trilinear
	case strings.Contains(name, "linear"):
		state.Filter = ir.Bilinear
	case strings.Contains(name, "point"):
		state.Filter = ir.Point
	default:
		return state, false
	}
	state.Wrap = [3]ir.Wrap{ir.Repeat, ir.Repeat, ir.Repeat}
	var named [3]bool
	for _, mode := range []ir.Wrap{ir.MirrorOnce, ir.Mirror, ir.ClampEdge, ir.Repeat} {
		word := strings.ReplaceAll(string(mode), "-", "")
		for _, after := range strings.Split(name, word)[1:] {
			axes := after[:len(after)-len(strings.TrimLeft(after, "uvw"))]
			for axis, letter := range "uvw" {
				if own := strings.ContainsRune(axes, letter); own || axes == "" && !named[axis] {
					state.Wrap[axis], named[axis] = mode, own
				}
			}
			ok = true
		}
		name = strings.ReplaceAll(name, word, "-")
	}
	return state, ok
}
