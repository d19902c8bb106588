package edit

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/preproc"
)

// ItemKind tells the parts of a file or a struct apart.
type ItemKind uint8

const (
	Directive ItemKind = iota
	Macro              // a #define
	Function           // or its prototype
	Struct
	Variables  // or typedefs
	Invocation // of a macro that stands for declarations, such as TEXTURE2D(_Noise);
	Bracket    // an end of a cbuffer
)

// Item is a directive or a declaration.
type Item struct {
	Span
	Kind       ItemKind
	Name       *Token     // of a macro, a function or a struct
	Variables  []Variable // or a function's parameters
	Body       Range      // of a macro, a function or a struct; zero for a prototype
	Conditions int        // how many #ifs it is in
}

// Variable is one declared name: a variable, a field or a parameter.
type Variable struct {
	Span       // its modifiers and type too, if it is the first of its declaration
	Type, Name *Token
	Modifiers  []string
	Semantic   string // in upper case
}

// Has reports whether the variable has one of the modifiers.
func (v Variable) Has(modifiers ...string) bool {
	return slices.ContainsFunc(v.Modifiers, func(m string) bool { return slices.Contains(modifiers, m) })
}

// IsArray reports whether a size follows the name.
func (v Variable) IsArray() bool { return v.Name.Next.Kind == '[' }

// Outline lists the declarations and directives of a file, a program or a struct.
func (r Range) Outline() (items []Item) {
	conditions := 0
	for t := r.Before.Next; t != r.After && t.Kind != preproc.EOF; {
		item := r.item(t)
		if item.Conditions = conditions; item.Kind == Directive {
			if strings.HasPrefix(t.Command(), "if") {
				conditions++
			} else if t.Command() == "endif" {
				conditions = max(conditions-1, 0)
			}
		}
		items, t = append(items, item), item.Last.Next
	}
	return items
}

func (r Range) item(first *Token) Item {
	if first.Directive == first {
		return directive(first)
	}
	switch call, isCall := first.Call(); {
	case first.Kind == '}' || first.Kind == ';':
		return Item{Span: withSemicolon(first, first), Kind: Bracket}
	case isCall && endsInvocation(call.Last.Next):
		return Item{Span: withSemicolon(first, call.Last), Kind: Invocation}
	case strings.Contains(first.Text, "_") && first.Text == strings.ToUpper(first.Text) && (first.Next.StartsLine() || first.Next.Kind == ';' || first.Next == r.After):
		return Item{Span: withSemicolon(first, first), Kind: Invocation}
	}
	return r.declaration(first)
}

// endsInvocation is false for what follows a macro that stands for a function's head or a variable's type.
func endsInvocation(next *Token) bool {
	if next.Kind != preproc.Ident {
		return next.Kind != '{' && next.Kind != ':'
	}
	return next.StartsLine() || next.Next.Kind == '(' || next.Next.Kind == preproc.Ident
}

func withSemicolon(first, last *Token) Span {
	if last.Next.Kind == ';' {
		last = last.Next
	}
	return Span{first, last}
}

func directive(hash *Token) Item {
	item := Item{Span: hash.Line()}
	if name := hash.Next.Next; hash.Command() == "define" && name.Directive == hash {
		item.Kind, item.Name, item.Body = Macro, name, Range{name, item.Last.Next}
		if call, ok := name.Call(); ok && name.Next.Space == "" {
			item.Body.Before = call.Last
			for _, arg := range call.Args {
				item.Variables = append(item.Variables, Variable{Span: arg, Name: arg.First})
			}
		}
	}
	return item
}

// TakesArguments tells a macro that looks like a function from one that does not.
func (it Item) TakesArguments() bool { return it.Body.Before != it.Name }

// Semantic returns what follows a function's parameters, in upper case.
func (it Item) Semantic() string {
	if colon := it.Name.Next.Inside().After.Next; colon.Kind == ':' {
		return strings.ToUpper(colon.Next.Text)
	}
	return ""
}

// declaration reads up to a semicolon, or to the end of a body.
func (r Range) declaration(first *Token) Item {
	item := Item{Kind: Variables}
	valued := false
	for t := first; ; t = t.Next {
		item.Span = Span{first, t}
		switch {
		case t.Directive != nil:
		case t.Kind == '=' || t.Kind == ':' && item.Kind == Variables:
			valued = true
		case t.Kind == '{' && (first.Text == "cbuffer" || first.Text == "namespace"):
			item.Kind = Bracket
			return item
		case t.Kind == '{' && item.Kind == Function:
			item.Body = t.Inside()
			item.Last = item.Body.After
			t.rememberBody(item.Body)
			return r.within(item)
		case t.Kind == '{' && (first.Text == "struct" || first.Text == "class"):
			item.Kind, item.Name, item.Body = Struct, first.Next, t.Inside()
			t = item.Body.After
		case t.Kind == '(' && !valued && item.Kind == Variables && t.Prev != first && t.Prev.Kind == preproc.Ident:
			inside := t.Inside()
			item.Kind, item.Name, item.Variables = Function, t.Prev, parameters(inside)
			t = inside.After
		case t.Kind == '(' || t.Kind == '[' || t.Kind == '{':
			t = t.Inside().After
		case t.Kind == ';':
			if item.Kind == Variables {
				item.Variables = declarators(Range{first.Prev, t})
			}
			return r.within(item)
		}
		if item.Last = t; t == r.After || t.Next == r.After || t.Next.Kind == preproc.EOF {
			return r.within(item)
		}
	}
}

// within cuts an item short whose brackets, in a branch that never compiles, run past the range.
func (r Range) within(item Item) Item {
	if item.Last.Kind == preproc.EOF || r.After.Kind != preproc.EOF && item.Last.Pos > r.After.Pos {
		return Item{Span: Span{item.First, r.After.Prev}, Kind: Invocation}
	}
	return item
}

func parameters(r Range) (all []Variable) {
	parts := r.Split(',')
	all = slices.Grow(all, len(parts))
	for _, part := range parts {
		if v := variable(part); v.Type != nil {
			all = append(all, v)
		}
	}
	return all
}

func declarators(r Range) (all []Variable) {
	r.Before = &Token{Next: r.Before.Next} // what comes before may be a directive
	for _, part := range r.Split(',') {
		v := variable(part)
		if len(all) > 0 {
			v.Type, v.Modifiers = all[0].Type, all[0].Modifiers
		}
		if v.Type == nil || v.Name == nil {
			break
		}
		all = append(all, v)
	}
	return all
}

func variable(s Span) Variable {
	v := Variable{Span: s}
	named := false
	for t := range s.Tokens() {
		switch {
		case t.Directive != nil:
		case t.Kind == ':' && v.Semantic == "":
			v.Semantic, named = strings.ToUpper(t.Next.Text), true
		case t.Kind == '=' || t.Kind == '(':
			return v
		case t.Kind == '[':
			named = true
		case t.Kind == preproc.Ident && !named && t.Prev.Kind != '<':
			if v.Type != nil {
				v.Modifiers = append(v.Modifiers, v.Type.Text)
			}
			v.Type, v.Name = v.Name, t
		}
	}
	return v
}

// Remove takes one name out of a declaration, or else deletes it and returns its comments.
func (it Item) Remove(v Variable) (above []string, remark string) {
	switch {
	case v.Name.Prev.Kind == ',':
		Span{v.Name.Prev, v.Last}.Delete()
	case v.Last.Next.Kind == ',':
		v.Last.Next.Next.Space = ""
		Span{v.Name, v.Last.Next}.Delete()
	default:
		return it.Cut()
	}
	return nil, ""
}

// Declares lists the names that an item brings into the global scope.
func (it Item) Declares() (names []*Token) {
	switch it.Kind {
	case Macro, Function, Struct:
		return []*Token{it.Name}
	case Invocation:
		call, _ := it.First.Call()
		if word := it.First.Text; len(call.Args) > 0 && !strings.Contains(word, "BUFFER_") {
			if strings.HasSuffix(word, "_PROP") || strings.Contains(word, "_SAMPLER") {
				names = append(names, call.Args[len(call.Args)-1].First)
			}
			if !strings.HasSuffix(word, "_PROP") {
				names = append(names, call.Args[0].First)
			}
		}
	}
	for _, v := range it.Variables {
		names = append(names, v.Name)
	}
	return names
}
