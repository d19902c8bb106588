package lower

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// What an implicit conversion costs when overloads compete.
const (
	widening   = 1 // half to float
	narrowing  = 2
	signChange = 3
	kindChange = 8
	spreading  = 64
	reshaping  = 128
	truncating = 512
	impossible = 1 << 20
)

// isLine reports whether t is a scalar, a vector, or a matrix with one row or one column.
func isLine(t *ir.Type) bool { return t.IsNumeric() && (t.Rows == 1 || t.Cols == 1) }

func conversionCost(from, to *ir.Type) int {
	switch {
	case from.IsNumeric() && to.IsNumeric():
		return scalarCost(from.Scalar, to.Scalar) + shapeCost(from, to)
	case ir.Same(from, to):
		return 0
	case !from.IsNumeric() && !to.IsNumeric() && from != ir.Void && slices.Equal(leaves(from), leaves(to)):
		return reshaping
	}
	return impossible
}

func scalarCost(from, to ir.Scalar) int {
	switch {
	case from == to:
		return 0
	case from == ir.Half && to == ir.Float:
		return widening
	case from.IsFloat() && to.IsFloat():
		return narrowing
	case from.IsInteger() && to.IsInteger():
		return signChange
	case to == ir.Half:
		return kindChange + narrowing
	}
	return kindChange
}

func shapeCost(from, to *ir.Type) int {
	matrices := from.Kind == ir.MatrixKind && to.Kind == ir.MatrixKind
	switch {
	case from.Rows == to.Rows && from.Cols == to.Cols:
		return 0
	case from.Size() == 1:
		return spreading
	case to.Size() == 1 || matrices && from.Rows >= to.Rows && from.Cols >= to.Cols:
		return truncating
	case matrices:
		return impossible
	case from.Size() == to.Size():
		return reshaping
	case isLine(from) && isLine(to) && from.Size() > to.Size():
		return truncating
	}
	return impossible
}

// leaves lists the kind of each number in a value.
func leaves(t *ir.Type) (kinds []ir.Scalar) {
	if t.IsNumeric() {
		return slices.Repeat([]ir.Scalar{min(t.Scalar, ir.Half)}, t.Size())
	}
	for i := range t.Parts() {
		kinds = append(kinds, leaves(t.Part(i))...)
	}
	return kinds
}

// convert makes an implicit conversion.
func (l *lowerer) convert(e *ir.Expr, to *ir.Type) *ir.Expr {
	l.spendOn(to, e.Pos)
	if ir.Same(e.Type, to) {
		return e
	}
	if conversionCost(e.Type, to) >= impossible {
		d := l.errorf(diag.TypeMismatch, e.Pos, "cannot convert %s to %s", e.Type, to)
		if e.Type.Width() > 1 && to.Width() > e.Type.Width() {
			d.Hint = "HLSL shortens vectors but never lengthens them: add the missing components with " + to.String() + "(...)"
		}
		panic(d)
	}
	return l.reshape(e, to)
}

// cast makes an explicit conversion, which may also fill or cut an array or a struct.
func (l *lowerer) cast(e *ir.Expr, to *ir.Type) *ir.Expr {
	from := e.Type
	l.spendOn(from, e.Pos)
	l.spendOn(to, e.Pos)
	cuttable := (from.Kind != ir.MatrixKind || isLine(from) || to.Size() == 1) && (to.Kind != ir.MatrixKind || to.Rows == 1)
	fits := from.Size() == to.Size() || from.Size() > to.Size() && cuttable
	if from.IsNumeric() && to.IsNumeric() || !fits && !(from.IsNumeric() && from.Size() == 1) {
		e = l.convert(e, to)
	} else {
		e = l.reshape(e, to)
	}
	return retyped(e, to)
}

// retyped gives e a type that differs at most in precision, or between a scalar and a vector of one.
func retyped(e *ir.Expr, t *ir.Type) *ir.Expr {
	if e.Type == t {
		return e
	}
	return e.With(t, e.Args...)
}

// reshape makes a conversion that is known to be allowed.
func (l *lowerer) reshape(e *ir.Expr, to *ir.Type) *ir.Expr {
	from := e.Type
	switch {
	case ir.Same(from, to):
		return e
	case from.Width() == 1 && to.Width() > 0:
		return ir.Spread(ir.Cast(e, to.Scalar), to.Cols)
	case from.Width() > 0 && to.Width() > 0:
		return ir.Cast(ir.Slice(e, 0, to.Cols), to.Scalar)
	case from.Size() == 1:
		return l.filled(to, l.out.Share("value", scalars(e)[0]))
	case from.Kind == ir.MatrixKind && to.Kind == ir.MatrixKind:
		e = l.share(e)
		return byRows(to, func(i int) *ir.Expr { return l.reshape(ir.Member(e, i), to.Part(i)) })
	}
	return l.assemble(to, &[]*ir.Expr{e}).At(e.Pos)
}

// share makes a matrix, an array or a struct cheap to take apart.
func (l *lowerer) share(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Construct && !e.Contains(func(e *ir.Expr) bool { return e.Op != ir.Construct && !e.IsCheap() && e.Op != ir.Neg }) {
		return e
	}
	name := "value"
	if e.Type.Kind == ir.MatrixKind {
		name = "m"
	}
	return l.out.Share(name, e)
}

func byRows(t *ir.Type, part func(i int) *ir.Expr) *ir.Expr {
	parts := make([]*ir.Expr, t.Parts())
	for i := range parts {
		parts[i] = part(i)
	}
	return ir.New(ir.Construct, t, parts...)
}

func (l *lowerer) filled(t *ir.Type, scalar *ir.Expr) *ir.Expr {
	if t.Width() > 0 {
		return l.reshape(scalar, t)
	}
	return byRows(t, func(i int) *ir.Expr { return l.filled(t.Part(i), scalar) })
}

// scalars takes a cheap value apart.
func scalars(e *ir.Expr) (all []*ir.Expr) {
	if e.Type.Width() == 1 {
		return []*ir.Expr{e}
	}
	for i := range e.Type.Parts() {
		all = append(all, scalars(ir.Member(e, i))...)
	}
	return all
}

func totalSize(pieces []*ir.Expr) (n int) {
	for _, e := range pieces {
		n += e.Type.Size()
	}
	return n
}

// construct builds a value from a constructor's arguments or a list's items.
func (l *lowerer) construct(t *ir.Type, pieces []*ir.Expr, pos diag.Pos) *ir.Expr {
	if n := totalSize(pieces); n != t.Size() {
		d := l.errorf(diag.TypeMismatch, pos, "%s needs %d numbers, not %d", t, t.Size(), n)
		if n == 1 {
			d.Hint = "to fill it with one value, write a cast: (" + t.String() + ")value"
		}
		panic(d)
	}
	return retyped(l.assemble(t, &pieces), t).At(pos)
}

// assemble builds a t from the front of the queue, splitting only the pieces that do not fit whole.
func (l *lowerer) assemble(t *ir.Type, queue *[]*ir.Expr) *ir.Expr {
	if head := (*queue)[0]; ir.Same(head.Type, t) {
		*queue = (*queue)[1:]
		return head
	}
	if t.Width() == 0 {
		if head := (*queue)[0]; head.Type.Size() > t.Size() {
			l.split(queue)
			return l.assemble(t, queue)
		}
		return byRows(t, func(i int) *ir.Expr { return l.assemble(t.Part(i), queue) })
	}
	var parts []*ir.Expr
	for missing := t.Cols; missing > 0; {
		head := (*queue)[0]
		if head.Type.Width() == 0 || head.Type.Width() > missing {
			l.split(queue)
			continue
		}
		parts, *queue = append(parts, ir.Cast(head, t.Scalar)), (*queue)[1:]
		missing -= head.Type.Cols
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return ir.New(ir.Construct, t, parts...)
}

// split replaces the first piece by its members.
func (l *lowerer) split(queue *[]*ir.Expr) {
	head := l.share((*queue)[0])
	*queue = append(ir.Members(head), (*queue)[1:]...)
}

// commonShape returns the shape in which two operands meet, or nil.
func commonShape(a, b *ir.Type) *ir.Type {
	switch {
	case a.Size() == 1 && b.Size() == 1:
		return a
	case a.Size() == 1:
		return b
	case b.Size() == 1:
		return a
	case a.Kind == ir.MatrixKind && b.Kind == ir.MatrixKind:
		return ir.Mat(a.Scalar, min(a.Rows, b.Rows), min(a.Cols, b.Cols))
	case shapeCost(a, b) == impossible && shapeCost(b, a) == impossible:
		return nil
	case b.Size() < a.Size():
		return b
	}
	return a
}

// common returns the type in which operands meet. A literal takes the precision of what it stands beside.
func (l *lowerer) common(what string, pos diag.Pos, operands ...*ir.Expr) *ir.Type {
	shape, s, literal := operands[0].Type, ir.Bool, ir.Bool
	for _, e := range operands {
		if !e.Type.IsNumeric() {
			panic(l.errorf(diag.TypeMismatch, pos, "%s cannot take %s", diag.Quote(what), e.Type))
		}
		next := commonShape(shape, e.Type)
		if next == nil {
			panic(l.errorf(diag.TypeMismatch, pos, "%s cannot combine %s with %s", diag.Quote(what), shape, e.Type))
		}
		if shape = next; e.Op == ir.Const {
			literal = max(literal, e.Type.Scalar)
		} else {
			s = max(s, e.Type.Scalar)
		}
	}
	if s != ir.Half {
		s = max(s, literal)
	}
	return shape.With(s)
}

// byComponent converts the operands to t and applies build to them, or to each of their rows if t is a matrix.
func (l *lowerer) byComponent(t *ir.Type, operands []*ir.Expr, build func(operands []*ir.Expr) *ir.Expr) *ir.Expr {
	for i, e := range operands {
		if operands[i] = l.convert(e, t); t.Kind == ir.MatrixKind {
			operands[i] = l.share(operands[i])
		}
	}
	if t.Kind != ir.MatrixKind {
		return build(operands)
	}
	m := byRows(t, func(row int) *ir.Expr {
		rows := make([]*ir.Expr, len(operands))
		for i, e := range operands {
			rows[i] = ir.Member(e, row)
		}
		return build(rows)
	})
	m.Type = t.With(m.Args[0].Type.Scalar)
	return m
}
