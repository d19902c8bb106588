package glsl

import (
	"strings"
	"sync"

	"github.com/shaderport/shaderport/backends/printer"
)

// Reserved lists the keywords and built-in functions of every GLSL version, since drivers differ on which they refuse.
const Reserved = `main attribute const uniform varying buffer shared coherent volatile restrict readonly writeonly atomic_uint layout
	centroid flat smooth noperspective patch sample break continue do for while switch case default if else subroutine in out inout
	float double int void bool true false invariant precise discard return uint lowp mediump highp precision struct
	common partition active asm class union enum typedef template this resource goto inline noinline public static extern external
	interface long short half fixed unsigned superp input output filter sizeof cast namespace using packed row_major demote
	radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt inversesqrt
	abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep isnan isinf fma frexp ldexp
	floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16
	packHalf2x16 unpackHalf2x16 packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 length distance dot cross normalize
	faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse lessThan lessThanEqual greaterThan
	greaterThanEqual equal notEqual any all not bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB findMSB
	texture textureSize textureProj textureLod textureOffset texelFetch texelFetchOffset textureProjOffset textureLodOffset
	textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset textureGather
	texture1D texture2D texture3D textureCube texture2DLod texture2DProj shadow2D dFdx dFdy fwidth noise1 noise2 noise3 noise4
	ftransform barrier sampler samplerShadow min3 max3 mid3`

var reserved = sync.OnceValue(func() printer.Words { return printer.Reserve(Reserved) })

func isReserved(name string) bool { return reserved()[name] || isTypeName(name) }

// isTypeName matches vec3, dmat2x4, usampler2DArray and the rest of their families.
func isTypeName(name string) bool {
	for _, family := range []string{"vec", "mat", "sampler", "image"} {
		prefix, rest, found := strings.Cut(name, family)
		if found && len(prefix) <= 1 && strings.Contains("bdfhiu", prefix) && rest != "" && !strings.HasSuffix(rest, "_") &&
			(rest[0] >= '1' && rest[0] <= '4' || len(family) > 3 && strings.ContainsRune("BCE", rune(rest[0]))) {
			return true
		}
	}
	return false
}
