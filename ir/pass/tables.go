package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// SplitTables turns each lookup in a constant array of more than longest elements into a search among pieces of it.
// NVIDIA's compiler refuses a long constructor, and runs out of room for a long local array.
func (p *Program) SplitTables(longest, piece int) {
	lookups := map[*ir.Var]*ir.Func{}
	p.Using(ir.Index).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Index || e.Args[0].Op != ir.Load || e.Args[0].Type.Len <= longest {
			return e
		}
		table := e.Args[0].Var()
		if table.Class != ir.Constant || table.Value.Op != ir.Construct {
			return e
		}
		if lookups[table] == nil {
			index := &ir.Var{Name: "index", Type: ir.IntType, Class: ir.Param}
			lookups[table] = &ir.Func{Name: table.Name, Params: []*ir.Var{index}, Result: e.Type, Doc: table.Doc}
			lookups[table].Body = search(table, ir.Read(index), 0, table.Type.Len, piece)
		}
		return ir.CallTo(lookups[table], ir.Cast(e.Args[1], ir.Int)).At(e.Pos)
	})
}

func search(table *ir.Var, index *ir.Expr, from, to, piece int) ir.Block {
	elements := table.Value.Args[from:to]
	if !slices.ContainsFunc(elements, func(e *ir.Expr) bool { return !ir.Equal(e, elements[0]) }) {
		return ir.Block{&ir.Return{Value: elements[0]}}
	}
	if len(elements) <= piece {
		part := &ir.Var{Name: table.Name + "Part", Type: ir.Array(table.Type.Elem, len(elements)), Class: ir.Constant, Folds: table.Folds}
		part.Value = ir.New(ir.Construct, part.Type, elements...)
		return ir.Block{&ir.Return{Value: ir.Element(ir.Read(part), ir.Binary(ir.Sub, index, ir.Number(ir.IntType, float64(from))))}}
	}
	middle := (from + to) / 2
	below := &ir.If{Cond: ir.Binary(ir.Less, index, ir.Number(ir.IntType, float64(middle))), Then: search(table, index, from, middle, piece)}
	return append(ir.Block{below}, search(table, index, middle, to, piece)...)
}
