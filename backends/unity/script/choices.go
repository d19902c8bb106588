package script

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// enum is a nested type of the main class.
type enum struct {
	Name    string
	Members []member
}

type member struct {
	Name  string
	Value int
}

// keyword is on when its condition holds.
type keyword struct{ Name, Condition string }

// engineEnum returns one of the types that [Enum] can name in any project, with the members that count up from 0.
func engineEnum(name string) (e enum, found bool) {
	const namespace = "UnityEngine.Rendering."
	name = strings.TrimPrefix(name, namespace)
	members, found := map[string]string{
		"BlendMode":       "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha",
		"BlendOp":         "Add Subtract ReverseSubtract Min Max",
		"ColorWriteMask":  "",
		"CompareFunction": "Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always",
		"CullMode":        "Off Front Back",
		"StencilOp":       "Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap",
	}[name]
	return enum{namespace + name, numbered(strings.Fields(members))}, found
}

// addEnum declares a type with these labels and values. Its name ends in a way that no member's of the class does.
func (s *script) addEnum(name string, members []member) kind {
	taken := names{}
	for i := range members {
		members[i].Name = taken.take(pascal(members[i].Name))
	}
	e := enum{s.members.take(pascal(name) + "Option"), members}
	s.Enums = append(s.Enums, e)
	return enumKind(e)
}

func enumKind(e enum) kind {
	return kind{Type: e.Name, method: "Float", give: "(int)%s", take: "(" + e.Name + ")%s", size: 1, literal: func(x []float64) string {
		if i := slices.IndexFunc(e.Members, func(m member) bool { return float64(m.Value) == x[0] }); i >= 0 {
			return e.Name + "." + e.Members[i].Name
		}
		return "(" + e.Name + ")(" + intLiteral(x[0]) + ")"
	}}
}

func numbered(labels []string) (members []member) {
	for i, label := range labels {
		members = append(members, member{label, i})
	}
	return members
}

// choiceKind returns a bool or an enum for a property that the inspector shows as a box to tick or as a menu.
func (s *script) choiceKind(p ir.Property) (k kind, ok bool) {
	if has(p, "Toggle") || has(p, "ToggleOff") || has(p, "ToggleUI") {
		return boolKind, true
	}
	if labels, _ := p.Attribute("KeywordEnum"); labels != nil {
		return s.addEnum(p.Name, numbered(labels)), true
	}
	args, _ := p.Attribute("Enum")
	if len(args) == 1 {
		e, found := engineEnum(args[0])
		return enumKind(e), found
	}
	var members []member
	for pair := range slices.Chunk(args, 2) {
		value, err := strconv.ParseFloat(pair[len(pair)-1], 64)
		if len(pair) < 2 || err != nil || value != float64(int32(value)) {
			return k, false
		}
		members = append(members, member{pair[0], int(value)})
	}
	if members == nil {
		return k, false
	}
	return s.addEnum(p.Name, members), true
}

// propertyKeywords lists the keywords that a material's inspector would switch with the property.
func propertyKeywords(p ir.Property, f *field) (switched []keyword) {
	if f.Type == boolKind.Type {
		if args, found := p.Attribute("Toggle"); found {
			switched = append(switched, keyword{cmp.Or(append(args, "")[0], strings.ToUpper(p.Name)+"_ON"), f.Name})
		}
		if args, found := p.Attribute("ToggleOff"); found {
			switched = append(switched, keyword{cmp.Or(append(args, "")[0], strings.ToUpper(p.Name)+"_OFF"), "!" + f.Name})
		}
	} else if labels, _ := p.Attribute("KeywordEnum"); f.size == 1 {
		for i, label := range labels {
			switched = append(switched, f.choice(strings.ToUpper(p.Name+"_"+strings.ReplaceAll(label, " ", "_")), i))
		}
	}
	return switched
}

func (f *field) choice(name string, value int) keyword {
	return keyword{name, f.Name + " == " + f.literal([]float64{float64(value)})}
}

// isEngineKeyword reports whether Unity switches the keyword itself.
func isEngineKeyword(name string) bool {
	return hasPrefix(name, "UNITY_", "STEREO_", "FOG_LINEAR", "FOG_EXP", "SOFTPARTICLES_ON", "INSTANCING_ON", "DOTS_INSTANCING_ON",
		"ETC1_EXTERNAL_ALPHA", "LIGHTMAP_", "DIRLIGHTMAP_", "DYNAMICLIGHTMAP_", "SHADOWS_", "LOD_FADE_", "DEBUG_DISPLAY", "USE_SHAPE_LIGHT_",
		"_MAIN_LIGHT_", "_ADDITIONAL_LIGHT", "_SHADOWS_SOFT", "_SCREEN_SPACE_OCCLUSION", "_GBUFFER_NORMALS_OCT", "_USE_DRAW_PROCEDURAL")
}

// addKeywordSets adds a field for each set of keywords that neither a property nor Unity switches.
func (s *script) addKeywordSets() {
	switched, known := names{}, 0
	isSwitched := func(name string) bool {
		for ; known < len(s.Fields); known++ {
			for _, k := range s.Fields[known].Keywords {
				switched[k.Name] = true
			}
		}
		return switched[name] || isEngineKeyword(name)
	}
	for _, shader := range s.Shaders {
		for _, p := range shader.Passes {
			for _, set := range p.Keywords {
				if !slices.ContainsFunc(set.Keywords, isSwitched) {
					s.addKeywordSet(set)
				}
			}
		}
	}
}

func (s *script) addKeywordSet(set ir.KeywordSet) {
	named := slices.DeleteFunc(slices.Clone(set.Keywords), func(name string) bool { return name == "" })
	if len(named) == 0 || len(set.Keywords) == 1 {
		return
	}
	f := &field{Saved: true, Attributes: []string{tooltip("Keyword " + strings.Join(named, " or "))}}
	s.Fields = append(s.Fields, f)
	if len(named) == 1 {
		f.kind, f.Name, f.numbers = boolKind, s.members.take(camel(named[0])), []float64{float64(len(set.Active))}
		f.Keywords = []keyword{{named[0], f.Name}}
		return
	}
	stem := sharedWords(named)
	var labels []string
	for _, name := range set.Keywords {
		labels = append(labels, cmp.Or(strings.TrimPrefix(name, stem), "None"))
	}
	f.Name = s.members.take(camel(cmp.Or(strings.Trim(stem, "_"), "mode")))
	f.kind, f.numbers = s.addEnum(f.Name, numbered(labels)), []float64{float64(slices.Index(set.Keywords, set.Active))}
	for i, name := range set.Keywords {
		if name != "" {
			f.Keywords = append(f.Keywords, f.choice(name, i))
		}
	}
	f.unswitched = f.literal([]float64{float64(max(0, slices.Index(set.Keywords, "")))})
}

// sharedWords returns how all the keywords start, up to an underscore.
func sharedWords(keywords []string) string {
	stem := keywords[0]
	for stem != "" && (!strings.HasSuffix(stem, "_") || slices.ContainsFunc(keywords, func(k string) bool { return !strings.HasPrefix(k, stem) })) {
		stem = stem[:len(stem)-1]
	}
	return stem
}

// fromKeywords returns the value that a material's keywords stand for.
func (f *field) fromKeywords(material string) string {
	var value string
	for _, k := range f.Keywords {
		test := fmt.Sprintf("%s.IsKeywordEnabled(%s)", material, quote(k.Name))
		_, member, isEnum := strings.Cut(k.Condition, " == ")
		if !isEnum {
			return test
		}
		value += test + " ? " + member + " : "
	}
	return value + f.unswitched
}
