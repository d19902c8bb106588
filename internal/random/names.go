package random

import (
	"fmt"
	"slices"
	"strings"
)

// awkwardNames are names in HLSL, and mean something else in a target or in the code that shaderport adds.
var awkwardNames = strings.Fields(`
	input output type func range var let fn mix fract mod vec2 vec3 vec4 ivec2 bvec3 mat2 mat3 f32 i32 u32 vec2f array ptr
	len cap go map chan defer import select_ loop continuing override alias enable flat smooth active filter common
	a__b __x _ x_ gl_x gl_Position webgl_x self ref mut move target nil iota unbounded lap again selector skipRound discarded
	result value before index chosen m terms values pick uniforms Uniforms fragColor color uv dstPos srcPos onScreen
	imageDstSize quadUV screenPosition main Fragment vs_main fs_main VertexInput FragmentInput equal lessThan not
	inversesqrt roundEven bitcast dFdx dpdx x x2 x_1 xIn X _X a a_x a_y b b_x T B float32 int32 init`)

// intrinsicNames can name a variable, and the intrinsic can still be called.
var intrinsicNames = strings.Fields("step dot min max clamp floor sign length distance saturate fmod all any abs trunc")

type variable struct {
	name string
	typ
	bound
	readOnly, global bool
}

type scope struct {
	variables []*variable
	unborn    string // is being declared, so it means neither the new variable nor an outer one
}

func (g *generator) scope() *scope { return g.scopes[len(g.scopes)-1] }

func (s *scope) find(name string) *variable {
	if i := slices.IndexFunc(s.variables, func(v *variable) bool { return v.name == name }); i >= 0 {
		return s.variables[i]
	}
	return nil
}

func (g *generator) within(work func()) {
	g.scopes = append(g.scopes, &scope{})
	work()
	g.scopes = g.scopes[:len(g.scopes)-1]
}

// visible lists the variables that nothing shadows.
func (g *generator) visible() (variables []*variable) {
	hidden := map[string]bool{}
	for _, s := range slices.Backward(g.scopes) {
		for _, v := range slices.Backward(s.variables) {
			if !hidden[v.name] {
				variables, hidden[v.name] = append(variables, v), true
			}
		}
		hidden[s.unborn] = true
	}
	return variables
}

func (g *generator) plainName(prefix string) string {
	g.names++
	return fmt.Sprintf("%s%d%c", prefix, g.names, 'a'+g.slot())
}

// globalName takes only the awkward names that belong to the program's slot.
func (g *generator) globalName() string {
	name := awkwardNames[g.IntN(len(awkwardNames)/Batch)*Batch+g.slot()]
	if g.taken[name] || g.oneIn(2) {
		name = g.plainName("g")
	}
	g.taken[name] = true
	return name
}

// newVariable names a local. One that shadows a global has its type, since a macro may mention either.
func (g *generator) newVariable(t typ) *variable {
	name := pick(g, pick(g, awkwardNames...), pick(g, awkwardNames...), pick(g, intrinsicNames...), g.plainName("v"))
	if outer := g.visible(); len(outer) > 0 && g.oneIn(3) {
		name = pick(g, outer...).name
	}
	if global := g.scopes[0].find(name); g.scope().find(name) != nil || g.taken[name] && (global == nil || global.typ != t) {
		name = g.plainName("v")
	}
	return &variable{name: name, typ: t, bound: stored(t)}
}

// declare brings a variable into scope, and spells its type and name.
func (g *generator) declare(v *variable) *node {
	g.scope().variables, g.scope().unborn = append(g.scope().variables, v), ""
	t, sizes := v.typ, ""
	for t.aggregate != nil && t.length > 0 && !g.oneIn(4) {
		t, sizes = t.elem, fmt.Sprintf("%s[%d]", sizes, t.length)
	}
	if name := t.String(); t.kind == float && g.oneIn(5) {
		return spell("$ $$", strings.Replace(name, "float", "half", 1), v.name, sizes)
	}
	return spell("$ $$", t, v.name, sizes)
}
