package lower

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

func (l *lowerer) block(list []*hlsl.Stmt) ir.Block {
	if len(list) == 0 {
		return nil
	}
	return l.scoped(func() { l.statements(list) })
}

func (l *lowerer) statements(list []*hlsl.Stmt) {
	*l.out = slices.Grow(*l.out, len(list))
	end := -1 // what follows a jump is checked, then dropped
	for _, s := range list {
		if end < 0 && s.Kind != hlsl.Remark && s.Kind != hlsl.Comment && l.out.Jumps() {
			end = len(*l.out)
		}
		l.attempt(func() { l.descend(s.Pos); l.statement(s) })
	}
	if end >= 0 {
		*l.out = (*l.out)[:end]
	}
}

func (l *lowerer) statement(s *hlsl.Stmt) {
	at := ir.At{Pos: s.Pos}
	switch s.Kind {
	case hlsl.Comment, hlsl.Remark:
		l.out.Add(&ir.Comment{Text: s.Text, Trailing: s.Kind == hlsl.Remark})
	case hlsl.Declaration:
		l.localVariables(s.Variables)
	case hlsl.Expression:
		l.effect(s.Value)
	case hlsl.Block:
		if body := l.block(s.Body); len(body) > 0 {
			l.out.Add(&ir.Scope{At: at, Body: body})
		}
	case hlsl.If:
		branch := &ir.If{At: at, Cond: ir.Zero(ir.BoolType)}
		l.attempt(func() { branch.Cond = l.condition(s.Value) })
		branch.Then, branch.Else = l.block(s.Body), l.block(s.Else)
		if branch.Cond.Op != ir.Const {
			l.out.Add(branch)
		} else if taken := [2]ir.Block{branch.Else, branch.Then}[branch.Cond.Imm&1]; len(taken) > 0 {
			l.out.Add(&ir.Scope{At: at, Body: taken})
		}
	case hlsl.For, hlsl.Do:
		l.loop(s)
	case hlsl.Switch:
		l.cases(s)
	case hlsl.Case:
		panic(l.errorf(diag.ControlFlow, s.Pos, "a case must be directly inside a switch"))
	case hlsl.Break:
		if l.loops+l.switches == 0 {
			panic(l.errorf(diag.ControlFlow, s.Pos, "this break is in no loop or switch"))
		}
		l.out.Add(&ir.Break{At: at})
	case hlsl.Continue:
		if l.loops == 0 {
			panic(l.errorf(diag.ControlFlow, s.Pos, "this continue is in no loop"))
		}
		l.out.Add(&ir.Continue{At: at})
	case hlsl.Discard:
		l.fn.Effects = true
		l.out.Add(&ir.Discard{At: at})
	case hlsl.Return:
		l.result(s)
	}
}

func (l *lowerer) result(s *hlsl.Stmt) {
	l.returns = true
	result := &ir.Return{At: ir.At{Pos: s.Pos}}
	switch {
	case s.Value == nil && l.fn.Result != ir.Void:
		panic(l.errorf(diag.TypeMismatch, s.Pos, "this function must return %s", l.fn.Result))
	case s.Value != nil && l.fn.Result == ir.Void:
		panic(l.errorf(diag.TypeMismatch, s.Pos, "a void function cannot return a value"))
	case s.Value != nil:
		result.Value = l.convert(l.value(s.Value), l.fn.Result)
	}
	l.out.Add(result)
}

func (l *lowerer) loop(s *hlsl.Stmt) {
	loop := &ir.Loop{At: ir.At{Pos: s.Pos}, TestLast: s.Kind == hlsl.Do}
	var counters []*symbol
	l.loops++
	loop.Init = l.scoped(func() {
		first := len(l.names)
		l.statements(s.Init)
		for _, name := range l.names[first:] {
			counters = append(counters, l.locals[name])
		}
		var test ir.Block
		if s.Value != nil {
			test = l.collect(func() { l.attempt(func() { loop.Cond = l.condition(s.Value) }) })
		}
		if s.Step != nil {
			loop.Post = l.collect(func() { l.attempt(func() { l.effect(s.Step) }) })
		}
		loop.Body = l.block(s.Body)
		l.placeTest(loop, test)
	})
	l.loops--
	if s.Rounds != nil {
		l.capRounds(loop, s.Rounds)
	}
	l.out.Add(loop)
	for _, c := range counters {
		if c.v != nil {
			l.declare(c.v.Name, c.pos, &symbol{v: c.v, readOnly: c.readOnly, outlives: loop})
		}
	}
}

// placeTest finds room for the statements that a loop's condition needs.
func (l *lowerer) placeTest(loop *ir.Loop, test ir.Block) {
	switch cond := loop.Cond; {
	case cond == nil:
	case cond.Op == ir.Const && cond.Imm != 0 && len(test) == 0:
		loop.Cond, loop.TestLast = nil, false
	case len(test) == 0:
	case loop.TestLast:
		loop.Cond, loop.TestLast = l.out.Hold("again", ir.Number(ir.BoolType, 1)), false
		loop.Post = append(test, &ir.Assign{At: loop.At, Target: loop.Cond, Value: cond})
	default:
		test.Add(&ir.If{At: loop.At, Cond: ir.Negate(cond), Then: ir.Block{&ir.Break{At: loop.At}}})
		loop.Cond, loop.Body = nil, append(test, loop.Body...)
	}
}

// hoistCounters declares before its loop each counter that is used after it.
func (l *lowerer) hoistCounters(body ir.Block) ir.Block {
	if l.hoisted == nil {
		return body
	}
	return body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		if loop, ok := s.(*ir.Loop); ok && l.hoisted[loop] {
			out.Add(loop.Init...)
			loop.Init = nil
		}
		out.Add(s)
	})
}

func (l *lowerer) cases(s *hlsl.Stmt) {
	value := l.value(s.Value)
	t := ir.IntType
	if value.Type.Scalar == ir.Uint {
		t = ir.UintType
	}
	result := &ir.Switch{At: ir.At{Pos: s.Pos}, Value: l.convert(value, t)}
	l.switches++
	defer func() { l.switches-- }()
	isLabel := func(s *hlsl.Stmt) bool { return s.Kind == hlsl.Case }
	seen := map[any]bool{}
	var c ir.Case
	for rest := s.Body; slices.ContainsFunc(rest, isLabel); {
		rest = rest[slices.IndexFunc(rest, isLabel):]
		label := rest[0]
		var key any = "default"
		if label.Value == nil {
			c.Default = true
		} else {
			n := l.integer(label.Value)
			key, c.Values = n, append(c.Values, ir.Number(t, float64(n)))
		}
		if seen[key] {
			panic(l.errorf(diag.ControlFlow, label.Pos, "this switch already has case %v", key))
		}
		seen[key], rest = true, rest[1:]
		n := slices.IndexFunc(rest, isLabel)
		if n < 0 {
			n = len(rest)
		}
		c.Body.Add(l.block(rest[:n])...)
		if c.Body.Last() == nil && n < len(rest) {
			continue
		}
		if !c.Body.Jumps() {
			panic(l.errorf(diag.ControlFlow, label.Pos, "this case must end with break, return or continue"))
		}
		c.Body = withoutFinalBreak(c.Body)
		result.Cases, c = append(result.Cases, c), ir.Case{}
	}
	if len(result.Cases) == 0 {
		panic(l.errorf(diag.ControlFlow, s.Pos, "a switch needs a case"))
	}
	l.out.Add(result)
}

func withoutFinalBreak(body ir.Block) ir.Block {
	switch last := body.Last().(type) {
	case *ir.Break:
		return slices.DeleteFunc(body, func(s ir.Stmt) bool { return s == last })
	case *ir.Scope:
		i := slices.Index(body, ir.Stmt(last))
		return slices.Replace(body, i, i+1, withoutFinalBreak(last.Body)...)
	}
	return body
}
