package cases

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Coverage counts the author's statements.
type Coverage struct {
	Statements int             `json:"statements"`
	Reached    int             `json:"reached"`
	Missed     []diag.Location `json:"missed,omitempty"`
}

// Tally knows which statements have run, in any variant of one shader.
type Tally map[diag.Location]bool

func statements(pass *ir.Pass, visit func(diag.Pos)) {
	p := pass.Program
	for _, f := range p.Usage().Funcs {
		if f == p.Vertex.Main || f == p.Fragment.Main {
			continue
		}
		f.Body.Walk(func(s ir.Stmt) {
			switch s.(type) {
			case *ir.Comment, *ir.Scope:
			default:
				if s.Position() != 0 && p.Files.Authored(s.Position()) {
					visit(s.Position())
				}
			}
		})
	}
}

// Add records one draw of a pass.
func (t Tally) Add(pass *ir.Pass, reached map[diag.Pos]bool) {
	statements(pass, func(pos diag.Pos) {
		where := pass.Program.Files.Locate(pos)
		t[where] = t[where] || reached[pos]
	})
}

// Gains reports whether a draw reached a statement that no other has.
func (t Tally) Gains(pass *ir.Pass, reached map[diag.Pos]bool) (gains bool) {
	statements(pass, func(pos diag.Pos) { gains = gains || reached[pos] && !t[pass.Program.Files.Locate(pos)] })
	return gains
}

// Lacks reports whether a pass has a statement that none in the tally has.
func (t Tally) Lacks(pass *ir.Pass) (lacks bool) {
	statements(pass, func(pos diag.Pos) {
		_, known := t[pass.Program.Files.Locate(pos)]
		lacks = lacks || !known
	})
	return lacks
}

// Coverage sums the tally up.
func (t Tally) Coverage() *Coverage {
	c := &Coverage{Statements: len(t)}
	for where, reached := range t {
		if reached {
			c.Reached++
		} else {
			c.Missed = append(c.Missed, where)
		}
	}
	slices.SortFunc(c.Missed, func(a, b diag.Location) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return c
}
