package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// field is one public field of the main class.
type field struct {
	kind
	Name       string
	Setting    string // "" if it only switches keywords
	Attributes []string
	Keywords   []keyword
	Saved      bool   // a material keeps its value
	Anchor     string // the Transform that it follows

	id         string
	numbers    []float64
	limits     []float64
	driven     string // what the material gets in place of the field's own value
	title      string // the header above it
	unswitched string // its value when none of its keywords is on
}

// Declaration returns the field, with its default.
func (f *field) Declaration() string {
	if f.literal == nil {
		return fmt.Sprintf("public %s %s;", f.Type, f.Name)
	}
	return fmt.Sprintf("public %s %s = %s;", f.Type, f.Name, f.literal(f.numbers))
}

// Set returns the call that gives the field to a material.
func (f *field) Set() string {
	return fmt.Sprintf("Set%s(%s, %s)", f.method, f.id, cmp.Or(f.driven, fmt.Sprintf(cmp.Or(f.give, "%s"), f.Name)))
}

// Get returns the field's value in a material.
func (f *field) Get(material string) string {
	if f.Setting == "" {
		return f.fromKeywords(material)
	}
	return fmt.Sprintf(cmp.Or(f.take, "%s"), fmt.Sprintf("%s.Get%s(%s)", material, f.method, f.id))
}

// Decoration returns the field's attributes, as they stand in brackets.
func (f *field) Decoration() string {
	attributes := f.Attributes
	if f.title != "" {
		attributes = slices.Insert(slices.Clone(attributes), 0, "Header("+quote(f.title)+")")
	}
	return strings.Join(attributes, ", ")
}

func tooltip(text string) string { return "Tooltip(" + quote(text) + ")" }

const hdrColor = "ColorUsage(true, true)"

func (s *script) addField(setting string, k kind, initial []float64) *field {
	f := &field{kind: k, Name: s.members.take(camel(setting)), Setting: setting, id: s.ID(setting), numbers: overlay(k.size, initial, s.Values[setting])}
	s.Fields, s.fieldOf[setting] = append(s.Fields, f), cmp.Or(s.fieldOf[setting], f)
	return f
}

func (s *script) field(setting string) *field { return s.fieldOf[setting] }

func has(p ir.Property, name string) bool {
	_, found := p.Attribute(name)
	return found
}

func (s *script) addProperties() {
	for _, p := range s.Shaders[0].Properties {
		switch {
		case s.field(p.Name) != nil:
		case p.Default != nil:
			s.addProperty(p)
		case !s.isSupplied(p):
			s.addProperty(p)
			if s.reads.byName[p.Name+"_ST"] != nil {
				s.addTiling(p.Name).Saved = true
			}
		}
	}
}

// isSupplied reports whether the camera, the renderer or the chain fills a texture property.
func (s *script) isSupplied(p ir.Property) bool {
	if read := s.reads.byName[p.Name]; read != nil {
		return read.typ == nil && read.role.IsScreen() || s.Quad && has(p, "PerRendererData") || s.alwaysBound(read)
	}
	return !s.Quad && (p.Name == "_MainTex" || p.Name == "_BlitTexture")
}

func (s *script) addProperty(p ir.Property) {
	f := s.addField(p.Name, s.propertyKind(p), p.Default)
	f.Saved, f.Keywords = true, propertyKeywords(p, f)
	if words, found := p.Attribute("Header"); found {
		f.title = strings.Join(words, ", ")
	}
	for _, name := range []string{"Space", "HideInInspector"} {
		if has(p, name) {
			f.Attributes = append(f.Attributes, name)
		}
	}
	label := p.Name
	if p.Label != "" && p.Label != p.Name {
		label = p.Label + " (" + p.Name + ")"
	}
	if words, found := p.Attribute("Tooltip"); found {
		label += ": " + strings.Join(words, ", ")
	}
	f.Attributes = append(f.Attributes, tooltip(label))
	switch {
	case len(p.Range) == 2 && (f.Type == "float" || f.Type == "int"):
		f.limits = p.Range
		f.Attributes = append(f.Attributes, fmt.Sprintf("Range(%s, %s)", f.literal(p.Range[:1]), f.literal(p.Range[1:])))
	case f.Type == "Color" && has(p, "HDR"):
		f.Attributes = append(f.Attributes, hdrColor)
	}
}

func (s *script) propertyKind(p ir.Property) kind {
	read := s.reads.byName[p.Name]
	switch {
	case p.Default == nil:
		return textureKind
	case p.Type == "color":
		return vectorKind("Color", "Color", 4, 4)
	case p.Type == "vector" && read != nil && read.typ != nil && read.typ.Width() > 1:
		return plainVector(read.typ.Width())
	case p.Type == "vector":
		return plainVector(4)
	}
	k, isChoice := s.choiceKind(p)
	value := overlay(1, p.Default, s.Values[p.Name])[0]
	switch {
	case isChoice:
	case p.Type == "integer":
		k = integerKind
	case (p.Type == "int" || has(p, "IntRange") || has(p, "Enum")) && value == float64(int32(value)):
		k = wholeKind // Int is only a name for Float, so its default can be a fraction
	default:
		k = floatKind
	}
	if p.Type == "integer" {
		k.method = integerKind.method
	}
	return k
}

func (s *script) addTiling(texture string) *field {
	name := texture + "_ST"
	f := s.addField(name, plainVector(4), ir.NeutralValue(name))
	f.Attributes = []string{tooltip("Tiling (x, y) and offset (z, w) of " + texture)}
	return f
}

// addUniforms adds what only a script can set.
func (s *script) addUniforms() {
	isProperty := names{}
	for _, p := range s.Shaders[0].Properties {
		isProperty[p.Name] = true
	}
	for _, read := range s.reads.settings {
		if isProperty[read.name] || s.field(read.name) != nil || s.reads.fromEngine(read) || s.alwaysBound(read) {
			continue
		}
		k, settable := textureKind, true
		if read.typ != nil {
			k, settable = uniformKind(read.typ)
		}
		texture, isTiling := strings.CutSuffix(read.name, "_ST")
		switch attributes := []string{tooltip(read.name)}; {
		case !settable:
			s.report(diag.UnsetUniform, "%s has no field in the script, since a material cannot hold a %s", diag.Quote(read.name), read.typ).
				WithHint("declare its parts as uniforms of their own")
		case isTiling && k.Type == "Vector4":
			s.addTiling(texture)
		case k.Type == "Vector4" && isColorName(read.name):
			// It is set as a vector, so that its numbers arrive unchanged in either colour space.
			s.addField(read.name, vectorKind("Color", "Vector", 4, 4), read.initial).Attributes = append(attributes, hdrColor)
		default:
			s.addField(read.name, k, read.initial).Attributes = attributes
		}
	}
}

func isColorName(name string) bool {
	name = strings.TrimRight(strings.ToLower(name), "0123456789")
	return strings.HasSuffix(name, "color") || strings.HasSuffix(name, "colour") || strings.HasSuffix(name, "tint")
}

// addConstants gives their neutral values to the uniforms that Unity feeds in other draws, and not in this one.
func (s *script) addConstants() {
	unfed := strings.Fields("_BlitScaleBias _BlitScaleBiasRt _ScaleBias _RenderViewportScaleFactor _RendererColor _Flip _ClipRect")
	for _, read := range s.reads.settings {
		isUnfed := slices.Contains(unfed, read.name) || s.reads.isScreens(read.name, "_ST")
		if !isUnfed || read.typ == nil || s.field(read.name) != nil {
			continue
		}
		if k, ok := uniformKind(read.typ); ok && k.Length == 0 {
			f := field{kind: k, id: s.ID(read.name), driven: k.literal(overlay(k.size, ir.NeutralValue(read.name), s.Values[read.name]))}
			s.Constants = append(s.Constants, f.Set())
		}
	}
}
