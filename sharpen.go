package shaderport

import (
	"context"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// maxSharpened is how many of its cases a target draws again with point filters.
const maxSharpened = 4

// doubt notes a case whose picture needed the noise to pass.
func (j *judge) doubt(c *candidate) {
	if c.sharpens == nil && c.posture != tilted && c.posture != turned && len(j.doubted) < maxSharpened && !slices.Contains(j.doubted, c) {
		j.doubted = append(j.doubted, c)
	}
}

// hearSharpened takes those cases again, since a filter's error can hide a small fault and a point filter has next to none.
func (h *hearing) hearSharpened(ctx context.Context) error {
	var heard []*candidate
	for _, j := range h.judges {
		for _, c := range j.doubted {
			if j.closed || slices.Contains(heard, c) {
				continue
			}
			heard = append(heard, c)
			if sharp := c.sharpened(); sharp != nil {
				if _, err := h.hear(ctx, sharp); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// filtered names the textures that are filtered only because nobody said otherwise.
func (c *candidate) filtered() (names []string) {
	for _, pass := range c.shader.IR.Passes {
		for _, s := range pass.Program.Usage().Samplers {
			if name := s.Texture.Name; s.Filter != ir.Point && c.shader.options.Samplers[name].Filter == "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// sharpened returns nil if there is no filter to change.
func (c *candidate) sharpened() *candidate {
	names := c.filtered()
	if names == nil {
		return nil
	}
	sharp := &candidate{name: c.name + "-point", flags: slices.Clone(c.flags), posture: c.posture, madeUp: true, hunting: true, sharpens: c}
	sharp.shader, _ = c.shader.with(func(o *Options) {
		for _, name := range names {
			sampling := o.Samplers[name]
			sampling.Filter = ir.Point
			o.Samplers[name], sharp.flags = sampling, append(sharp.flags, "--sampler", name+"="+sampling.String())
		}
	})
	if sharp.shader == nil {
		return nil
	}
	return sharp
}
