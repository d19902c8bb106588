package unity

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
	headers "github.com/shaderport/shaderport/parser/unity"
)

// nameList is every name that some of Unity's real headers declare, in any version. True marks a macro.
type nameList map[string]bool

var nameLists = map[string]func() nameList{"builtin": lazyNames("builtin"), "urp": lazyNames("urp"), "blit": lazyNames("blit"), "pp": lazyNames("pp")}

func lazyNames(list string) func() nameList {
	return sync.OnceValue(func() nameList {
		text, _ := data.ReadFile("names/" + list + ".txt")
		names := make(nameList, len(text)/16)
		for word := range strings.FieldsSeq(string(text)) {
			name, isMacro := strings.CutPrefix(word, "#")
			names[name] = isMacro
		}
		return names
	})
}

// taken reports whether the variant's headers have a name, and whether as a macro.
func (p *port) taken(name string) (isMacro, taken bool) {
	isMacro, taken = nameLists[string(p.To)]()[name]
	if !taken && p.To == URP && (p.FullScreen || p.wasScreen) {
		isMacro, taken = nameLists["blit"]()[name]
	}
	return isMacro, taken || p.stage.declares(name)
}

// renameClashes moves the author's names out of the way of the new headers'.
func (p *port) renameClashes() {
	p.dropRestatedMacros()
	p.findOwnNames()
	clashing := map[string]bool{}
	for _, t := range p.names() {
		if _, seen := clashing[t.Text]; seen && !isDeclaredAt(t) || clashing[t.Text] {
			continue
		}
		isMacro, taken := p.taken(t.Text)
		if p.from == p.To { // the author's headers had it too, unless it comes with the new form
			_, had := nameLists[string(p.To)]()[t.Text]
			taken = taken && !had
		}
		clashing[t.Text] = taken && (p.own[t.Text] || isMacro && isDeclaredAt(t))
	}
	for name, clashes := range clashing {
		clashing[name] = clashes && !p.isEngines(name)
	}
	for b, t := range p.names() {
		if clashing[t.Text] {
			_, always := nameLists[string(p.To)]()[t.Text]
			b.file.reshaped = b.file.reshaped || !always
		}
	}
	rename := func(name string) string {
		if clashing[name] {
			return withPrefix("Custom", name)
		}
		return name
	}
	p.ownFunctions = map[string]string{}
	for _, item := range p.items() {
		if item.Kind == edit.Function {
			p.ownFunctions[item.Name.Text] = rename(item.Name.Text)
		}
	}
	p.renameAll(rename)
	p.findOwnNames()
}

// isEngines recognises the author's declaration of what Unity fills in. convertTextures deals with the screen's.
func (p *port) isEngines(name string) bool {
	texture := strings.TrimSuffix(strings.TrimPrefix(name, "sampler"), "_TexelSize")
	if role := headers.TextureRole(texture, true); role.IsScreen() || p.offeredSampler(name) {
		return true
	}
	fed := strings.HasPrefix(name, "unity_") || p.from != postFX && (ir.EngineValue(name) != "" || ir.NeutralValue(name) != nil) && name != "_ScreenSize"
	if fed = fed && p.Original.Property(name) == nil; fed {
		p.undeclare(name)
	}
	return fed
}

// offeredSampler drops the author's declaration of one of Blit.hlsl's samplers, which mean what their names say.
func (p *port) offeredSampler(name string) bool {
	offered := p.offered["urp/samplers"] && loadHeader("urp/samplers").definitions[name] != nil
	if offered {
		markReshaped(p.undeclare(name))
	}
	return offered
}

func markReshaped(files []*file) {
	for _, f := range files {
		f.reshaped = true
	}
}

func (p *port) findOwnNames() {
	p.own = map[string]bool{}
	for _, item := range p.items() {
		if item.Kind == edit.Function || item.Kind == edit.Macro {
			p.own[item.Name.Text] = true
			continue
		}
		for _, t := range item.Declares() {
			p.own[t.Text] = true
		}
	}
	for _, t := range p.names() {
		if t.Prev.Text == "define" && t.Prev.Prev == t.Directive { // inside a function too
			p.own[t.Text] = true
		}
	}
}

// isDeclaredAt reports whether a type stands before a name, or before a list that it is in.
func isDeclaredAt(t *edit.Token) bool {
	if t.Prev.Kind == ',' {
		return t.Next.Kind == '=' || t.Next.Kind == ';'
	}
	typed := t.Prev.Kind == preproc.Ident && t.Prev.Directive == t.Directive && (t.Directive == nil || t.Command() == "define" && t.Prev.Prev.Prev != t.Directive)
	return typed && strings.Contains("= ; , ) [ :", t.Next.Text) && !slices.Contains([]string{"return", "else", "case", "const"}, t.Prev.Text) &&
		(!t.StartsLine() || edit.Width(t.Prev.Text) > 0)
}

// dropRestatedMacros removes the author's definition of a constant or a type that the new headers give the same meaning.
func (p *port) dropRestatedMacros() {
	for _, item := range p.items() {
		if item.Kind != edit.Macro || item.TakesArguments() || item.Body.Empty() || item.Conditions > 0 && item.First.Prev.Command() == "ifndef" {
			continue
		}
		name, value := item.Name.Text, item.Body.Span().Compact()
		pi, err := strconv.ParseFloat(strings.TrimRight(value, "fF"), 32)
		isPi := name == "PI" && p.To == URP && err == nil && float32(pi) == math.Pi
		if isPi || p.To == URP && strings.HasPrefix(name, "fixed") && value == "half"+name[len("fixed"):] {
			item.Delete()
		}
	}
}

// withPrefix keeps a name's style, and a sampler's meaning.
func withPrefix(prefix, name string) string {
	_, isSampler := headers.InlineSampler(name)
	switch {
	case isSampler && strings.HasPrefix(name, "sampler_"):
		return "sampler" + prefix + name[len("sampler"):]
	case strings.HasPrefix(name, "sampler_"):
		return "sampler" + withPrefix(prefix, name[len("sampler"):])
	case name[0] == '_':
		return "_" + prefix + name[1:]
	case name == strings.ToUpper(name):
		return strings.ToUpper(prefix) + "_" + name
	case unicode.IsLower(rune(name[0])):
		return strings.ToLower(prefix) + strings.ToUpper(name[:1]) + name[1:]
	}
	return prefix + name
}

// renameAll changes names in the code and in ShaderLab, and returns the files that it changed.
func (p *port) renameAll(rename func(string) string) (changed []*file) {
	fields := map[string]bool{}
	for _, item := range p.items() {
		if item.Kind == edit.Struct {
			for _, v := range fieldsOf(item) {
				fields[v.Name.Text] = true
			}
		}
	}
	for _, b := range p.blocks {
		for t := range b.Tokens() {
			if t.Kind != preproc.Ident || !t.IsName() && !fields[t.Text] || t.Prev.Kind == ':' && t.Text == strings.ToUpper(t.Text) && t.Prev.Prev.Kind == preproc.Ident && isDeclaredAt(t.Prev.Prev) {
				continue
			}
			if name := rename(t.Text); name != t.Text {
				if p.isSetting(t.Text) {
					p.Renamed[t.Text] = name
				}
				t.Text, changed = name, append(changed, b.file)
			}
		}
	}
	return changed
}

func (p *port) isSetting(name string) bool {
	return slices.ContainsFunc(p.Original.Passes, func(pass *ir.Pass) bool { return slices.Contains(pass.Program.Declared, name) })
}

func fieldsOf(structure edit.Item) (fields []edit.Variable) {
	for _, item := range structure.Body.Outline() {
		if item.Kind == edit.Variables {
			fields = append(fields, item.Variables...)
		}
	}
	return fields
}

// refuseLeftovers finds what only the old pipeline has, in code that no pass reaches too: Unity compiles all of it.
func (p *port) refuseLeftovers() {
	if p.from == p.To {
		return
	}
	p.findOwnNames()
	old := nameLists[string(p.from)]()
	for _, item := range p.items() {
		if item.Kind == edit.Directive || item.Kind == edit.Macro {
			continue
		}
		locals, conditions := map[string]bool{}, item.Conditions
		for t := range item.Tokens() {
			if t.Directive == t && strings.HasPrefix(t.Command(), "if") {
				conditions++
			} else if t.Directive == t && t.Command() == "endif" {
				conditions--
			}
			_, wasUnitys := old[t.Text]
			if !t.IsName() || t.Directive != nil || p.own[t.Text] || locals[t.Text] || t.Prev.Kind == ':' || !wasUnitys && headers.ExplainName(p.Files, t.Text, t.Pos) == nil {
				continue
			}
			_, stays := p.taken(t.Text)
			switch locals[t.Text] = isDeclaredAt(t); {
			case stays || locals[t.Text]:
			case conditions > 0:
				p.warn(t.Pos, "port this branch by hand, or remove it", "%s has no counterpart in %v, so this branch of the #if will not compile there", diag.Quote(t.Text), p.To)
			default:
				panic(p.refusal(t.Pos, "%s has no counterpart in %v", diag.Quote(t.Text), p.To))
			}
		}
	}
}
