package interp

import (
	"math"
	"sync"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// Texture is a texture's pixels: level after level, layer after layer, and the row at v = 0 first.
type Texture struct {
	Dim                  ir.Dimension
	Width, Height, Depth int
	Levels               int
	Float                bool // each texel is one float, read as red; otherwise RGBA, with red in the low byte
	SRGB                 bool // colours are decoded to linear as they are read
	Texels               []uint32
}

// Level returns the size of a mipmap, and where it starts in Texels.
func (t *Texture) Level(n int) (width, height, depth, start int) {
	width, height, depth = t.Width, t.Height, t.Depth
	for range n {
		start += width * height * depth
		width, height = max(width/2, 1), max(height/2, 1)
		if t.Dim == ir.Texture3D {
			depth = max(depth/2, 1)
		}
	}
	return width, height, depth, start
}

var blank = Texture{Width: 2, Height: 2, Depth: 1, Levels: 1, Texels: make([]uint32, 4)}

func (b *Builder) texture(t *ir.Texture) *Texture {
	if b.Texture == nil {
		return &blank
	}
	return b.Texture(t)
}

// addressable is how many texels away from a texture a sampler's fixed-point arithmetic can be trusted.
const addressable = 1 << 22

func (b *Builder) textureOp(e *ir.Expr, args [][]Value) []Value {
	t := b.texture(e.Sampler().Texture)
	switch e.Op {
	case ir.TextureSize:
		size, _ := b.level(t, args[0][0])
		return size[:e.Type.Cols]
	case ir.Texel:
		return b.narrowed(t, b.texel(t, args[0], args[1][0]))
	}
	for i, v := range args[0] {
		// A GPU finds some texel for any coordinates, and the interpreter would give NaN.
		const reach = 1 << 20
		if b.noisy() || b.Probes&Hazards != 0 {
			v = b.Decide(b.op2(lanes.Add, b.op2(lanes.Sub, v, v), v))
		}
		if farthest := b.Float(addressable / float32(max(t.Width, t.Height))); b.Probes&OutOfRange != 0 && i < 2 && t.Dim != ir.TextureCube {
			b.probe(OutOfRange, Probe{Pos: b.pos, Op: ir.Sample}, b.op2(lanes.Less, farthest, b.and(v, b.Bits(signBit-1))), Zero)
		}
		args[0][i] = b.op2(lanes.Min, b.op2(lanes.Max, v, b.Float(-reach)), b.Float(reach))
	}
	op := e.Op
	if t.Levels == 1 {
		op, args = ir.Sample, args[:1]
	} else if op == ir.Sample {
		op, args = ir.SampleBias, append(args, []Value{Zero})
	}
	color := b.narrowed(t, b.callDefinition(definition{op: op, sampler: e.Sampler()}, args...))
	for i := 0; b.noisy() && !t.Float && i < len(color); i++ { // so that noise can give exactly 0 and 1
		color[i] = b.op2(lanes.Min, b.op2(lanes.Max, color[i], Zero), b.Float(1))
	}
	return color
}

// narrowed allows for a colour that the author's code gets in 16 bits, which hold 0 and 1 exactly.
func (b *Builder) narrowed(t *Texture, color []Value) []Value {
	for i := 0; b.noisy() && b.defining == 0 && !t.Float && i < len(color); i++ {
		amount := b.and(b.op2(lanes.Mul, color[i], b.Float(1.0/1024)), b.op2(lanes.Less, color[i], b.Float(1)))
		if b.errs(color[i], amount) {
			color[i] = b.intern(node{op: lanes.Jitter, a: color[i], b: amount, imm: narrow})
		}
	}
	return color
}

// level returns a mipmap's size in floats, and its start as an int.
func (b *Builder) level(t *Texture, level Value) (size []Value, start Value) {
	var tables [4][]uint32
	for n := range t.Levels {
		width, height, depth, first := t.Level(n)
		for axis, extent := range []int{width, height, depth} {
			tables[axis] = append(tables[axis], math.Float32bits(float32(extent)))
		}
		tables[3] = append(tables[3], uint32(first))
	}
	index := Zero
	if t.Levels > 1 {
		index = b.op1(lanes.ToInt, level)
	}
	return []Value{b.gather(tables[0], index), b.gather(tables[1], index), b.gather(tables[2], index)}, b.gather(tables[3], index)
}

func (b *Builder) texel(t *Texture, p []Value, level Value) []Value {
	size, start := b.level(t, level)
	whole := func(v Value) Value { return b.op1(lanes.ToInt, v) }
	row := whole(p[1])
	if len(p) == 3 {
		row = b.op2(lanes.IntAdd, row, b.op2(lanes.IntMul, whole(p[2]), whole(size[1])))
	}
	start = b.op2(lanes.IntAdd, start, b.op2(lanes.IntMul, row, whole(size[0])))
	texel := b.gather(t.Texels, b.op2(lanes.IntAdd, start, whole(p[0])))
	if t.Float {
		return []Value{texel, Zero, Zero, b.Float(1)}
	}
	return b.Unpack(texel, t.SRGB)
}

// fromSRGB holds the linear value of each byte.
var fromSRGB = sync.OnceValue(func() []uint32 {
	table := make([]uint32, 256)
	for i := range table {
		table[i] = ir.Float.Encode(ir.ToLinear(float64(i) / 255))
	}
	return table
})

// Unpack returns the four channels of an RGBA pixel as floats.
func (b *Builder) Unpack(pixel Value, srgb bool) []Value {
	channels := make([]Value, 4)
	for i := range channels {
		shift := b.Bits(uint32(8 * i))
		if channels[i] = b.op2(lanes.Unpack, pixel, shift); srgb && i < 3 {
			channels[i] = b.gather(fromSRGB(), b.and(b.op2(lanes.ShiftRight, pixel, shift), b.Bits(255)))
		}
	}
	return channels
}

// Pack rounds four channels to an RGBA pixel.
func (b *Builder) Pack(channels []Value) Value {
	pixel := Zero
	for i, c := range channels {
		pixel = b.emit(lanes.Pack, c, b.Bits(uint32(8*i)), pixel)
	}
	return pixel
}
