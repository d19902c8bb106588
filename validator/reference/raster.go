package reference

import (
	"math"
	"math/rand/v2"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/scene"
)

const (
	subpixels = 256 // vertices snap to this grid, as on Direct3D hardware
	guardBand = 16  // how far outside the screen, in screens, a triangle may reach unclipped
	// subpixelDoubt is how far, in pixels, a GPU may put an edge from where the reference does.
	subpixelDoubt = 2.0 / subpixels
)

// The settings that describe a triangle to the pipeline. A plane takes three: its slopes in x and y, and its value at the origin.
const (
	facingSetting = 0
	doubtSetting  = 1 // how far, in pixels, from a pixel's centre a GPU may evaluate its varyings
	depthPlane    = 2
	inverseWPlane = 5 // relative to the first vertex's
	firstWSetting = 8
	varyingPlanes = 9 // each varying divided by that relative w
)

type triangle struct {
	settings []uint32
	bottom   int
	spans    []span // the pixels that it covers in each row, from the bottom
}

type span struct{ from, to int }

func (t *triangle) span(y int) span {
	if y < t.bottom || y >= t.bottom+len(t.spans) {
		return span{}
	}
	return t.spans[y-t.bottom]
}

type rasteriser struct {
	draw      scene.Draw
	flat      []bool
	provoking vertex
	seed      uint64 // of the noise that moves each edge; 0 for none
}

func (r *rasteriser) reversed() bool { return r.draw.Shader.Platform == ir.Direct3D }

// clip cuts a polygon by the near and far planes, and by the guard band.
func (r *rasteriser) clip(polygon []vertex) []vertex {
	lowestZ := [4]float64{0, 0, 1, 1}
	if r.reversed() {
		lowestZ[3] = 0
	}
	for _, plane := range [][4]float64{lowestZ, {0, 0, -1, 1}, {1, 0, 0, guardBand}, {-1, 0, 0, guardBand}, {0, 1, 0, guardBand}, {0, -1, 0, guardBand}} {
		distance := func(v vertex) float64 { return plane[0]*v[0] + plane[1]*v[1] + plane[2]*v[2] + plane[3]*v[3] }
		var kept []vertex
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			da, db := distance(a), distance(b)
			if da >= 0 {
				kept = append(kept, a)
			}
			if da > 0 && db < 0 || da < 0 && db > 0 {
				crossing := make(vertex, len(a))
				for n := range crossing {
					crossing[n] = a[n] + float64((b[n]-a[n])*(da/(da-db)))
				}
				kept = append(kept, crossing)
			}
		}
		polygon = kept
	}
	return polygon
}

// setUp returns nil for a triangle that is culled or has no area.
func (r *rasteriser) setUp(v [3]vertex) *triangle {
	var x, y, z [3]float64 // in pixels, from the picture's bottom left
	onCorners := true
	for i, p := range v {
		if !(p[3] > 0) || math.IsInf(p[3], 0) {
			return nil
		}
		x[i], y[i], z[i] = p[0]/p[3], p[1]/p[3], p[2]/p[3]
		if r.reversed() { // Direct3D's first row is the top of clip space, and Unity keeps the picture's bottom in it
			y[i] = -y[i]
		} else {
			z[i] = (z[i] + 1) / 2
		}
		x[i] = math.Round((x[i]+1)/2*float64(r.draw.Width)*subpixels) / subpixels
		y[i] = math.Round((y[i]+1)/2*float64(r.draw.Height)*subpixels) / subpixels
		onCorners = onCorners && x[i] == math.Floor(x[i]) && y[i] == math.Floor(y[i])
	}
	area := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
	front := area < 0
	if cull := r.draw.Pass.State.Cull; area == 0 || cull == ir.CullBack && !front || cull == ir.CullFront && front {
		return nil
	}
	plane := func(value func(i int) float64) [3]float64 {
		a, b := value(1)-value(0), value(2)-value(0)
		dx := (float64(a*(y[2]-y[0])) - float64(b*(y[1]-y[0]))) / area
		dy := (float64(b*(x[1]-x[0])) - float64(a*(x[2]-x[0]))) / area
		return [3]float64{dx, dy, value(0) - float64(dx*x[0]) - float64(dy*y[0])}
	}
	doubt := 1e-3 + 1e-6*float64(max(r.draw.Width, r.draw.Height))
	if !onCorners {
		doubt += subpixelDoubt
	}
	t := &triangle{settings: []uint32{facingSetting: 0, doubtSetting: ir.Float.Encode(doubt)}}
	if front {
		t.settings[facingSetting] = ir.Bool.Encode(1)
	}
	add := func(numbers ...float64) { t.settings = append(t.settings, ir.Float.EncodeAll(numbers)...) }
	depth, inverseW := plane(func(i int) float64 { return z[i] }), plane(func(i int) float64 { return v[0][3] / v[i][3] })
	bias := r.draw.Pass.State.DepthBias
	offset := float64(bias[0]*max(math.Abs(depth[0]), math.Abs(depth[1]))) + bias[1]/scene.DepthSteps
	if r.reversed() {
		offset = -offset
	}
	add(depth[0], depth[1], depth[2]+offset, inverseW[0], inverseW[1], inverseW[2], v[0][3])
	for n := 4; n < len(r.flat); n++ {
		if r.flat[n] {
			t.settings = append(t.settings, 0, 0, uint32(r.provoking[n]))
			continue
		}
		p := plane(func(i int) float64 { return v[i][n] * (v[0][3] / v[i][3]) })
		add(p[:]...)
	}
	if front {
		x[1], x[2], y[1], y[2] = x[2], x[1], y[2], y[1]
	}
	r.scan(t, x, y)
	return t
}

// scan finds the pixels whose centres lie in a counter-clockwise triangle. Of two that share an edge, one gets its pixels.
func (r *rasteriser) scan(t *triangle, x, y [3]float64) {
	var doubts [3]float64
	for i := 0; r.seed != 0 && i < 3; i++ {
		// Both triangles of an edge must move it alike, so the sum of its ends is the seed.
		j := (i + 1) % 3
		ends := uint64(int64((x[i]+x[j])*subpixels))<<32 ^ uint64(int64((y[i]+y[j])*subpixels))
		doubts[i] = subpixelDoubt * (2*rand.New(rand.NewPCG(r.seed, ends)).Float64() - 1)
	}
	t.bottom = max(0, int(min(y[0], y[1], y[2]))-1)
	for row := t.bottom; row < min(r.draw.Height, int(max(y[0], y[1], y[2]))+2); row++ {
		from, to, centre := 0.0, float64(r.draw.Width), float64(row)+0.5
		for i := range 3 {
			j := (i + 1) % 3
			low, high := i, j
			if y[j] < y[i] {
				low, high = j, i
			}
			dx, dy, doubt := x[high]-x[low], y[high]-y[low], doubts[i]
			if dy == 0 {
				if above := centre >= y[i]+doubt; above != (x[j] > x[i]) {
					to = 0
				}
				continue
			}
			// All of this is exact but the division, and that is the same for both triangles of an edge.
			edge := math.Ceil(x[low] + float64(dx*(centre-y[low]))/dy - 0.5 + doubt*(1+math.Abs(dx/dy)))
			if y[j] < y[i] {
				from = max(from, edge)
			} else {
				to = min(to, edge)
			}
		}
		if from >= to {
			from, to = 0, 0
		}
		t.spans = append(t.spans, span{int(from), int(to)})
	}
}
