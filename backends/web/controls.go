package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Control is one row of the page's inspector.
type Control struct {
	Name    string  `json:"name"`
	Label   string  `json:"label"`
	Kind    Kind    `json:"kind"`
	Section Section `json:"section"`
	Header  string  `json:"header,omitempty"` // goes above it
	Tooltip string  `json:"tooltip,omitempty"`

	Value   Numbers  `json:"value"`
	Range   Numbers  `json:"range,omitempty"`
	Whole   bool     `json:"whole,omitempty"`
	Columns int      `json:"columns,omitempty"` // of a matrix or an array
	Options []Option `json:"options,omitempty"` // of a toggle or an enum

	// Switches means that each option has a variant of its own.
	Switches bool `json:"switches,omitempty"`
	// States holds each option's render state for each pass, if that is all that it changes.
	States [][]ir.State `json:"states,omitempty"`

	Role     ir.Role  `json:"role,omitempty"`
	Pictures []string `json:"pictures,omitempty"` // that a picture of the user's own replaces
	Main     bool     `json:"main,omitempty"`     // it takes a picture that is dropped anywhere
}

func (c *Control) isCompiledIn() bool { return c.Switches || c.States != nil }

// Kind is the widget of a control.
type Kind string

const (
	Fields  Kind = "fields"
	Slider  Kind = "slider"
	Color   Kind = "color"
	Toggle  Kind = "toggle"
	Enum    Kind = "enum"
	Tiling  Kind = "tiling"
	Picture Kind = "picture"
)

// Section is a part of the inspector.
type Section string

const (
	Properties Section = "properties"
	Script     Section = "script" // the author's uniforms that have no property
	Camera     Section = "scene"  // the screen textures that have no property
	Hidden     Section = "hidden" // from Unity's inspector, or fed by Unity itself
	Unused     Section = "unused" // nothing on the page reads it
)

// Option is one value of a toggle or an enum.
type Option struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// PropertyControl returns the control that Unity's inspector would show, with the property's default.
func PropertyControl(p *ir.Property) Control {
	c := Control{Name: p.Name, Label: cmp.Or(strings.TrimSpace(p.Label), p.Name), Kind: Fields, Section: Properties, Value: p.Default, Range: p.Range}
	switch c.Whole = p.Type == "int" || p.Type == "integer"; {
	case p.Default == nil:
		c.Kind = Picture
	case p.Type == "color":
		c.Kind = Color
	case len(p.Range) == 2:
		c.Kind = Slider
	}
	for attribute := range p.AllAttributes() {
		switch rest := attribute.Text; attribute.Name {
		case "Header":
			c.Header = rest
		case "Tooltip":
			c.Tooltip = rest
		case "HideInInspector":
			if c.Kind != Picture { // a post effect's source is often hidden
				c.Section = Hidden
			}
		case "IntRange":
			c.Whole = true
		case "Toggle", "ToggleOff", "ToggleUI":
			c.offer(Toggle, numbered("Off, On"))
		case "KeywordEnum":
			c.offer(Enum, numbered(rest))
		case "Enum":
			c.offer(Enum, enumOptions(rest))
		}
	}
	return c
}

func (c *Control) offer(kind Kind, options []Option) {
	if len(c.Value) == 1 && len(options) > 0 {
		c.Kind, c.Options = kind, options
	}
}

func numbered(list string) (options []Option) {
	for i, label := range strings.Split(list, ",") {
		options = append(options, Option{strings.TrimSpace(label), float64(i)})
	}
	return options
}

// enumOptions reads names and values in turn, or the name of one of Unity's enums. It returns nil for a script's own.
func enumOptions(list string) (options []Option) {
	switch list[strings.LastIndexByte(list, '.')+1:] {
	case "BlendMode":
		return numbered("Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha, OneMinusDstAlpha, SrcAlphaSaturate, OneMinusSrcAlpha")
	case "BlendOp":
		return numbered("Add, Subtract, ReverseSubtract, Min, Max")
	case "CullMode":
		return numbered("Off, Front, Back")
	case "CompareFunction":
		return numbered("Disabled, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always")
	case "StencilOp":
		return numbered("Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, DecrementWrap")
	case "ColorWriteMask":
		list = "Nothing, 0, Alpha, 1, Blue, 2, Green, 4, Red, 8, RGB, 14, All, 15"
	}
	for pair := range slices.Chunk(strings.Split(list, ","), 2) {
		value, err := strconv.ParseFloat(strings.TrimSpace(pair[len(pair)-1]), 64)
		if err != nil || value-value != 0 {
			return nil
		}
		options = append(options, Option{strings.TrimSpace(pair[0]), value})
	}
	return options
}

// TextureControl returns the control of a texture that has no property.
func TextureControl(name string, role ir.Role) Control {
	labels := map[ir.Role]string{ir.SourceTexture: "Source", ir.SceneColor: "Backdrop", ir.SceneDepth: "Depth", ir.SceneNormals: "Normals"}
	if role.IsScreen() {
		return Control{Name: name, Label: labels[role], Kind: Picture, Section: Camera}
	}
	return Control{Name: name, Label: name, Kind: Picture, Section: Script}
}

// UniformControl returns the control of a setting that has no property, given the uniforms that hold its numbers.
func UniformControl(shader *ir.Shader, uniforms []*ir.Var) Control {
	first := uniforms[0]
	c := Control{Name: first.Source.Name, Label: first.Source.Name, Kind: Fields, Section: Script, Whole: true}
	size := 0
	for _, v := range uniforms {
		t := v.Source.Type
		size = max(size, v.Source.Offset+t.Size())
		for t.Kind == ir.ArrayKind {
			t = t.Elem
		}
		c.Whole, c.Columns = c.Whole && !t.Scalar.IsFloat(), max(c.Columns, t.Cols)
	}
	c.Value = make(Numbers, size)
	copy(c.Value, shader.Default(first.Source))
	switch name := strings.ToLower(c.Name); {
	case strings.HasSuffix(c.Name, "_ST") && size == 4:
		c.Kind, c.Section = Tiling, Properties
	case !shader.Files.Authored(first.Pos) || ir.NeutralValue(c.Name) != nil:
		c.Section = Hidden
	case size == 1 && first.Source.Type.Scalar == ir.Bool:
		c.offer(Toggle, numbered("Off, On"))
	case (size == 3 || size == 4) && c.Columns == size && !c.Whole && (strings.Contains(name, "color") || strings.Contains(name, "colour") || strings.Contains(name, "tint")):
		c.Kind = Color
	}
	return c
}
