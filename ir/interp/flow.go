package interp

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// exits are the slots that record, for each lane, a jump that it has taken.
type exits struct {
	result, returned, broke, continued int
	all                                []int // every such flag of the function and of its open loops and switches
}

func (x exits) with(flags ...int) exits {
	x.all = append(slices.Clip(x.all), flags...)
	return x
}

// Run executes a stage in the lanes of a mask. Bind its inputs first, and Read its outputs afterwards.
func (b *Builder) Run(stage *ir.Stage, mask Value) {
	usage := ir.Reach(stage.Main)
	for _, v := range slices.Concat(usage.Of(ir.Static), stage.Outputs) {
		b.declare(v, nil)
	}
	usage.Visit(func(e *ir.Expr) {
		b.flatten = b.flatten || e.Op.IsDerivative() && (!e.Op.IsTexture() || b.texture(e.Sampler().Texture).Levels > 1)
	})
	b.active = mask
	b.Call(stage.Main)
	b.active = True
}

// Call inlines a function, given the scalars of each argument. Out arguments are overwritten.
func (b *Builder) Call(f *ir.Func, args ...[]Value) []Value {
	top := len(b.slots)
	for i, p := range f.Params {
		if p.Class == ir.OutParam {
			b.declare(p, b.neverSet(p.Type))
		} else {
			b.declare(p, args[i])
		}
	}
	x := exits{result: b.push(slices.Repeat([]Value{unset}, f.Result.Size())...), returned: b.push(Zero)}
	b.block(f.Body, x.with(x.returned))
	for i, p := range f.Params {
		if p.Class.IsOut() {
			args[i] = b.Read(p)
		}
	}
	result := slices.Clone(b.slots[x.result:x.returned])
	b.slots = b.slots[:top]
	return result
}

func (b *Builder) jumped(x exits) Value {
	jumped := Zero
	for _, flag := range x.all {
		jumped = b.or(jumped, b.slots[flag])
	}
	return jumped
}

// unlessJumped runs code in the lanes that have taken no jump.
func (b *Builder) unlessJumped(x exits, code func()) {
	b.branch(b.not(b.jumped(x)), func() {
		for _, flag := range x.all {
			b.slots[flag] = Zero
		}
		code()
	}, nil)
}

func (b *Builder) block(list ir.Block, x exits) {
	top := len(b.slots)
	for i, s := range list {
		if b.jumped(x) != Zero {
			b.unlessJumped(x, func() { b.block(list[i:], x) })
			break
		}
		b.stmt(s, x)
	}
	b.slots = b.slots[:top]
}

func (b *Builder) stmt(s ir.Stmt, x exits) {
	defer func(outer diag.Pos) { b.pos = cmp.Or(outer, b.pos) }(b.moveTo(s.Position()))
	b.reach(s)
	if b.steps++; b.steps > 4*maxNodes {
		panic(b.tooLarge())
	}
	switch s := s.(type) {
	case *ir.Declare:
		if s.Value == nil {
			b.declare(s.Var, b.neverSet(s.Var.Type))
		} else {
			b.declare(s.Var, b.step(s, b.narrow(s.Var.Type, b.expr(s.Value))))
		}
	case *ir.Assign:
		b.store(s.Target, b.step(s, b.narrow(s.Target.Type, b.expr(s.Value))))
	case *ir.Invoke:
		b.invoke(s)
	case *ir.Scope:
		b.block(s.Body, x)
	case *ir.If:
		b.branch(b.step(s, b.expr(s.Cond))[0], func() { b.block(s.Then, x) }, func() { b.block(s.Else, x) })
	case *ir.Loop:
		b.loop(s, x)
	case *ir.Switch:
		b.cases(s, x)
	case *ir.Break:
		b.slots[x.broke] = True
	case *ir.Continue:
		b.slots[x.continued] = True
	case *ir.Discard:
		b.slots[discardedSlot] = True
	case *ir.Return:
		if s.Value != nil {
			values := b.step(s, b.expr(s.Value))
			if s.Value.Type.IsNumeric() && b.isAuthored(s) { // a struct often has fields that nothing reads
				b.Use(values)
			}
			copy(b.slots[x.result:], values)
		}
		b.slots[x.returned] = True
	}
}

func (b *Builder) invoke(s *ir.Invoke) {
	f, args := s.Call.Func(), b.operands(s.Call)
	result := b.Call(f, args...)
	for i, p := range f.Params {
		if p.Class.IsOut() {
			b.store(s.Call.Args[i], args[i])
		}
	}
	if s.Result != nil {
		b.declare(s.Result, b.step(s, result))
	}
}

// branch runs each side on its own copy of the variables, and merges the two lane by lane.
func (b *Builder) branch(cond Value, yes, no func()) {
	if b.isConstant(cond) {
		if cond == True {
			yes()
		} else if no != nil {
			no()
		}
		return
	}
	other := slices.Clone(b.slots)
	b.masked(cond, yes)
	taken := b.slots
	if b.slots = other; no != nil {
		b.masked(b.not(cond), no)
	}
	for i, v := range b.slots {
		if taken[i] != v {
			b.slots[i] = b.choose(cond, taken[i], v)
		}
	}
}

// masked emits code as a region, which is skipped when cond holds in no active lane.
func (b *Builder) masked(cond Value, code func()) {
	outer, region := b.active, b.region
	b.active = b.and(outer, cond)
	if b.flatten {
		code()
	} else {
		mark := len(b.learned)
		b.region = b.append(node{op: opEnter, a: b.active})
		code()
		b.append(node{op: opLeave, a: b.region})
		b.forget(mark)
	}
	b.active, b.region = outer, region
}

func (b *Builder) cases(s *ir.Switch, x exits) {
	value := b.step(s, b.expr(s.Value))[0]
	x.broke = b.push(Zero)
	x = x.with(x.broke)
	matches, any := make([]Value, len(s.Cases)), Zero
	for i, c := range s.Cases {
		for _, label := range c.Values {
			matches[i] = b.or(matches[i], b.op2(lanes.IntEqual, value, b.Bits(label.Imm)))
		}
		any = b.or(any, matches[i])
	}
	for i, c := range s.Cases {
		if c.Default {
			matches[i] = b.or(matches[i], b.not(any))
		}
		b.branch(matches[i], func() {
			for _, flag := range x.all { // an earlier case's jumps were in other lanes
				b.slots[flag] = Zero
			}
			b.block(c.Body, x)
		}, nil)
	}
	b.slots = b.slots[:x.broke]
}
