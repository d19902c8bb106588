package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

// translateAll says each of the old headers' names in the new pipeline's words. A name is, in this order:
// replaced by a rule; kept, if both pipelines have it from one header of ours; or else carried over, definition and all.
func (p *port) translateAll() {
	p.dropUnusedFog()
	prelude := p.prelude.String()
	p.prelude.Range = edit.Parse("", 0) // what is carried goes before what uses it
	p.carryOverloaded()
	for _, b := range p.blocks {
		if b != p.prelude {
			p.translate(b.Range, 0, nil)
		}
	}
	if prelude = strings.TrimSpace(prelude); prelude != "" {
		p.declare(p.translated(prelude, 0, nil))
	}
	p.dropUncalledOverloads()
}

// dropUncalledOverloads removes the carried forms of a function to which no call gives the right number of arguments.
func (p *port) dropUncalledOverloads() {
	items, forms := p.prelude.Outline(), map[string]int{}
	for _, item := range items {
		if item.Kind == edit.Function {
			forms[item.Name.Text]++
		}
	}
	for _, item := range slices.Backward(items) {
		if item.Kind == edit.Function && item.Conditions == 0 && forms[item.Name.Text] > 1 && p.carriedAs(item.Name.Text) && !p.mayBeCalled(item) {
			space, next := item.First.Space, item.Last.Next
			if item.Delete(); next.Next.Text == item.Name.Text {
				next.Space = space
			}
		}
	}
}

func (p *port) mayBeCalled(function edit.Item) bool {
	most, least := len(function.Variables), 0
	for _, v := range function.Variables {
		if v.Name == v.Last {
			least++
		}
	}
	mayBeSeveral := func(arg edit.Span) bool { // a macro may hold commas
		name := arg.First.Text
		return arg.First.IsName() && (p.own[name] || name == strings.ToUpper(name) && !p.library.has(name) || strings.HasPrefix(name, "TEXTURE"))
	}
	for _, t := range p.names() {
		if t.Text != function.Name.Text || edit.Width(t.Prev.Text) > 0 && t.Prev.StartsLine() {
			continue
		}
		if call, isCall := t.Call(); !isCall || len(call.Args) <= most && (len(call.Args) >= least || slices.ContainsFunc(call.Args, mayBeSeveral)) {
			return true
		}
	}
	return false
}

// translate leaves the names alone whose definitions it is inside. Errors are at pos, or where they arise if it is 0.
func (p *port) translate(code edit.Range, pos diag.Pos, inside []string) {
	for t := range code.Backward() {
		if !t.IsName() || p.own[t.Text] || slices.Contains(inside, t.Text) || !isEvaluated(t) || p.stage.declares(t.Text) {
			continue
		}
		d, isRule := p.rules.find(t.Text)
		if !isRule {
			var found bool
			if d, found = p.library.find(t.Text); !found || p.offered[d.header.name] {
				continue
			}
		}
		at := pos
		if at == 0 {
			at = t.Pos
		}
		first := d.items[0]
		if isRule && first.Kind == edit.Macro && ir.NeutralValue(t.Text) != nil && ir.NeutralValue(d.body()) != nil {
			p.Renamed[t.Text] = d.body() // the main light
		}
		switch {
		case d.isPlainMacro() && (isRule || first.TakesArguments() || first.Body.Before.Next == first.Last && first.Last.Kind == preproc.Ident):
			p.expand(t, d, at, append(inside[:len(inside):len(inside)], t.Text))
		case first.Kind != edit.Function || t.Next.Kind == '(' || t.Directive != nil:
			t.Text = p.carry(d, at)
		}
	}
}

// isEvaluated is false for a name that a directive only tests or lists.
func isEvaluated(t *edit.Token) bool {
	switch t.Command() {
	case "":
		return true
	case "define":
		return t.Prev != t.Directive.Next && t.Prev != t.Directive
	case "pragma":
		return t.Prev.Text == "vertex" || t.Prev.Text == "fragment"
	case "if", "elif":
		return t.Next.Kind == '(' && t.Text != "defined" // any other name may stand for 0
	}
	return false
}

func (p *port) translated(code string, pos diag.Pos, inside []string) string {
	text := edit.Parse(code, 0)
	p.translate(text, pos, inside)
	return text.String()
}

// expand puts a macro's body where it is used.
func (p *port) expand(use *edit.Token, d definition, pos diag.Pos, inside []string) {
	macro := d.items[0]
	call, isCall := use.Call()
	for t := range macro.Body.Tokens() { // a rule has the last word on the names that it uses
		if other, isRule := p.rules.find(t.Text); d.isRule() && isRule && other.isPlainMacro() {
			inside = append(inside, t.Text)
		}
	}
	if !macro.TakesArguments() {
		if alias, ok := p.library.find(d.body()); ok && alias.isPlainMacro() && alias.items[0].TakesArguments() && !p.offered[alias.header.name] {
			p.expand(use, alias, pos, append(inside, alias.name))
		} else {
			use.Span().ReplaceExpression(p.translated(d.body(), pos, inside))
		}
		return
	}
	var parameters []string
	for _, v := range macro.Variables {
		parameters = append(parameters, v.Name.Text)
	}
	if isAlias(use) { // it becomes a macro with arguments of its own
		var marked []string
		for _, name := range parameters {
			if name[0] != '_' { // see fits
				name = markParameter(name)
			}
			marked = append(marked, name)
		}
		list := "(" + strings.Join(marked, ", ") + ")"
		use.Prev.Append(list)
		use.Append(list)
		call, isCall = use.Call()
	}
	if !isCall {
		return
	}
	if !fits(call, parameters) { // another overload than the rule's
		if other, ok := p.library.find(d.name); ok && other.header != d.header && other.items[0].Kind == edit.Function && !p.offered[other.header.name] {
			use.Text = p.carry(other, pos)
		}
		return
	}
	text := edit.Substitute(p.translated(d.body(), pos, append(inside, parameters...)), macro.Variables, call.Args)
	if (text == "" || strings.HasSuffix(text, ";")) && call.Last.Next.Kind == ';' && (text != "" || strings.Contains("{};", use.Prev.Text) || use.Prev.Directive != nil) {
		call.Last = call.Last.Next
	}
	call.ReplaceExpression(text)
	if use.Prev.Kind == '=' {
		dropSelfAssignment(use)
	}
}

// fits also holds a rule's parameter that starts with _ to be that very name.
func fits(call edit.Call, parameters []string) bool {
	return slices.EqualFunc(call.Args, parameters, func(arg edit.Span, name string) bool { return name[0] != '_' || arg.Compact() == name })
}

// dropSelfAssignment removes what is left of uv = Stereo(uv), given the start of the value.
func dropSelfAssignment(value *edit.Token) {
	first := value.Prev.Prev
	for first.Prev.Kind == '.' {
		first = first.Prev.Prev
	}
	s := statement(first)
	if target, source, _ := strings.Cut(s.Compact(), "="); source == target+";" && (first.Prev.Kind == ';' || first.Prev.Kind == '{' || first.Prev.Directive != nil) {
		s.Delete()
		value.Prev = first.Prev
	}
}

// isAlias reports whether a name is the whole body of a macro, as in #define texture tex2D.
func isAlias(t *edit.Token) bool {
	return t.Command() == "define" && t.Prev == t.Directive.Next.Next && t.Next.Directive != t.Directive
}

// carry copies a definition from our headers into the variant, once, and returns the name that it has there.
func (p *port) carry(d definition, pos diag.Pos) string {
	if name, done := p.carried[d.name]; done {
		return name
	}
	name := d.name
	if first := d.items[0]; first.Kind == edit.Variables && !isHostFed(d) {
		if _, same := p.taken(name); same && p.from == postFX {
			return name
		}
		panic(p.refusal(pos, "%v does not fill in %s", p.To, diag.Quote(name)).WithHint("set it from a script, under a name of your own"))
	}
	if _, clashes := p.taken(name); clashes && !p.isEngines(name) {
		name = withPrefix(map[Pipeline]string{Builtin: "Legacy", URP: "Universal", postFX: "PostFx"}[p.from], name)
	}
	p.carried[d.name] = name
	p.copyDefinition(d, name, pos)
	return name
}

func (p *port) copyDefinition(d definition, name string, pos diag.Pos) {
	text := edit.Parse(d.excerpt(), 0)
	for t := range text.Tokens() {
		if t.Text == d.name && t.Kind == preproc.Ident {
			t.Text = name
		}
	}
	p.translate(text, pos, []string{name})
	for _, item := range text.Outline() {
		layOut(item)
	}
	p.declare(d.comment() + text.String())
}

// layOut gives a brace a line of its own, and each field too, as Unity writes them.
func layOut(item edit.Item) {
	if item.Kind == edit.Struct {
		for _, field := range item.Body.Outline() {
			field.First.Space = "\n    "
		}
		item.Body.After.Space = "\n"
	}
	if brace := item.Body.Before; item.Kind != edit.Macro && brace != nil && brace.Next.StartsLine() {
		brace.Space = "\n"
	}
}

// comment returns the lines above a helper of our rules, which say why a variant needs it.
func (d definition) comment() string {
	if _, above, _ := strings.Cut(d.items[0].First.Space, "\n\n"); d.isRule() {
		return above
	}
	return ""
}

// isHostFed reports whether a header's variable is filled in by name in every pipeline, as textures and properties are.
func isHostFed(d definition) bool {
	v := d.items[0].Variables[0]
	return edit.Width(v.Type.Text) == 0 && !strings.Contains(v.Type.Text, "x4") || strings.HasSuffix(d.name, "_TexelSize") || v.Has("static") ||
		slices.Contains([]string{"builtin/sprites", "builtin/lighting", "urp/surface"}, d.header.name)
}
