package shaderlab

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Each list of words is in the order of Unity's enum, which is how a property names one of them.
var (
	cullWords     = strings.Fields("Off Front Back")
	switchWords   = strings.Fields("Off On")
	compareWords  = strings.Fields("Off Never Less Equal LEqual Greater NotEqual GEqual Always")
	blendOpWords  = strings.Fields("Add Sub RevSub Min Max")
	stencilWords  = strings.Fields("Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap")
	stencilFields = strings.Fields("Ref ReadMask WriteMask Comp Pass Fail ZFail")
	factorWords   = strings.Fields(`Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor
		DstAlpha OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha`)
	factors = []ir.Factor{ir.FactorZero, ir.FactorOne, ir.DstColor, ir.SrcColor, ir.OneMinusDstColor, ir.SrcAlpha, ir.OneMinusSrcColor,
		ir.DstAlpha, ir.OneMinusDstAlpha, ir.SrcAlphaSaturate, ir.OneMinusSrcAlpha}

	synonyms = map[string]string{"true": "On", "false": "Off", "none": "Off", "disabled": "Off"}
)

// stateReader applies commands to a state, one after another.
type stateReader struct {
	*reader
	ir.State
	property func(name string) (float64, bool)
	blends   bool
}

// State returns the pass's render state. Property gives the value of a name in brackets, if it has one.
func (p *Pass) State(property func(name string) (float64, bool)) (ir.State, *diag.Diagnostic) {
	s := stateReader{reader: p.reader, State: ir.DefaultState(), property: property}
	problem := diag.Catch(func() {
		for _, c := range p.commands {
			s.apply(c)
		}
	})
	for _, e := range []*ir.Equation{&s.Blend.Color, &s.Blend.Alpha} {
		if e.Op == ir.BlendMin || e.Op == ir.BlendMax {
			e.Src, e.Dst = ir.FactorOne, ir.FactorOne
		} else if !s.blends {
			*e = ir.NoBlend.Color
		}
	}
	return s.State, problem
}

func (s *stateReader) apply(c *item) {
	args := c.Args
	if len(args) > 1 && args[0].Type == numberToken && (c.is("Blend") || c.is("BlendOp")) {
		if args[0].Value != "0" { // the state of another render target
			return
		}
		args = args[1:]
	}
	switch strings.ToLower(c.Command) {
	case "cull":
		s.count(c, args, 1)
		s.Cull = []ir.Cull{ir.CullNone, ir.CullFront, ir.CullBack}[s.word(args[0], cullWords, "Back")]
	case "zwrite":
		s.count(c, args, 1)
		s.DepthWrite = s.word(args[0], switchWords, "On") == 1
	case "ztest":
		s.count(c, args, 1)
		if s.DepthTest = ir.LessOrEqual; !strings.EqualFold(args[0].Value, "On") && !strings.EqualFold(args[0].Value, "True") {
			s.DepthTest = s.compare(args[0], "LEqual")
		}
	case "offset":
		s.count(c, args, 2)
		s.DepthBias = [2]float64{s.number(args[0], 0), s.number(args[1], 0)}
	case "blend":
		s.blend(c, args)
	case "blendop":
		s.count(c, args, 1, 2)
		s.Blend.Color.Op = ir.BlendOps[s.word(args[0], blendOpWords, "Add")]
		s.Blend.Alpha.Op = ir.BlendOps[s.word(args[len(args)-1], blendOpWords, "Add")]
	case "colormask":
		s.count(c, args, 1, 2)
		if len(args) == 1 || args[1].Value == "0" {
			s.ColorMask = s.colorMask(args[0])
		}
	case "stencil":
		s.stencil(c)
	case "name", "lod", "lighting", "zclip", "alphatomask", "conservative", "fallback", "usepass":
		s.count(c, args, 0, 1) // none changes the picture, but a misspelt command would hide among their arguments
	}
}

func (s *stateReader) count(c *item, args []*value, allowed ...int) {
	if slices.Contains(allowed, len(args)) {
		return
	}
	for _, a := range args {
		if hint := diag.DidYouMean(a.Value, slices.Values(commands)); hint != "" || s.laterLine(c, a) {
			panic(s.errorf(a.Pos, "%s is not a ShaderLab command", diag.Quote(a.Value)).WithHint(hint))
		}
	}
	panic(s.errorf(c.Pos, "%s cannot take %d values", c.Command, len(args)))
}

func (s *stateReader) laterLine(c *item, a *value) bool {
	return strings.Contains(s.file.Text[c.Pos.Offset:a.Pos.Offset], "\n")
}

// number reads a number, or a property's value. Unity sets some names itself, and those take the fallback.
func (s *stateReader) number(v *value, fallback float64) float64 {
	if v.Type == bracketToken {
		if x, ok := s.property(strings.TrimSpace(v.Value)); ok {
			return x
		}
		return fallback
	}
	x, ok := parseNumber(v.Value)
	if !ok {
		panic(s.errorf(v.Pos, "expected a number, found %s", diag.Quote(v.Value)))
	}
	return x
}

// word returns the index of the word that a value is or stands for.
func (s *stateReader) word(v *value, words []string, fallback string) int {
	if v.Type == bracketToken || v.Type == numberToken {
		n := int(s.number(v, float64(slices.Index(words, fallback))))
		if len(words) == 2 && n != 0 {
			return 1
		}
		if n < 0 || n >= len(words) {
			panic(s.errorf(v.Pos, "%s is %d, which stands for none of %s", v.Value, n, strings.Join(words, ", ")))
		}
		return n
	}
	i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, v.Value) || w == synonyms[strings.ToLower(v.Value)] })
	if i < 0 {
		panic(s.errorf(v.Pos, "%s is not one of %s", diag.Quote(v.Value), strings.Join(words, ", ")).WithHint(diag.DidYouMean(v.Value, slices.Values(words))))
	}
	return i
}

func (s *stateReader) compare(v *value, fallback string) ir.Compare {
	if i := s.word(v, compareWords, fallback); i > 0 {
		return ir.Compares[i-1]
	}
	return ir.Always
}

func (s *stateReader) blend(c *item, args []*value) {
	s.count(c, args, 1, 2, 4)
	if len(args) == 1 {
		s.word(args[0], switchWords[:1], "Off")
		s.blends = false
		return
	}
	s.blends = true
	for i, e := range []*ir.Equation{&s.Blend.Color, &s.Blend.Alpha} {
		pair := args[2*i%len(args):]
		e.Src, e.Dst = factors[s.word(pair[0], factorWords, "One")], factors[s.word(pair[1], factorWords, "Zero")]
	}
}

func (s *stateReader) colorMask(v *value) (mask string) {
	letters := strings.ToLower(v.Value)
	if v.Type == wordToken && letters != "off" && strings.Trim(letters, "rgba") != "" {
		panic(s.errorf(v.Pos, "a colour mask is 0, or some of the letters RGBA"))
	}
	for i, channel := range "rgba" {
		if v.Type == wordToken && strings.ContainsRune(letters, channel) || v.Type != wordToken && int(s.number(v, 15))&(8>>i) != 0 {
			mask += string(channel)
		}
	}
	return mask
}

func (s *stateReader) stencil(c *item) {
	if c.Block == nil || len(c.Block.values)%2 != 0 {
		panic(s.errorf(c.Pos, "Stencil takes names and values in braces"))
	}
	stencil := ir.Stencil{ReadMask: 255, WriteMask: 255, Front: ir.NoStencil, Back: ir.NoStencil}
	for pair := range slices.Chunk(c.Block.values, 2) {
		name, faces := *pair[0], []*ir.StencilFace{&stencil.Front, &stencil.Back}
		for i, side := range []string{"front", "back"} {
			if field, ok := strings.CutSuffix(strings.ToLower(name.Value), side); ok {
				name.Value, faces = field, faces[i:i+1]
			}
		}
		field := s.word(&name, stencilFields, "")
		for _, face := range faces {
			switch {
			case field < 3:
				number := []*uint8{&stencil.Ref, &stencil.ReadMask, &stencil.WriteMask}[field]
				*number = uint8(int(s.number(pair[1], float64(*number))))
			case field == 3:
				face.Compare = s.compare(pair[1], "Always")
			default:
				*[]*ir.StencilOp{&face.Pass, &face.Fail, &face.DepthFail}[field-4] = ir.StencilOps[s.word(pair[1], stencilWords, "Keep")]
			}
		}
	}
	if s.Stencil = &stencil; stencil.Front == ir.NoStencil && stencil.Back == ir.NoStencil {
		s.Stencil = nil
	}
}
