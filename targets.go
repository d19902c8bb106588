package shaderport

import (
	"slices"
	"strings"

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

// AllTargets lists the languages, and then the targets that only Convert writes.
var AllTargets = append(slices.Clip(Targets), URP, Builtin, Web)

// ListTargets names two or more targets as a sentence does, with a conjunction before the last.
func ListTargets(targets []Target, conjunction string) string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = string(t)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

var backendOf = map[Target]backends.Backend{GLSL: glsl.Desktop, GLSLES: glsl.ES, WGSL: wgsl.Translate, Kage: kage.Translate}

func (t Target) isUnity() bool { return t == URP || t == Builtin }

func (t Target) isGLSL() bool { return t == GLSL || t == GLSLES }

func (t Target) validate() error {
	if !slices.Contains(AllTargets, t) {
		return usageErrorf("%q is not a target; the targets are %s", t, ListTargets(AllTargets, "and"))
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
