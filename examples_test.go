package shaderport

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

func TestExamplesMatchTheirGoldens(t *testing.T) {
	for _, r := range requireAll(t, "examples", CheckOptions{Targets: Targets, Goldens: "examples/goldens"}, Pass, "") {
		for _, d := range r.Diagnostics {
			if d.Severity == diag.Warning {
				t.Errorf("on %s: %v", r.Target, d)
			}
		}
	}
}

func TestTheGalleryShowsEveryExample(t *testing.T) {
	page, err := os.ReadFile("docs/gallery.md")
	paths, _ := filepath.Glob("examples/*.shader")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		picture := "gallery/" + strings.TrimSuffix(filepath.Base(path), ".shader") + ".jpg"
		if _, err := os.Stat(filepath.Join("docs", picture)); err != nil || !strings.Contains(string(page), picture) {
			t.Errorf("the gallery lacks %s", picture)
		}
	}
}

func TestExamplesTurnedDownChangeNothing(t *testing.T) {
	source := waves(64, 40, 0)
	for _, c := range []struct{ name, texture, value string }{
		{"Blur", "_MainTex", "_Radius"}, {"ChromaticAberration", "_BlitTexture", "_Intensity"}, {"Shockwave", "_BlitTexture", "_Rate"},
	} {
		options := values(map[string][]float64{c.value: {0}})
		options.Textures = map[string]image.Image{c.texture: source}
		if off := verdict.Differing(source, mustRender(t, "examples/"+c.name+".shader", options), 0); off > 0 {
			t.Errorf("with %s at 0, %s changes %d pixels", c.value, c.name, off)
		}
	}
}

func TestSeeds(t *testing.T) {
	requirePasses(t, testkit.Env(t, "SHADERPORT_SEEDS"), CheckOptions{Targets: Targets})
}

// The rest of this file writes two examples again in plain Go, with points as complex numbers.

type rgba [4]float64

func mix(a, b rgba, t float64) (c rgba) {
	for i := range c {
		c[i] = a[i] + (b[i]-a[i])*t
	}
	return c
}

func fraction(x float64) float64 { return x - math.Floor(x) }

func ease(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

func waves(width, height int, phase float64) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			level := func(across, down float64) uint8 {
				return uint8(128 + 127*math.Sin(phase+2*math.Pi*(across*float64(x)/float64(width)+down*float64(y)/float64(height))))
			}
			picture.SetNRGBA(x, y, color.NRGBA{level(2, 1), level(-1, 3), level(4, -2), level(1, 1)})
		}
	}
	return picture
}

func bilinear(picture *image.NRGBA, uv complex128, repeat bool) rgba {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	x, y := real(uv)*float64(width)-0.5, (1-imag(uv))*float64(height)-0.5
	texel := func(dx, dy int) rgba {
		column, row := int(math.Floor(x))+dx, int(math.Floor(y))+dy
		if repeat {
			column, row = (column%width+width)%width, (row%height+height)%height
		}
		c := picture.NRGBAAt(min(max(column, 0), width-1), min(max(row, 0), height-1))
		return rgba{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
	}
	return mix(mix(texel(0, 0), texel(1, 0), fraction(x)), mix(texel(0, 1), texel(1, 1), fraction(x)), fraction(y))
}

func requireFormula(t *testing.T, got *image.NRGBA, formula func(x, y int, uv complex128) rgba) {
	t.Helper()
	want := image.NewNRGBA(got.Rect)
	width, height := got.Rect.Dx(), got.Rect.Dy()
	for y := range height {
		for x := range width {
			for i, c := range formula(x, y, complex((float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height))) {
				want.Pix[want.PixOffset(x, height-1-y)+i] = uint8(math.Round(255 * min(max(c, 0), 1)))
			}
		}
	}
	if off := verdict.Differing(want, got, 1); off > 0 {
		t.Errorf("%d pixels are more than 1/255 from the formula", off)
	}
}

func TestBlackHoleIsItsFormula(t *testing.T) {
	const width, height, seconds = 240, 136, 2.6
	const swirl, pull, falloffPower, horizon, flow, speed, phase = 5, 0.8, 2.5, 0.16, 1.5, 0.5, 0.05
	holes := [][4]float64{{0.52, 0.5, 0.46, 1}, {0.17, 0.3, 0.22, -1}, {0.95, 0.8, 0.3, 0.5}}
	source := waves(width, height, 0)
	options := values(map[string][]float64{"_HoleC": holes[2][:], "_Falloff": {falloffPower}, "_Phase": {phase}})
	options.Time, options.Textures = new(seconds), map[string]image.Image{"_MainTex": source}

	fromCentre := func(uv complex128, hole [4]float64) complex128 {
		return complex((real(uv)-hole[0])*width/height, imag(uv)-hole[1])
	}
	layer := func(uv complex128, age float64) rgba {
		for _, hole := range holes {
			if offset := fromCentre(uv, hole); cmplx.Abs(offset) < hole[2] {
				falloff := math.Pow(1-cmplx.Abs(offset)/hole[2], falloffPower)
				offset *= cmplx.Rect(1+pull*falloff, (swirl+flow*(age-0.5))*falloff*hole[3])
				uv = complex(hole[0]+real(offset)*height/width, hole[1]+imag(offset))
			}
		}
		return bilinear(source, complex(min(max(real(uv), 1.0/width), 1-1.0/width), min(max(imag(uv), 1.0/height), 1-1.0/height)), false)
	}
	requireFormula(t, mustRender(t, "examples/BlackHole.shader", options), func(_, _ int, uv complex128) rgba {
		age := fraction(phase + seconds*speed)
		c := mix(layer(uv, age), layer(uv, fraction(age+0.5)), math.Abs(2*age-1))
		for _, hole := range holes {
			reach := cmplx.Abs(fromCentre(uv, hole)) / (hole[2] * horizon)
			ring := math.Pow(1-ease(0, 0.45, math.Abs(reach-1.1)), 2)
			c = mix(rgba{0, 0, 0, 1}, c, ease(0.9, 1.8, reach))
			c = rgba{c[0] + ring, c[1] + 0.62*ring, c[2] + 0.25*ring, c[3]}
		}
		return c
	})
}

func TestBlackHolePhaseWraps(t *testing.T) {
	at := func(phase, seconds float64) *image.NRGBA {
		options := values(map[string][]float64{"_Speed": {0}, "_Phase": {phase}})
		options.Time = &seconds
		return mustRender(t, "examples/BlackHole.shader", options)
	}
	if off := verdict.Differing(at(0.3, 0), at(0.3, 100*3600), 0); off > 0 {
		t.Errorf("with the phase fed by the host, %d pixels change after 100 hours", off)
	}
	if off := verdict.Differing(at(0, 0), at(0.99999, 0), 1); off > 0 {
		t.Errorf("%d pixels jump where the phase wraps", off)
	}
	if verdict.Differing(at(0, 0), at(0.3, 0), 8) < 1000 {
		t.Error("the phase hardly moves the picture")
	}
}

func TestHeatHazeIsItsFormula(t *testing.T) {
	const width, height, seconds, strength, rise, opacity, distance = scene.DefaultWidth, scene.DefaultHeight, 1.7, 0.9, 0.35, 0.8, 6
	noise, mask := waves(64, 48, 1), waves(32, 32, 2)
	options := values(map[string][]float64{"_Strength": {strength}, "_NoiseTex_ST": {2, 1.5, 0.1, 0.2}})
	options.Time, options.VertexColor = new(seconds), &[4]float64{1, 1, 1, opacity}
	options.Textures = map[string]image.Image{"_NoiseTex": noise, "_MaskTex": mask}
	set, err := mustLoad(t, "examples/HeatHaze.shader", options).scene()
	if err != nil {
		t.Fatal(err)
	}
	texels := set.Backdrop()
	backdrop := &image.NRGBA{Pix: scene.Bytes(scene.Flipped(texels.Texels, texels.Dim, width, height)), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	left, bottom, side := set.QuadPixels()

	for _, debug := range []float64{0, 1} {
		options.Values["_ShowOffset"] = []float64{debug}
		ghosts := 0
		requireFormula(t, mustRender(t, "examples/HeatHaze.shader", options), func(x, y int, screen complex128) rgba {
			behind := bilinear(backdrop, screen, false)
			if p := image.Pt(x, y); !p.In(image.Rect(left, bottom, left+side, bottom+side)) || p.In(set.InFront()) {
				return behind
			}
			uv := complex(float64(x-left)+0.5, float64(y-bottom)+0.5) / complex(float64(side), 0)
			wobble := func(at complex128, rate float64) float64 {
				return bilinear(noise, at-complex(0, fraction(seconds*rise*rate)), true)[0] - 0.5
			}
			tiled, amount := complex(2*real(uv)+0.1, 1.5*imag(uv)+0.2), bilinear(mask, uv, true)[3]*opacity
			offset := complex(wobble(tiled, 1), wobble(tiled*1.7+complex(0.43, 0.19), 1.3)) * complex(strength*amount/distance, 0)
			if to := screen + offset; image.Pt(int(real(to)*width), int(imag(to)*height)).In(set.InFront()) {
				offset, ghosts = 0, ghosts+1
			}
			if debug != 0 {
				return rgba{0.5 + 10*real(offset), 0.5 + 10*imag(offset), 0.5, 1}
			}
			return mix(behind, bilinear(backdrop, screen+offset, false), ease(0, 0.25, amount))
		})
		if ghosts == 0 {
			t.Error("no pixel reaches for the post in front, so the depth test went untested")
		}
	}
}
