package random

import "strings"

// loopForms each end within a few rounds, since only the form itself writes to its counter, #.
// The operands are: B the body, c a condition, i an int, and e an expression with a side effect.
var loopForms = []struct {
	counter kind
	text    string
}{
	{signed, "for (int # = 0; # < 3; #++) $B"},
	{signed, "[unroll] for (int # = -1; # <= 1; ++#) $B"},
	{signed, "[loop] for (int # = 4; # > 0; # -= 2) $B"},
	{signed, "for (int # = 0; # != 2; # = # + 1) $B"},
	{signed, "for (int # = 0; 3 > #; #++, $e) $B"},
	{signed, "for (int # = 0; # < 3; $e, #++) $B"},
	{signed, "for (int # = 0; # < ($i & 3); #++) $B"},
	{signed, "for (int # = $i & 3; # >= 0; #--) $B"},
	{signed, "for (int # = 1; # < 8 && $c; # *= 2) $B"},
	{signed, "for (int # = 0; # < 4; #++) {\nif ($c) #++;\n$B\n}"},
	{signed, "for (int # = 0, #_end = 4; # < #_end; #++, #_end--) $B"},
	{signed, "for (int # = 3; # < 3; #++) $B"},
	{signed, "int #;\nfor (# = 0; # < 2; #++) $B"},
	{signed, "int # = 0;\nwhile (#++ < 3 && $c) $B"},
	{signed, "int # = 0;\nwhile (# < 3) {\n#++;\n$B\n}"},
	{signed, "int # = 0;\ndo $B while (++# < 3 && $c);"},
	{signed, "int # = 0;\ndo {\n# += 2;\n$B\n} while (# < 3);"},
	{signed, "int # = 0;\ndo $B while (false);"},
	{signed, "int # = 0;\nfor (;;) {\nif (++# > 2) break;\n$B\n}"},
	{unsigned, "for (uint # = 0; # < 2; #++) $B"},
	{unsigned, "for (uint # = 2; # < 3; #--) $B"},
	{unsigned, "for (uint # = 0x7fffffff; # <= 0x80000000; #++) $B"},
	{float, "for (float # = 0; # < 1; # += 0.5) $B"},
	{float, "for (float # = 1; # >= -1; #--) $B"},
	{float, "for (float # = $i & 1; # < 2.25; # += 0.75) $B"},
}

// loop declares its counter around the loop, where FXC leaves it.
func (g *generator) loop(nesting int) *node {
	f := pick(g, loopForms...)
	counter := g.newVariable(scalar(f.counter))
	if g.scopes[0].find(counter.name) != nil {
		counter.name = g.plainName("v")
	}
	counter.readOnly, g.scope().unborn = true, counter.name
	pieces := strings.Split(strings.NewReplacer("#_end", g.plainName("v"), "#", counter.name).Replace(f.text), "$")
	n := new(node)
	for i, piece := range pieces[1:] {
		var operand *node
		switch g.depth = g.IntN(2); piece[0] {
		case 'B':
			g.declare(counter)
			operand = g.block(nesting, "break;", "continue;")
		case 'c':
			operand = g.condition().node
		case 'i':
			operand = g.value(scalar(signed)).node
		default:
			if operand = g.write(g.someType(g.writable)); operand == nil {
				operand = spell("0")
			}
		}
		n.parts, pieces[i+1] = append(n.parts, operand), piece[1:]
	}
	n.text = strings.Join(pieces, "$")
	return n
}
