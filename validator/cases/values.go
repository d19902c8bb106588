// Package cases makes seeded settings that switch a shader's effects on, and counts the statements that they reach.
package cases

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Tame is how many of the first cases stay close to what an artist would set. Later ones hunt for branches.
const Tame = 4

// faint is the case in which numbers are well below their defaults, which often mean "all of it".
const faint = 1

// counting is the case in which numbers are whole where they can be, for a float that stands for a count.
const counting = Tame - 1

// Time returns the time of case n, in seconds.
func Time(n int) float64 {
	if n < Tame {
		return [Tame]float64{2.6, 0.37, 7.3, 47.45}[n]
	}
	return round(12 * math.Pow(source("time", n).Float64(), 2))
}

// VertexColor returns the mesh's colour in case n.
func VertexColor(n int) *[4]float64 {
	return (*[4]float64)(color(source("vertex", n), n))
}

// Values returns case n's value for every uniform that a material or a script sets.
// Each depends only on its own name, so that adding a property changes no other.
func Values(shader *ir.Shader, n int, width, height int) map[string][]float64 {
	limits, modes := findLimits(shader)
	likely := n < countLikely(shader, modes)
	values := map[string][]float64{}
	for _, pass := range shader.Passes {
		for _, v := range pass.Program.Usage().Of(ir.Uniform) {
			name := v.Source.Name
			if isEngines(name, shader.Files.Authored(v.Pos)) && shader.Property(name) == nil {
				if numbers := surroundings(name, n); numbers != nil {
					values[name] = numbers[:min(len(numbers), v.Type.Size())]
				}
				continue
			}
			c := chooser{
				Rand: source(name+strconv.Itoa(v.Source.Offset), n), n: n, name: strings.ToLower(name), property: shader.Property(name),
				own: limits[name], any: limits[""], screen: [2]float64{float64(width), float64(height)},
			}
			if own := c.modes(v.Type, modes[name]); likely && n >= Tame {
				if c.n = n % counting; n-Tame < len(own) {
					values[name] = own[n-Tame:][:1]
					continue
				}
			}
			fallback := v.Source.Default
			if c.property != nil {
				fallback = c.property.Default
			}
			numbers := c.uniform(v.Type, v.Numbers(fallback))
			if grow := v.Source.Offset + len(numbers) - len(values[name]); grow > 0 {
				values[name] = append(values[name], make([]float64, grow)...)
			}
			copy(values[name][v.Source.Offset:], numbers)
		}
	}
	return values
}

// Likely returns how many of the first cases are worth drawing whatever they reach: the tame ones, and one for each mode.
func Likely(shader *ir.Shader) int {
	_, modes := findLimits(shader)
	return countLikely(shader, modes)
}

func countLikely(shader *ir.Shader, modes map[string][]float64) int {
	most := 0
	for _, pass := range shader.Passes {
		for _, v := range pass.Program.Usage().Of(ir.Uniform) {
			c := chooser{property: shader.Property(v.Source.Name)}
			most = max(most, len(c.modes(v.Type, modes[v.Source.Name])))
		}
	}
	return Tame + most
}

// modes lists the values of an enum, or those that a number is tested for. The tame cases cover a toggle.
func (c *chooser) modes(t *ir.Type, tested []float64) []float64 {
	if choices := c.choices(t); choices != nil {
		tested = choices
	}
	if tested = slices.Compact(slices.Sorted(slices.Values(tested))); t.Size() > 1 || len(tested) < 3 {
		return nil
	}
	return tested
}

// surroundings returns case n's value for what Unity sets from a light or a renderer, or else nil.
func surroundings(name string, n int) []float64 {
	r := source(name, n)
	switch name {
	case "_RendererColor", "unity_SpriteColor", "_LightColor0", "_MainLightColor":
		return color(r, n)
	case "_WorldSpaceLightPos0", "_MainLightPosition": // a direction, from in front of the quad
		height, angle := between(r, 0.15, 1), 2*math.Pi*r.Float64()
		across := math.Sqrt(1 - height*height)
		return []float64{round(across * math.Cos(angle)), round(across * math.Sin(angle)), -height, 0}
	case "_BlitScaleBias", "_ScaleBias":
		return []float64{between(r, 0.7, 1), between(r, 0.7, 1), between(r, 0, 0.1), between(r, 0, 0.1)}
	}
	return nil
}

func isEngines(name string, authored bool) bool {
	return ir.EngineValue(name) != "" || ir.NeutralValue(name) != nil && !strings.HasSuffix(name, "_ST") ||
		!authored && (strings.HasPrefix(strings.ToLower(name), "unity_") || strings.HasPrefix(name, "glstate_"))
}

func source(name string, n int) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(hash.Sum64(), uint64(n)))
}

// round keeps a number short enough to type.
func round(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return x
}
