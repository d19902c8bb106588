package unity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

// textureMacro returns URP's macro for a type such as sampler2D_float, and the one for its parameters.
func textureMacro(samplerType string) (declaration, shape string) {
	name, isSampler := strings.CutPrefix(strings.ToUpper(samplerType), "SAMPLER")
	if shape, _, _ = strings.Cut(name, "_"); !isSampler || !slices.Contains([]string{"2D", "3D", "CUBE"}, shape) || samplerType[0] != 's' {
		return "", ""
	}
	return "TEXTURE" + name, "TEXTURE" + shape
}

// useSamplerType rewrites SAMPLER(name) where tex2D takes that for a sampler2D, as Unity's compiler lets it.
func (p *port) useSamplerType() {
	shapes := map[string]string{}
	var declarations []edit.Call
	for _, t := range p.names() {
		if shape, _, ok := lookUpKind(t.Prev.Prev.Text); ok {
			shapes[t.Text] = cmp.Or(shapes[t.Text], shape)
		} else if t.Text != "SAMPLER" {
			continue
		} else if declared, isCall := t.Call(); isCall && len(declared.Args) == 1 {
			declarations = append(declarations, declared)
		}
	}
	for _, declared := range declarations {
		if name := declared.Args[0].Compact(); shapes[name] != "" {
			declared.Replace("sampler" + strings.TrimPrefix(shapes[name], "TEXTURE") + " " + name)
		}
	}
}

// splitter turns each sampler2D into URP's pair of a texture and a sampler.
type splitter struct {
	*port
	types   map[string]string // the author's macros for a sampler's type
	globals map[string]pair
	macros  map[string][]int // the author's, with the places of their texture parameters
}

// pair says how a texture is declared and which sampler goes with it.
type pair struct{ shape, sampler string }

func (p *port) splitSamplers() {
	s := splitter{p, map[string]string{}, map[string]pair{}, map[string][]int{}}
	for range 2 { // a macro may come before what it stands for, or after what uses it
		for _, item := range p.items() {
			s.learn(item)
		}
	}
	for _, item := range p.items() {
		if item.Body.Before != nil {
			s.splitUses(item.Body, s.splitParameters(item))
		} else if item.Kind == edit.Function {
			s.splitParameters(item)
		} else if item.Kind == edit.Variables && len(item.Variables) > 0 {
			s.splitDeclaration(item)
		}
	}
}

func (s splitter) macroFor(v edit.Variable) (declaration, shape string) {
	return textureMacro(cmp.Or(s.types[v.Type.Text], v.Type.Text))
}

func (s splitter) learn(item edit.Item) {
	for _, v := range item.Variables {
		if item.Kind != edit.Variables || v.IsArray() {
			continue
		} else if _, shape := s.macroFor(v); shape != "" {
			s.globals[v.Name.Text] = pair{shape, "sampler" + v.Name.Text}
		}
	}
	if item.Kind != edit.Macro {
		return
	}
	name, value := item.Name.Text, item.Last
	if _, known := s.macros[name]; !known {
		s.macros[name] = nil
	}
	if item.Body.Empty() || !isAlias(value) {
		for t := range item.Body.Tokens() {
			call, _ := t.Call()
			for n, arg := range call.Args {
				_, _, isLookUp := lookUpKind(t.Text)
				at := slices.IndexFunc(item.Variables, func(v edit.Variable) bool { return v.Name.Text == arg.Compact() })
				if (isLookUp && n == 0 || slices.Contains(s.macros[t.Text], n)) && at >= 0 && !slices.Contains(s.macros[name], at) {
					s.macros[name] = append(s.macros[name], at)
				}
			}
		}
	} else if _, _, isLookUp := lookUpKind(value.Text); isLookUp {
		item.Name.Append("(map, uv)")
		value.Append("(map, uv)")
		s.macros[name] = []int{0}
	} else if _, shape := textureMacro(value.Text); shape != "" {
		s.types[name] = value.Text
	} else if s.globals[value.Text].shape != "" {
		s.globals[name] = s.globals[value.Text]
	}
}

func (s splitter) splitDeclaration(item edit.Item) {
	macro, _ := s.macroFor(item.Variables[0])
	if macro == "" || slices.ContainsFunc(item.Variables, edit.Variable.IsArray) {
		return
	}
	var lines []string
	for _, v := range item.Variables {
		lines = append(lines, macro+"("+v.Name.Text+");", "SAMPLER(sampler"+v.Name.Text+");")
	}
	last := len(lines) - 1
	after, indent := item.Last.Next, item.First.Indent()
	item.Replace(strings.Join(lines[:last], "\n"))
	after.Prev.AddLines(indent, lines[last])
}

// splitParameters returns the parameters, of which those that are no textures hide any global.
func (s splitter) splitParameters(item edit.Item) map[string]pair {
	parameters := map[string]pair{}
	for n, v := range item.Variables {
		name := v.Name.Text
		own := pair{sampler: "sampler_" + strings.TrimPrefix(name, "_")}
		if item.Kind == edit.Function {
			_, own.shape = s.macroFor(v)
		}
		switch {
		case own.shape != "":
			v.Replace(own.shape + "_PARAM(" + name + ", " + own.sampler + ")")
		case item.Kind == edit.Macro && slices.Contains(s.macros[item.Name.Text], n):
			v.Last.Append(", " + own.sampler)
		default:
			own = pair{}
		}
		parameters[name] = own
	}
	return parameters
}

func (s splitter) splitUses(body edit.Range, parameters map[string]pair) {
	for t := range body.Backward() {
		if !t.IsName() || t.Next.Kind != '(' {
			continue
		}
		shape, way, isLookUp := lookUpKind(t.Text)
		places, isMacro := s.macros[t.Text]
		takesTextures := s.own[t.Text] || s.carriedAs(t.Text)
		if !isLookUp && !isMacro && !takesTextures {
			continue
		}
		call, _ := t.Call()
		for n, arg := range call.Args {
			own, isParameter := parameters[arg.First.Text]
			if !isParameter {
				own = s.globals[arg.First.Text]
			}
			switch {
			case own.sampler == "" || arg.First != arg.Last:
			case isMacro && slices.Contains(places, n):
				arg.Last.Append(", " + own.sampler)
			case isMacro:
			case isLookUp && !s.own[t.Text] && n == 0 && len(call.Args) > 1:
				call.Replace(s.sample(shape, way, own.sampler, call))
			case own.shape != "" && takesTextures:
				arg.Replace(own.shape + "_ARGS(" + arg.Compact() + ", " + own.sampler + ")")
			}
		}
	}
}

// lookUpKind reads a name such as tex2Dlod.
func lookUpKind(name string) (shape, way string, ok bool) {
	name, isLookUp := strings.CutPrefix(name, "tex")
	for _, shape := range []string{"2D", "3D", "CUBE"} {
		if way, ok := strings.CutPrefix(name, shape); isLookUp && ok && slices.Contains([]string{"", "lod", "bias", "proj", "grad"}, way) {
			return "TEXTURE" + shape, way, true
		}
	}
	return "", "", false
}

// sample writes a call of tex2D or its kin with URP's macros.
func (p *port) sample(shape, way, sampler string, call edit.Call) string {
	coordinates, place := call.Args[1], "xyz"
	if shape == "TEXTURE2D" {
		place = "xy"
	}
	args := edit.Span{First: coordinates.First, Last: call.Last.Prev}.String()
	if way == "" && len(call.Args) == 4 {
		way = "grad"
	} else if way != "" && way != "grad" {
		at, last := p.splitCoordinates(coordinates, place)
		if args = withoutParentheses(at).String() + ", " + last; way == "proj" {
			way, args = "", at+" / "+edit.Parse(last, 0).Span().Operand()
		}
	}
	macro := strings.ToUpper(strings.TrimSuffix("SAMPLE_"+shape+"_"+way, "_"))
	return macro + "(" + call.Args[0].String() + ", " + sampler + ", " + args + ")"
}

func withoutParentheses(expression string) edit.Span {
	s := edit.Parse(expression, 0).Span()
	if s.First.Kind == '(' && s.First.Closer() == s.Last {
		return s.First.Inside().Span()
	}
	return s
}

// splitCoordinates returns the place that a float4 holds, and its w.
func (p *port) splitCoordinates(vector edit.Span, place string) (at, w string) {
	if built, ok := vector.AsCall(); ok && edit.IsVectorType(built.First.Text) && len(built.Args) > 1 {
		if at, last := edit.Swizzle(vector, place), built.Args[len(built.Args)-1]; at != "" {
			return at, last.String()
		} else if z := built.Args[1]; len(built.Args) == 3 && place == "xy" && z.First.Kind == preproc.Number {
			return built.Args[0].Operand(), last.String()
		}
	}
	for t := range vector.Tokens() {
		if t.Kind == '=' || t.Kind == preproc.Compound || t.Kind == preproc.Increment || t.Kind == preproc.Decrement || t.Next.Kind == '(' && p.hasEffects(t.Text) {
			panic(p.refusal(t.Pos, "URP takes these coordinates in two parts, and %s must not happen twice", diag.Quote(t.Text)).WithHint("put them in a variable first"))
		}
	}
	return vector.Operand() + "." + place, vector.Operand() + ".w"
}

func (p *port) hasEffects(function string) bool {
	if p.effects == nil {
		p.effects = map[string]bool{}
		for _, pass := range p.Original.Passes {
			for _, f := range pass.Program.Usage().Funcs {
				p.effects[f.Name] = p.effects[f.Name] || f.Effects
			}
		}
	}
	return p.effects[function]
}
