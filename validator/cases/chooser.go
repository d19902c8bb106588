package cases

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// chooser picks the value of one uniform in one case.
type chooser struct {
	*rand.Rand
	n        int
	name     string // in lower case
	property *ir.Property
	own, any []float64 // the constants that this uniform, or anything, is compared with
	screen   [2]float64
}

func between(r *rand.Rand, low, high float64) float64 { return round(low + (high-low)*r.Float64()) }

func color(r *rand.Rand, n int) []float64 {
	lowest := 0.25
	if n >= Tame {
		lowest = 0
	}
	return []float64{between(r, lowest, 1), between(r, lowest, 1), between(r, lowest, 1), between(r, 2*lowest, 1)}
}

func (c *chooser) named(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(c.name, part) })
}

// bounds reports whether the name starts or ends with a word.
func (c *chooser) bounds(word string) bool {
	return strings.HasPrefix(strings.TrimLeft(c.name, "_"), word) || strings.HasSuffix(c.name, word)
}

func (c *chooser) uniform(t *ir.Type, defaults []float64) (numbers []float64) {
	switch {
	case t.Kind == ir.ArrayKind:
		for element := range slices.Chunk(defaults, t.Elem.Size()) {
			numbers = append(numbers, c.uniform(t.Elem, element)...)
		}
	case t.Kind == ir.MatrixKind: // near the identity, and never symmetric
		for i := range t.Size() {
			x := between(c.Rand, -0.2, 0.2)
			if row, column := i/t.Cols, i%t.Cols; row == column {
				x = round(x + 1)
			} else if row == 3 {
				x = round(x / 10)
			}
			numbers = append(numbers, x)
		}
	case strings.HasSuffix(c.name, "_st"):
		numbers = []float64{between(c.Rand, 0.7, 1.4), between(c.Rand, 0.7, 1.4), between(c.Rand, -0.2, 0.2), between(c.Rand, -0.2, 0.2)}[:t.Size()]
	case c.property != nil && c.property.Type == "color":
		numbers = color(c.Rand, c.n)[:t.Size()]
	default:
		for i, fallback := range defaults {
			x := c.number(t, i, fallback)
			if _, whole := c.property.Attribute("IntRange"); whole || !t.Scalar.IsFloat() || c.property != nil && strings.HasPrefix(c.property.Type, "int") {
				x = math.Round(x)
			}
			if t.Scalar == ir.Uint {
				x = math.Abs(x)
			}
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// choices lists the values of a toggle or an enum.
func (c *chooser) choices(t *ir.Type) (choices []float64) {
	if _, toggle := c.property.Attribute("Toggle", "ToggleOff", "ToggleUI"); toggle || t.Scalar == ir.Bool {
		return []float64{0, 1}
	}
	names, _ := c.property.Attribute("KeywordEnum")
	for i := range names {
		choices = append(choices, float64(i))
	}
	pairs, _ := c.property.Attribute("Enum")
	for i := 1; i < len(pairs); i += 2 {
		if x, err := strconv.ParseFloat(strings.TrimSpace(pairs[i]), 64); err == nil {
			choices = append(choices, x)
		}
	}
	return choices
}

func (c *chooser) number(t *ir.Type, component int, fallback float64) float64 {
	if choices := c.choices(t); choices != nil && c.n < 2 {
		return choices[(slices.Index(choices, fallback)+c.n+1)%len(choices)]
	} else if choices != nil {
		return choices[c.IntN(len(choices))]
	}
	low, high := math.Inf(-1), math.Inf(1)
	if c.property != nil && len(c.property.Range) == 2 {
		low, high = slices.Min(c.property.Range), slices.Max(c.property.Range)
	}
	if x, hunts := c.hunt(); hunts {
		return min(max(x, low), high)
	}
	switch whole := !t.Scalar.IsFloat(); {
	case !math.IsInf(low, 0):
		share := c.Float64()
		if c.n < Tame {
			share = [Tame]float64{0.35, 0.05, 0.7, 0.2}[c.n] + 0.25*share
		}
		x := round(low + (high-low)*share)
		if c.n == counting && high-low >= 4 {
			x = math.Round(x)
		}
		return min(max(x, low), high)
	case c.n == counting && c.property == nil && fallback == 0 && !c.named("texel", "pixelsize", "inv", "rcp", "resolution", "screen"):
		return float64(2 + c.IntN(11))
	case c.n == counting && fallback != 0 && fallback == math.Round(fallback):
		return fallback + 1
	case fallback != 0 && fallback == math.Round(fallback) && math.Abs(fallback) >= 3: // most likely a count
		return math.Round(fallback * between(c.Rand, 0.6, 1.4))
	case fallback != 0 && c.n == faint:
		return round(fallback * between(c.Rand, 0.2, 0.5))
	case fallback != 0:
		return round(fallback * between(c.Rand, 0.6, 1.4))
	case c.property == nil && c.named("texel", "pixelsize", "invres", "rcp"):
		return round(1 / c.screen[component%2])
	case c.property == nil && c.named("resolution", "screensize", "screenwidth", "texsize", "texturesize", "dimension"):
		return c.screen[component%2]
	case c.property == nil && c.named("screenheight"):
		return c.screen[1]
	case whole || c.named("count", "samples", "steps", "iteration", "octave"):
		return float64(1 + c.IntN(6))
	case c.n%2 == 0 && c.bounds("min"):
		return between(c.Rand, -0.6, -0.1)
	case c.n%2 == 0 && c.bounds("max"):
		return between(c.Rand, 0.5, 1)
	case c.property == nil && c.n%3 == 2: // nothing says whether it is a share or a count
		return between(c.Rand, 1.5, 9)
	}
	return between(c.Rand, 0.15, 0.85)
}

// hunt sometimes gives a value that is likely to take another branch.
func (c *chooser) hunt() (x float64, hunts bool) {
	near := func(limits []float64) float64 {
		limit := limits[c.IntN(len(limits))]
		return round(limit + []float64{0, 0, 0.3, -0.3, 1}[c.IntN(5)]*max(1, math.Abs(limit)/4))
	}
	if c.n < Tame {
		return 0, false
	}
	switch roll := c.Float64(); {
	case roll < 0.6 && c.own != nil:
		return near(c.own), true
	case roll < 0.15 && c.any != nil:
		return near(c.any), true
	case roll > 0.75:
		return []float64{0, 1, -0.5, 0.02, 2, 5, 20}[c.IntN(7)], true
	}
	return 0, false
}
