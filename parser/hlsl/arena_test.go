package hlsl

import "testing"

func TestBorrowedNodesAreUsedAgainAndOthersKept(t *testing.T) {
	var n nodes
	kept := n.exprs.new(Expr{Text: "kept"})
	fill := func() (first *Expr) {
		n.borrowed(func() {
			first = n.exprs.new(Expr{Text: "outer"})
			n.borrowed(func() { clear(n.exprs.take(5000)) })
			for range 5000 {
				n.exprs.new(Expr{})
			}
			if first.Text != "outer" {
				t.Error("a node was given out while it was in use")
			}
		})
		return first
	}
	if first := fill(); first != fill() || kept.Text != "kept" {
		t.Error("the second borrower did not get just the first one's nodes")
	}
}
