//go:build linux

package egl

import "github.com/shaderport/shaderport/ir"

const (
	glTriangles       = 0x0004
	glNever           = 0x0200 // the other comparisons follow
	glFront           = 0x0404
	glBack            = 0x0405
	glCW              = 0x0900
	glCullFace        = 0x0B44
	glDepthTest       = 0x0B71
	glStencilTest     = 0x0B90
	glDither          = 0x0BD0
	glBlend           = 0x0BE2
	glTexture2D       = 0x0DE1
	glUnsignedByte    = 0x1401
	glUnsignedShort   = 0x1403
	glFloat           = 0x1406
	glRed             = 0x1903
	glRGBA            = 0x1908
	glRenderer        = 0x1F01
	glVersion         = 0x1F02
	glNearest         = 0x2600
	glLinear          = 0x2601
	glMagFilter       = 0x2800
	glMinFilter       = 0x2801
	glPolygonOffset   = 0x8037
	glRGBA8           = 0x8058
	glMaxLevel        = 0x813D
	glDepthStencilOut = 0x821A
	glR32F            = 0x822E
	glTexture0        = 0x84C0
	glDepthStencil    = 0x84F9
	glUnsignedInt248  = 0x84FA
	glCubeFace0       = 0x8515
	glRGBA32F         = 0x8814
	glSeamlessCubeMap = 0x884F
	glArrayBuffer     = 0x8892
	glElementBuffer   = 0x8893
	glStaticDraw      = 0x88E4
	glDepth24Stencil8 = 0x88F0
	glFragmentShader  = 0x8B30
	glVertexShader    = 0x8B31
	glCompileStatus   = 0x8B81
	glLinkStatus      = 0x8B82
	glSRGB8Alpha8     = 0x8C43
	glComplete        = 0x8CD5
	glColorOut        = 0x8CE0
	glFramebuffer     = 0x8D40
	glFramebufferSRGB = 0x8DB9
)

var (
	textureTargets = map[ir.Dimension]uintptr{ir.Texture2D: glTexture2D, ir.Texture3D: 0x806F, ir.TextureCube: 0x8513, ir.TextureArray: 0x8C1A}
	wrapAxes       = [3]uintptr{0x2802, 0x2803, 0x8072}
	wrapModes      = map[ir.Wrap]uintptr{ir.Repeat: 0x2901, ir.ClampEdge: 0x812F, ir.Mirror: 0x8370}
	mipmapFilters  = map[ir.Filter]uintptr{ir.Point: 0x2700, ir.Bilinear: 0x2701, ir.Trilinear: 0x2703}

	blendFactors = map[ir.Factor]uintptr{
		ir.FactorZero: 0, ir.FactorOne: 1, ir.SrcColor: 0x300, ir.OneMinusSrcColor: 0x301, ir.SrcAlpha: 0x302, ir.OneMinusSrcAlpha: 0x303,
		ir.DstAlpha: 0x304, ir.OneMinusDstAlpha: 0x305, ir.DstColor: 0x306, ir.OneMinusDstColor: 0x307, ir.SrcAlphaSaturate: 0x308,
	}
	blendOps = map[ir.BlendOp]uintptr{
		ir.BlendAdd: 0x8006, ir.BlendMin: 0x8007, ir.BlendMax: 0x8008, ir.BlendSubtract: 0x800A, ir.BlendReverseSubtract: 0x800B,
	}
	stencilOps = map[ir.StencilOp]uintptr{
		ir.SetZero: 0, ir.Invert: 0x150A, ir.Keep: 0x1E00, ir.Replace: 0x1E01, ir.IncrementClamp: 0x1E02, ir.DecrementClamp: 0x1E03,
		ir.IncrementWrap: 0x8507, ir.DecrementWrap: 0x8508,
	}
)
