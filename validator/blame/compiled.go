package blame

import (
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// compiled is one stage on the interpreter.
type compiled struct {
	machine *interp.Machine
	values  map[*ir.Var][]interp.Value // of its inputs and outputs
	sites   map[ir.Stmt]site
}

func compile(stage *ir.Stage, options interp.Options, sites map[ir.Stmt]site) *compiled {
	b, c := interp.NewBuilder(options), &compiled{values: map[*ir.Var][]interp.Value{}, sites: sites}
	for _, v := range stage.Inputs {
		for range v.Type.Cols {
			c.values[v] = append(c.values[v], b.Input())
		}
		b.Bind(v, c.values[v])
	}
	b.Run(stage, interp.True)
	var outputs []interp.Value
	for _, v := range stage.Outputs {
		c.values[v] = b.Read(v)
		outputs = append(outputs, c.values[v]...)
	}
	c.machine = b.Finish(outputs...).NewMachine()
	return c
}

// fill sets an input in every lane.
func (c *compiled) fill(v *ir.Var, value func(lane, component int) float64) {
	for component, input := range c.values[v] {
		for vector, lane := c.machine.Input(input), 0; vector != nil && lane < lanes.Count; lane++ {
			vector[lane] = v.Type.Scalar.Encode(value(lane, component))
		}
	}
}

func (c *compiled) output(v *ir.Var, lane, component int) float64 {
	return v.Type.Scalar.Decode(c.machine.Output(c.values[v][component]).At(lane))
}

// run returns the steps of some lanes, as far as a search can look.
func (c *compiled) run(seed uint64, wanted []int) []run {
	const longest = maxDraws * maxRows
	runs := make([]run, len(wanted))
	c.machine.Observe = func(p *interp.Probe, mask, value interp.View) bool {
		at, marked := c.sites[p.Stmt]
		for i, lane := range wanted {
			if !marked || mask.At(lane) == 0 || len(runs[i]) > longest {
				continue
			}
			if p.Component == 0 {
				runs[i] = append(runs[i], step{site: at})
			}
			s, x := &runs[i][len(runs[i])-1], ir.Float.Decode(value.At(lane))
			s.value[p.Component], s.low[p.Component], s.high[p.Component] = x, x, x
		}
		return marked
	}
	c.machine.Seed(seed, 0)
	if problem := c.machine.Run(); problem != nil {
		panic(problem)
	}
	for i, r := range runs {
		runs[i] = r[:min(len(r), longest)]
	}
	return runs
}
