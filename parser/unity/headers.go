package unity

import (
	"embed"
	"path"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/diag"
)

//go:embed headers
var headers embed.FS

// Code of our own that stands where Unity generates some.
var (
	// Preamble is what Unity puts before every CGPROGRAM, and the old names that it upgrades on import.
	Preamble = diag.File{Name: "<unity>/preamble", Library: true, Text: `
#include "HLSLSupport.cginc"
#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define unity_Scale float4(1, 1, 1, 1)
`}

	// ColourlessPass stands for a pass with no program that writes only depth or stencil.
	ColourlessPass = diag.File{Name: "<unity>/colourless", Library: true, Text: `
#pragma vertex vert
#pragma fragment frag
float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
float4 frag() : SV_Target { return 0; }
`}

	// FullScreenVertex is the vertex stage of a bare fragment function.
	FullScreenVertex = diag.File{Name: "<unity>/fullscreen", Library: true, Text: `
struct Corner { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };
Corner fullScreen(float2 position : POSITION) {
	Corner corner = { position, 0, 1, position * 0.5 + 0.5, 1, 1, 1, 1 };
#if UNITY_UV_STARTS_AT_TOP
	corner.uv.y = 1 - corner.uv.y;
#endif
	return corner;
}
`}
)

// standIns lists, for each header of ours, those of Unity's that it stands for, by package and base name.
var standIns = map[string]string{
	"builtin/support":   "/hlslsupport",
	"builtin/variables": "/unityshadervariables /unityshaderutilities",
	"builtin/cg":        "/unitycg",
	"builtin/ui":        "/unityui",
	"builtin/sprites":   "/unitysprites",
	"builtin/custom":    "/unitycustomrendertexture",
	"builtin/lighting": `/lighting /autolight /unitylightingcommon /unitypbslighting /unitystandardutils /unitystandardbrdf
		/unityglobalillumination /unityshadowlibrary /unitystandardconfig /unityimagebasedlighting`,
	"shared/instancing": "/unityinstancing core/unityinstancing universal/dots",
	"urp/common":        "core/common core/macros core/packing core/texture core/texturexr core/commonmaterial core/dynamicscaling core/version",
	"urp/color":         "core/color",
	"urp/samplers":      "core/globalsamplers",
	"urp/random":        "core/random",
	"urp/parallax":      "core/parallaxmapping",
	"urp/filtering":     "core/filtering",
	"urp/scaling":       "core/dynamicscalingclamping",
	"urp/blit":          "core/blit",
	"urp/core": `universal/core universal/input universal/unityinput universal/shadervariablesfunctions core/spacetransforms
		core/foveatedrendering core/foveatedrenderingkeywords universal/renderinglayers universal/fog universal/lodcrossfade`,
	"urp/opaque":      "universal/declareopaquetexture",
	"urp/depth":       "universal/declaredepthtexture",
	"urp/normals":     "universal/declarenormalstexture",
	"urp/fullscreen":  "universal/fullscreen",
	"urp/postprocess": "universal/common",
	"urp/surface":     "universal/surfaceinput",
	"urp/surfacedata": "universal/surfacedata universal/unlit",
	"urp/lighting":    "universal/lighting universal/realtimelights universal/shadows universal/globalillumination universal/brdf core/entitylighting",
	"pp/stdlib":       "postprocessing/stdlib postprocessing/xrlib",
	"pp/colors":       "postprocessing/colors",
	"pp/sampling":     "postprocessing/sampling",
}

const ownPrefix = "<unity>/"

// key reduces an include's path to its package and base name, or "" if it cannot be Unity's.
func key(name string) string {
	name = strings.ToLower(name)
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if rest, ok := strings.CutPrefix(name, "packages/com.unity."); ok {
		pkg, _, _ := strings.Cut(strings.TrimPrefix(rest, "render-pipelines."), "/")
		return strings.Replace(pkg, "lightweight", "universal", 1) + "/" + base
	}
	switch {
	case name == base+".cginc":
		return "/" + base
	case strings.HasSuffix(path.Dir(name), "postprocessing/shaders"):
		return "postprocessing/" + base
	}
	return ""
}

// StandIn names our header for one of Unity's, such as "urp/core", or returns "".
func StandIn(name string) string {
	if own, ok := strings.CutPrefix(name, ownPrefix); ok {
		return own
	}
	return standInFor()[key(name)]
}

var standInFor = sync.OnceValue(func() map[string]string {
	ours := make(map[string]string, 4*len(standIns))
	for own, theirs := range standIns {
		for k := range strings.FieldsSeq(theirs) {
			ours[k] = own
		}
	}
	return ours
})

// Owns reports whether an include names one of Unity's headers.
func Owns(name string) bool {
	k := key(name)
	return k != "" && (k[0] != '/' || StandIn(name) != "" || isLitHeader(k[1:]))
}

func isLitHeader(base string) bool {
	for _, prefix := range []string{"unitystandard", "unitydeferred", "unitygbuffer", "unitymetapass", "unitybuiltin", "speedtree", "terrain", "tessellation"} {
		if strings.HasPrefix(base, prefix) {
			return true
		}
	}
	return false
}

// Header returns our stand-in for one of Unity's headers.
func Header(name string) (diag.File, bool) {
	own := StandIn(name)
	if file, read := headerCache.Load(own); read {
		return file.(diag.File), true
	}
	text, err := headers.ReadFile("headers/" + own + ".hlsl")
	file := diag.File{Name: ownPrefix + own, Text: string(text), Library: true}
	if err == nil {
		headerCache.Store(own, file)
	}
	return file, err == nil
}

var headerCache sync.Map
