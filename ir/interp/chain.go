package interp

import "github.com/shaderport/shaderport/ir/interp/lanes"

func (s *step) jumps() bool { return s.op == opEnter || s.op == opWhile || s.op == opRepeat }

// chain reorders the steps between jumps, so that a result is used at once where it can be, while it is still in
// the processor's registers. Noise is drawn in the order of the source, by an opDraw before each such stretch.
func chain(code []step, values int) []step {
	begins := make([]bool, len(code)+1)
	for i := range code {
		if code[i].jumps() {
			begins[i], begins[i+1], begins[code[i].target] = true, true, true
		}
	}
	c := chainer{code: make([]step, 0, len(code)+len(code)/8), pending: make([]bool, values), readers: make([]int32, values)}
	moved := make([]int, len(code)+1)
	for start, end := 0, 1; start < len(code); end++ {
		if end == len(code) || begins[end] {
			c.add(code[start:end])
			start, moved[end] = end, len(c.code)
		}
	}
	for i := range c.code {
		c.code[i].target = moved[c.code[i].target]
	}
	return c.code
}

type chainer struct {
	code    []step
	pending []bool  // by Value: the stretch at hand makes it, and has not yet
	readers []int32 // by Value: the first of its readings, counted from 1
	later   []int32 // by reading, of which a step has three: the next of the same value
}

// isMovable leaves probes in their order, and the moves into a loop's variables after all that reads those.
func (s *step) isMovable() bool { return s.op < lanes.OpCount && s.op != lanes.Move }

func (c *chainer) add(stretch []step) {
	noisy := int32(0)
	for i := range stretch {
		if s := &stretch[i]; s.op.IsNoisy() {
			s.turn, noisy = noisy, noisy+1
		}
		c.pending[stretch[i].dst] = stretch[i].isMovable()
	}
	if noisy > 0 {
		c.code = append(c.code, step{node: node{op: opDraw}, turn: noisy})
	}
	c.later = append(c.later[:0], make([]int32, 3*len(stretch))...)
	for i := len(stretch) - 1; i >= 0; i-- {
		for n, v := range [...]Value{stretch[i].a, stretch[i].b, stretch[i].c} {
			if c.pending[v] && stretch[i].isMovable() {
				c.later[3*i+n], c.readers[v] = c.readers[v], int32(3*i+n+1)
			}
		}
	}
	for i := range stretch {
		if s := &stretch[i]; !s.isMovable() {
			c.code = append(c.code, *s)
		} else if c.pending[s.dst] {
			c.follow(stretch, s)
		}
	}
}

// follow adds a step, then the first reader of its result that waits for nothing else, and so on.
func (c *chainer) follow(stretch []step, s *step) {
	for s != nil {
		c.code, c.pending[s.dst] = append(c.code, *s), false
		reading := c.readers[s.dst]
		for s = nil; reading != 0 && s == nil; reading = c.later[reading-1] {
			if r := &stretch[(reading-1)/3]; !c.pending[r.a] && !c.pending[r.b] && !c.pending[r.c] {
				s = r
			}
		}
	}
}
