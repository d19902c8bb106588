package shaderport

import (
	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/glsl"
	"github.com/shaderport/shaderport/backends/kage"
	"github.com/shaderport/shaderport/backends/wgsl"
)

// Target is a language or an engine to port to.
type Target string

const (
	GLSL   Target = "glsl"
	GLSLES Target = "glsl-es"
	WGSL   Target = "wgsl"
	Kage   Target = "kage"

	URP     Target = "urp"
	Builtin Target = "builtin"
	Web     Target = "web"
)

// Targets lists the languages: the targets that Translate takes, and that a GPU draws.
var Targets = []Target{GLSL, GLSLES, WGSL, Kage}

var backendOf = map[Target]backends.Backend{GLSL: glsl.Desktop, GLSLES: glsl.ES, WGSL: wgsl.Translate, Kage: kage.Translate}

func (t Target) isUnity() bool { return t == URP || t == Builtin }

func (t Target) validate() error {
	if backendOf[t] == nil && !t.isUnity() && t != Web {
		return usageErrorf("%q is not a target; the targets are glsl, glsl-es, wgsl, kage, urp, builtin and web", t)
	}
	return nil
}

// languages returns those in which a target's shaders are written.
func (t Target) languages() []Target {
	if t == Web {
		return []Target{GLSLES, WGSL}
	}
	return []Target{t}
}
