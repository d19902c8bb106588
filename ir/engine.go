package ir

import (
	"slices"
	"strings"
)

// The engine's uniforms that shaderport itself relies on.
const (
	ObjectToWorld  = "unity_ObjectToWorld"
	WorldToObject  = "unity_WorldToObject"
	ViewProjection = "unity_MatrixVP"
	Projection     = "glstate_matrix_projection"
	ScreenParams   = "_ScreenParams"

	// LayersSuffix follows a texture's name, for a target that cannot ask how many layers it has.
	LayersSuffix = "_LayerCount"
)

// IsProjection reports whether v is one of the matrices that put a vertex on the screen.
func IsProjection(v *Var) bool {
	return v.Class == Uniform && (v.Name == ViewProjection || v.Name == Projection)
}

// EngineValue says what Unity feeds a uniform with, or returns "" for one that a material or a script sets.
// In the formulas, t is the time in seconds, w and h the target's size, and n and f the camera's near and far planes.
func EngineValue(name string) string {
	switch name {
	case "_Time":
		return "(t/20, t, 2t, 3t)"
	case "_SinTime":
		return "sin(t/8, t/4, t/2, t)"
	case "_CosTime":
		return "cos(t/8, t/4, t/2, t)"
	case "_TimeParameters":
		return "(t, sin t, cos t, 0)"
	case "unity_DeltaTime":
		return "(dt, 1/dt, dt, 1/dt)"
	case ScreenParams, "_ScaledScreenParams":
		return "(w, h, 1 + 1/w, 1 + 1/h)"
	case "_ScreenSize":
		return "(w, h, 1/w, 1/h)"
	case "_BlitTextureSize":
		return "(w, h)"
	case "_ProjectionParams":
		return "(1, n, f, 1/f)"
	case "_ZBufferParams":
		return "(1 - f/n, f/n, (1 - f/n)/f, 1/n)"
	case "unity_OrthoParams":
		return "an orthographic camera's half width and half height, 0, and 1 if the camera is one"
	case "_WorldSpaceCameraPos":
		return "the camera's position"
	case ObjectToWorld, WorldToObject:
		return "the model matrix, or its inverse"
	case "unity_MatrixV", "unity_MatrixInvV":
		return "the view matrix, looking down -z, or its inverse"
	case Projection:
		return "the draw's OpenGL projection matrix"
	case ViewProjection:
		return "the draw's projection times its view matrix"
	case "unity_MatrixInvVP":
		return "the inverse of the camera's projection times its view matrix, in a post effect too"
	case "unity_CameraProjection", "unity_CameraInvProjection", "unity_MatrixInvP":
		return "the camera's OpenGL projection matrix, or its inverse"
	case "unity_CameraToWorld", "unity_WorldToCamera":
		return "the camera's transform, looking down +z, or its inverse"
	}
	if texture, ok := strings.CutSuffix(name, "_TexelSize"); ok {
		return "(1/width, 1/height, width, height) of " + texture
	}
	if texture, ok := strings.CutSuffix(name, LayersSuffix); ok {
		return "the number of layers in " + texture
	}
	return ""
}

// NeutralValue returns what Unity gives a uniform when nothing in the scene changes it, or nil if that is zero.
func NeutralValue(name string) []float64 {
	switch name {
	case "_RendererColor", "_Flip", "unity_SpriteColor", "unity_SpriteProps", "_RTHandleScale", "_RenderViewportScaleFactor",
		"_LightColor0", "_MainLightColor":
		return []float64{1, 1, 1, 1}
	case "unity_WorldTransformParams":
		return []float64{0, 0, 0, 1}
	case "_BlitScaleBias", "_BlitScaleBiasRt", "_ScaleBias":
		return []float64{1, 1, 0, 0}
	case "_ScaleBiasRt":
		return []float64{1, 0, 1, 1}
	case "_GlobalMipBias":
		return []float64{0, 1}
	case "unity_FogColor":
		return []float64{0.5, 0.5, 0.5, 1}
	case "unity_FogParams": // a density of 0.01, or from 0 to 300
		return []float64{0.012011224, 0.01442695, -1.0 / 300, 1}
	case "_ClipRect":
		return []float64{-32767, -32767, 32767, 32767}
	case "_WorldSpaceLightPos0", "_MainLightPosition":
		return []float64{0.36, 0.48, -0.8, 0}
	case "glstate_lightmodel_ambient", "unity_AmbientSky", "unity_AmbientEquator", "unity_AmbientGround":
		return []float64{0.1, 0.11, 0.13, 1}
	}
	if strings.HasSuffix(name, "_ST") || strings.HasSuffix(name, "_HDR") {
		return []float64{1, 1, 0, 0}
	}
	return nil
}

// Default returns a setting's numbers when nobody sets it, or nil if they are zero.
func (s *Shader) Default(source Source) []float64 {
	if p := s.Property(source.Name); p != nil && p.Default != nil {
		return s.AsFed(source.Name, p.Default)
	}
	if source.Default != nil {
		return source.Default
	}
	return NeutralValue(source.Name)
}

// AsFed returns a material's value as the shader gets it: in linear space, colours are decoded on the way.
func (s *Shader) AsFed(name string, numbers []float64) []float64 {
	p := s.Property(name)
	if !s.Linear || p == nil || !slices.Contains(p.Attributes, "Gamma") && (p.Type != "color" || slices.Contains(p.Attributes, "HDR")) {
		return numbers
	}
	numbers = slices.Clone(numbers)
	for i := range min(len(numbers), 3) {
		numbers[i] = ToLinear(numbers[i])
	}
	return numbers
}

// Numbers picks a uniform's own numbers from those of its setting. Any that are missing are zero.
func (v *Var) Numbers(setting []float64) []float64 {
	numbers := make([]float64, v.Type.Size())
	copy(numbers, setting[min(v.Source.Offset, len(setting)):])
	return numbers
}

// IsClock reports whether the engine fills a uniform from the time.
func IsClock(name string) bool {
	return name == "_Time" || name == "_SinTime" || name == "_CosTime" || name == "_TimeParameters"
}
