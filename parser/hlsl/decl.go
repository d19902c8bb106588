package hlsl

import (
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

func (p *parser) declarations(end preproc.Kind) {
	for p.token.Kind != end && p.token.Kind != preproc.EOF {
		if !p.accept(';') {
			p.attempt(p.topLevel)
		}
	}
}

func (p *parser) topLevel() {
	switch word := p.token; word.Text {
	case "cbuffer", "tbuffer":
		p.advance()
		p.name()
		p.semantic()
		p.expect('{')
		p.descend()
		p.declarations('}')
		p.depth--
		p.expect('}')
	case "class", "interface", "namespace", "template":
		panic(p.files.New(diag.UnsupportedLanguage, word.Pos, "%s declarations are not supported", word.Text).
			WithHint("use plain structs and functions"))
	default:
		p.Decls = append(p.Decls, p.declaration())
	}
}

// declaration parses variables or a function.
func (p *parser) declaration() Decl {
	doc := p.doc()
	attributed := p.token
	p.attributes()
	t := p.typ()
	if p.token.Kind == preproc.Ident && p.peek(1).Kind == '(' {
		f := p.function(t)
		f.Doc = append(doc, f.Doc...)
		return f
	}
	if attributed.Kind == '[' && p.files.Authored(attributed.Pos) {
		panic(p.errorf(attributed.Pos, "only functions and statements take attributes"))
	}
	v := p.variables(t)
	v.Doc, v.Remark = doc, p.remark()
	if t.Struct != nil {
		t.Struct.Doc = doc
	}
	return v
}

// attributes passes [unroll] and its like, and returns the n of [unroll(n)], since only that changes the picture.
func (p *parser) attributes() (rounds *Expr) {
	var seen []string
	for p.token.Kind == '[' {
		name := p.peek(1)
		for _, earlier := range seen {
			if earlier == name.Text || contradict(earlier, name.Text) || contradict(name.Text, earlier) {
				panic(p.errorf(name.Pos, "attribute %s cannot follow %s", diag.Quote(name.Text), diag.Quote(earlier)))
			}
		}
		seen = append(seen, name.Text)
		p.limitList(len(seen), "attributes")
		if after := p.peek(2); after.Kind == ',' {
			panic(p.errorf(after.Pos, "each attribute needs its own brackets"))
		}
		if name.Text != "unroll" || p.peek(2).Kind != '(' || p.peek(3).Kind == ')' {
			p.skipBracketed('[', ']')
			continue
		}
		p.expect('[')
		p.advance()
		rounds = p.condition()
		p.expect(']')
	}
	return rounds
}

func contradict(a, b string) bool {
	return a == "branch" && b == "flatten" || a == "unroll" && (b == "loop" || b == "fastopt")
}

func (p *parser) function(result *Type) *Function {
	name := p.name()
	f := &Function{Pos: name.Pos, Name: name.Text, Result: result}
	p.expect('(')
	if p.token.Text == "void" && p.peek(1).Kind == ')' {
		p.advance()
	}
	for p.token.Kind != ')' {
		if len(f.Params) > 0 {
			p.expect(',')
		}
		p.attributes()
		param := &Param{Type: p.typ()}
		p.declarator(&param.Declarator)
		f.Params = append(f.Params, param)
		p.limitList(len(f.Params), "parameters")
	}
	p.advance()
	f.Semantic = p.semantic()
	f.Doc = p.inner()
	if !p.accept(';') {
		f.body = p.at
		p.skipBracketed('{', '}')
	}
	return f
}

func (p *parser) variables(t *Type) *Variables {
	v := p.declared.new(Variables{Type: t})
	if t.Struct != nil && t.Name != "" && p.accept(';') {
		return v
	}
	for more := true; more; more = p.accept(',') {
		d := p.declarators.new(Declarator{})
		p.declarator(d)
		if t.Modifiers&Typedef != 0 {
			p.types[d.Name] = true
		}
		v.Names = append(v.Names, d)
	}
	p.expect(';')
	return v
}

func (p *parser) locals() *Variables {
	v := p.variables(p.typ())
	for _, d := range v.Names {
		if v.Type.Modifiers&Typedef == 0 {
			p.hide(d.Name)
		}
	}
	return v
}

// hide notes a variable's name, so that (name) is not taken for a cast to a type that it shadows.
func (p *parser) hide(name string) {
	if p.types[name] {
		p.hidden = append(p.hidden, name)
	}
}

func (p *parser) declarator(d *Declarator) {
	name := p.name()
	d.Pos, d.Name, d.Dims, d.Semantic = name.Pos, name.Text, p.dims(), p.semantic()
	if p.token.Kind == '<' { // annotations
		p.skipBracketed('<', '>')
	}
	if p.accept('=') && !p.acceptWord("sampler_state") {
		d.Value = p.initializer()
	} else if p.token.Kind == '{' { // a sampler's state, which Unity ignores
		p.skipBracketed('{', '}')
	}
}

func (p *parser) dims() []*Expr {
	var dims []*Expr
	for p.accept('[') {
		var size *Expr
		if p.token.Kind != ']' {
			size = p.expr()
		}
		p.expect(']')
		dims = append(dims, size)
	}
	return dims
}

// semantic returns the name after a colon, and passes register and packoffset.
func (p *parser) semantic() (name string) {
	for p.accept(':') {
		if p.token.Kind != preproc.Ident {
			panic(p.expected("a semantic"))
		}
		if word := p.advance(); p.token.Kind == '(' {
			p.skipBracketed('(', ')')
		} else {
			name = word.Text
		}
	}
	return name
}
