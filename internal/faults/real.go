package faults

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// A fault is real if it moves a firm pixel by more than realMove. All are in steps of 1/255.
const (
	realMove  = 4
	firmRange = 16
	noisyRuns = 8
)

// Witness tells real faults from harmless ones. It uses only the reference, on cases that owe nothing to a check's.
type Witness struct{ views []*view }

// view is one pass in one case.
type view struct {
	scene.Draw
	picture *image.NRGBA
	firm    func() ([]bool, error) // for each pixel
}

// NewWitness draws the shader with seeded values and times. A case that the reference cannot draw is left out.
func NewWitness(ctx context.Context, shader *ir.Shader, size image.Point, cases int, random *rand.Rand) (*Witness, error) {
	w := new(Witness)
	for range cases {
		set, err := scene.New(shader, scene.Settings{Width: size.X, Height: size.Y, Time: new(20 * random.Float64()), Values: randomValues(shader, random)})
		if err != nil {
			return nil, err
		}
		for _, pass := range shader.Passes {
			v := &view{Draw: scene.Draw{Scene: set, Pass: pass}}
			v.firm = sync.OnceValues(func() ([]bool, error) { return firmPixels(ctx, v.Draw) })
			if v.picture, err = reference.Render(ctx, v.Draw); err == nil {
				w.views = append(w.views, v)
			}
		}
	}
	return w, ctx.Err()
}

// IsReal fails if the fault leaves a shader that cannot be drawn, as when a loop no longer ends.
func (w *Witness) IsReal(ctx context.Context, f Fault) (bool, error) {
	for _, v := range w.views {
		spoiled := f.Spoil(v.Shader, v.Pass)
		if spoiled == v.Pass {
			continue
		}
		got, err := reference.Render(ctx, scene.Draw{Scene: v.Scene, Pass: spoiled})
		if err != nil {
			return false, err
		}
		for i, c := range got.Pix {
			if want := v.picture.Pix[i]; max(c, want)-min(c, want) <= realMove {
				continue
			}
			if firm, err := v.firm(); err != nil || firm[i/4] {
				return err == nil, err
			}
		}
	}
	return false, nil
}

func firmPixels(ctx context.Context, d scene.Draw) ([]bool, error) {
	noisy, firm := reference.NewNoisy(d), slices.Repeat([]bool{true}, d.Width*d.Height)
	low, high := slices.Repeat([]uint8{255}, 4*len(firm)), make([]uint8, 4*len(firm))
	for seed := 1; seed <= noisyRuns; seed++ {
		picture, err := noisy.Run(ctx, seed, nil)
		if err != nil {
			return nil, err
		}
		for i, c := range picture.Pix {
			low[i], high[i] = min(low[i], c), max(high[i], c)
			firm[i/4] = firm[i/4] && high[i]-low[i] <= firmRange
		}
	}
	return firm, nil
}

// randomValues sets about three in four of the uniforms that a material or a script would.
func randomValues(shader *ir.Shader, random *rand.Rand) map[string][]float64 {
	values := map[string][]float64{}
	for _, pass := range shader.Passes {
		for _, v := range pass.Program.Usage().Of(ir.Uniform) {
			name := v.Source.Name
			if ir.EngineValue(name) != "" || values[name] != nil || random.IntN(4) == 0 {
				continue
			}
			numbers := make([]float64, v.Source.Offset+v.Type.Size())
			copy(numbers, shader.Default(v.Source))
			for i, usual := range numbers {
				numbers[i] = randomValue(shader.Property(name), v.Type.Leaf(), usual, random)
			}
			values[name] = numbers
		}
	}
	return values
}

func randomValue(p *ir.Property, scalar ir.Scalar, usual float64, random *rand.Rand) float64 {
	if p == nil {
		p = new(ir.Property)
	}
	has := func(word string) bool {
		return slices.ContainsFunc(p.Attributes, func(a string) bool { return strings.Contains(a, word) })
	}
	x, whole := random.Float64(), !scalar.IsFloat() || strings.HasPrefix(p.Type, "int") || has("Enum") || has("IntRange")
	switch {
	case scalar == ir.Bool || has("Toggle"):
		return math.Round(x)
	case len(p.Range) == 2:
		x = p.Range[0] + x*(p.Range[1]-p.Range[0])
	case p.Type == "color":
	case usual != 0:
		x = usual * (0.5 + x)
	case whole:
		x *= 4
	}
	if whole {
		return math.Round(x)
	}
	return x
}
