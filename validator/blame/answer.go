package blame

import (
	"image"
	"math"

	"github.com/shaderport/shaderport/ir/interp"
)

// An answer is one number in a pixel of eight-bit channels: sign and exponent in red, and the fraction in green and
// blue. Alpha says which run it is from. Kage cannot read a float's bits, so they are found by arithmetic.
const encodeAnswer = `float4 answer(float x, float run) {
	float size = abs(x);
	float exponent = clamp(floor(log2(max(size, 1e-18))) + 1, -60, 61);
	float fraction = min(floor(size * exp2(16 - exponent) + 0.5), 65535);
	float top = exponent + 63 + (x < 0 ? 128 : 0);
	if (!(size < 1e18)) {
		top = x > 0 ? 127 : x < 0 ? 255 : 0;
		fraction = 0;
	}
	float upper = floor(fraction / 256);
	return float4(top, upper, fraction - upper * 256, 90 + run) / 255;
}`

const (
	firstRunAlpha = 90
	exponentBias  = 63
)

func decodeAnswer(pixel [4]uint8) float64 {
	sign, exponent := 1-2*int(pixel[0]>>7), int(pixel[0]&127)
	switch exponent {
	case 0:
		return math.NaN()
	case 127:
		return math.Inf(sign)
	}
	return math.Ldexp(float64(sign*(int(pixel[1])<<8|int(pixel[2]))), exponent-exponentBias-16)
}

// readAnswers returns the answer of each run that has drawn over the backdrop in an area.
func readAnswers(picture *image.NRGBA, area image.Rectangle, backdrop *interp.Texture) map[int]float64 {
	answers, height := map[int]float64{}, picture.Rect.Dy()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c, behind := picture.NRGBAAt(x, y), backdrop.Texels[(height-1-y)*backdrop.Width+x]
			drawn := behind != uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|uint32(c.A)<<24
			if run := int(c.A) - firstRunAlpha; drawn && run >= 0 && run < maxVertices {
				answers[run] = decodeAnswer([4]uint8{c.R, c.G, c.B, c.A})
			}
		}
	}
	return answers
}
