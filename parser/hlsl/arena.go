package hlsl

// arena hands out nodes from a few large arrays, and takes back the latest ones all together.
type arena[T any] struct {
	chunks [][]T
	mark
}

// mark is how much of an arena is in use.
type mark struct{ chunk, used int }

// take returns room for n values, which may hold old ones.
func (a *arena[T]) take(n int) []T {
	const smallest, largest = 32, 512
	for a.chunk < len(a.chunks) && a.used+n > len(a.chunks[a.chunk]) {
		a.mark = mark{a.chunk + 1, 0}
	}
	if a.chunk == len(a.chunks) {
		a.chunks = append(a.chunks, make([]T, max(n, min(smallest<<min(a.chunk, 8), largest))))
	}
	a.used += n
	return a.chunks[a.chunk][a.used-n : a.used : a.used]
}

func (a *arena[T]) new(value T) *T {
	room := &a.take(1)[0]
	*room = value
	return room
}

// nodes is where a unit's syntax is kept.
type nodes struct {
	exprs       arena[Expr]
	args        arena[*Expr]
	stmts       arena[Stmt]
	specs       arena[Type]
	declarators arena[Declarator]
	declared    arena[Variables]
}

// borrowed runs work, and takes back the nodes that it made.
func (n *nodes) borrowed(work func()) {
	marks := [...]*mark{&n.exprs.mark, &n.args.mark, &n.stmts.mark, &n.specs.mark, &n.declarators.mark, &n.declared.mark}
	var before [len(marks)]mark
	for i, m := range marks {
		before[i] = *m
	}
	work()
	for i, m := range marks {
		*m = before[i]
	}
}
