package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
)

const withoutLighting = "compute the light in the shader from uniforms such as _WorldSpaceLightPos0, or convert an unlit pass with --pass"

// lightingNames start the names of Unity's lighting and shadow functions, types and macros.
var lightingNames = strings.Fields(`
	SHADOW_ TRANSFER_SHADOW V2F_SHADOW UNITY_SHADOW_ UNITY_TRANSFER_SHADOW UNITY_LIGHT_ATTENUATION UNITY_LIGHTING_COORDS UNITY_TRANSFER_LIGHTING
	LIGHTING_COORDS LIGHT_ATTENUATION TRANSFER_VERTEX_TO_FRAGMENT UNITY_BRDF_ UNITY_SAMPLE_SHADOW UNITY_DECLARE_SHADOWMAP UNITY_ATTEN_CHANNEL
	ShadeSH ShadeVertexLights Shade4PointLights DecodeLightmap SurfaceOutput LightingStandard LightingLambert LightingBlinnPhong
	UnityGI UnityLight UnityIndirect Unity_GlossyEnvironment UnityClipSpaceShadowCasterPos UnityApplyLinearShadowBias DiffuseAndSpecularFromMetallic
	EnergyConservation unity_WorldToLight unity_WorldToShadow unity_SpecCube unity_Lightmap unity_4Light unity_LightColor unity_LightPosition unity_SH _LightTexture
	_LightMatrix0 FresnelTerm DisneyDiffuse GGXTerm SmithJoint SmoothnessToRoughness SampleLightmap
	GetAdditionalLight GetShadow TransformWorldToShadowCoord MainLightRealtimeShadow MainLightShadow AdditionalLight ApplyShadowBias SampleShadowmap
	SampleSH SAMPLE_GI SAMPLE_SHADOWMASK OUTPUT_SH OUTPUT_LIGHTMAP_UV DECLARE_LIGHTMAP_OR_SH UniversalFragmentPBR UniversalFragmentBlinnPhong
	UniversalFragmentBakedLit BRDFData InitializeBRDFData LightingPhysicallyBased LightingSpecular GlobalIllumination VertexLighting MixRealtimeAndBakedGI`)

// ExplainName returns an error if an undeclared name belongs to a part of Unity that is out of scope.
func ExplainName(files *diag.Files, name string, pos diag.Pos) *diag.Diagnostic {
	if !slices.ContainsFunc(lightingNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return nil
	}
	return files.New(diag.UnsupportedLighting, pos, "%s is part of Unity's lighting and shadows, which are not supported", diag.Quote(name)).WithHint(withoutLighting)
}

// ExplainHeader says why there is no stand-in for one of Unity's headers.
func ExplainHeader(files *diag.Files, name string, pos diag.Pos) *diag.Diagnostic {
	pkg, base, _ := strings.Cut(key(name), "/")
	switch {
	case pkg == "high-definition":
		return RefuseHDRP(files, pos)
	case pkg == "" || strings.Contains(base, "lit") || strings.Contains(base, "light") || strings.Contains(base, "shadow"):
		return files.New(diag.UnsupportedLighting, pos, "%s belongs to Unity's own lit shaders, which are not supported", diag.Quote(name)).WithHint(withoutLighting)
	}
	return files.New(diag.UnsupportedPipeline, pos, "shaderport has no header of its own for %s", diag.Quote(name)).
		WithHint("check the path, or pass Unity's real headers with -I, such as -I Library/PackageCache")
}

// IsHDRP reports whether a RenderPipeline tag names the High Definition pipeline.
func IsHDRP(tag string) bool {
	return strings.HasPrefix(tag, "HD") || strings.HasPrefix(tag, "HighDefinition")
}

// RefuseHDRP is the error for a shader of that pipeline.
func RefuseHDRP(files *diag.Files, pos diag.Pos) *diag.Diagnostic {
	return files.New(diag.UnsupportedPipeline, pos, "HDRP shaders are not supported").WithHint("write the effect for URP or Built-in")
}
