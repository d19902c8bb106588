package blame

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

const noisyRuns = 32

// record returns the steps that the reference takes for each vertex, and for the pixel if the mesh covers it.
func record(ctx context.Context, d scene.Draw, pixel image.Point) (all [stageCount][]samples, err error) {
	program, sites := open(d.Pass.Program).Program, map[ir.Stmt]site{}
	markSites(program.Files, func(at site, value *ir.Expr, out *ir.Block) {
		out.Hold("step", value.At(at.pos))
		sites[out.Last()] = at
	}, program.Vertex.Main, program.Fragment.Main)
	program.Usage().Map(halfTexels)
	place, err := locate(d, pixel)
	if err != nil {
		return all, err
	}
	if problem := diag.Catch(func() {
		for stage, runs := range newRecorder(d, program, sites, false).run(place, 0) {
			for _, exact := range runs {
				all[stage] = append(all[stage], samples{exact})
			}
		}
		noisy := newRecorder(d, program, sites, true)
		for seed := uint64(1); seed <= noisyRuns && ctx.Err() == nil; seed++ {
			for stage, others := range noisy.run(place, seed) {
				for i, other := range others {
					all[stage][i] = append(all[stage][i], other)
				}
			}
		}
	}); problem != nil {
		return all, problem
	}
	return all, ctx.Err()
}

// halfTexels allows for a colour that is read in 16 bits, as Ebitengine's are on Mesa.
// That is too little to show in a picture, but not in a step.
func halfTexels(e *ir.Expr) *ir.Expr {
	if !e.Op.IsTexture() || e.Op == ir.TextureSize || e.Sampler().Texture.Role == ir.SceneDepth {
		return e
	}
	return ir.New(ir.Inexact, e.Type, e, ir.Binary(ir.Mul, e, ir.Number(e.Type, 1.0/1024)))
}

// recorder runs both stages on the interpreter. Its methods panic with a *diag.Diagnostic past a limit.
type recorder struct {
	scene.Draw
	program          *ir.Program
	vertex, fragment *compiled
}

func newRecorder(d scene.Draw, program *ir.Program, sites map[ir.Stmt]site, noisy bool) *recorder {
	options := interp.Options{
		Support: program.Support, Files: program.Files, Texture: d.Texture, Noise: noisy, Probes: interp.Steps,
		Uniform: func(v *ir.Var) []uint32 { return v.Type.Leaf().EncodeAll(v.Numbers(d.Value(v.Source))) },
	}
	return &recorder{d, program, compile(&program.Vertex, options, sites), compile(&program.Fragment, options, sites)}
}

// run takes seed 0 for no noise.
func (r *recorder) run(place *place, seed uint64) (runs [stageCount][]run) {
	uvs, _ := r.Pass.Mesh.Shape()
	for _, v := range r.program.Vertex.Inputs {
		r.vertex.fill(v, func(lane, c int) float64 { return r.Attribute(v.Semantic, lane%len(uvs))[c] })
	}
	runs[vertexStage] = r.vertex.run(seed, []int{0, 1, 2, 3}[:len(uvs)])
	if place == nil {
		return runs
	}
	corners := func(semantic string, c int) (values [maxVertices]float64) {
		for i := range uvs {
			values[i] = r.vertex.output(r.program.Vertex.Output(semantic), i, c)
		}
		return values
	}
	q := place.quad(r.Scene)
	if seed != 0 {
		q.disturb(rand.New(rand.NewPCG(seed, 0)), doubt(r.Scene, len(uvs), corners))
	}
	for _, v := range r.program.Fragment.Inputs {
		r.fragment.fill(v, func(lane, c int) float64 {
			if v.IsSystem() {
				return q.system(v.Semantic, lane, c)
			} else if v.Flat {
				return corners(v.Semantic, c)[0]
			}
			return q.varying(corners(v.Semantic, c), lane)
		})
	}
	runs[fragmentStage] = r.fragment.run(seed, []int{q.lane()})
	return runs
}
