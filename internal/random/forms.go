package random

import "strings"

// form is one way to make a value of some type. In its text, each $ and the letter after it stand for an operand:
//
//	T  of that type       t  of any type that gives way to it  S  a scalar of its kind  c  a scalar condition
//	B  bools of its shape I  ints of its shape                 U  uints of its shape    F  floats of its shape
//	N  a vector of its kind, of a length that all the Ns share  n  a whole float from -4 to 4, of its shape
type form struct {
	text  string
	bound func(operands []expr) bound // of a float
}

func forms(bound func([]expr) bound, texts string) (all []form) {
	for text := range strings.SplitSeq(texts, ";") {
		all = append(all, form{strings.TrimSpace(text), bound})
	}
	return all
}

func folded(f func(a, b bound) bound) func([]expr) bound {
	return func(operands []expr) bound {
		b := operands[0].bound
		for _, e := range operands[1:] {
			b = f(b, e.bound)
		}
		return b
	}
}

var (
	sum     = folded(bound.plus)
	product = folded(bound.times)
	largest = folded(bound.either)
)

func always(b bound) func([]expr) bound { return func([]expr) bound { return b } }
func whole(operands []expr) bound       { return bound{operands[0].size + 1, 0} }
func dotted(operands []expr) bound      { return product(operands).scaled(4) }
func divided(operands []expr) bound     { return operands[0].times(bound{1, 2}) }

// polynomial bounds a sum of a few products, in which each operand comes at most once.
func polynomial(operands []expr) bound { return product(operands).scaled(3) }

const (
	choices = "($c ? $T : $t); ($c ? $t : $T); ($B ? $T : $T)"
	orders  = "min($T, $t); max($t, $T); abs($T); (-$T); (+$T); clamp($T, -2, 3); clamp($T, 3, 2);" + choices
	// Each divisor is neither 0 nor -1.
	integers = `($T + $t); ($t - $T); ($T * $t); ($T & $t); ($t | $T); ($T ^ $t); (~$T); ($T << $I); ($T >> $U); ($T << 31); ($T >> 33);
		($T / 3); ($T % 5); ($T / (($t & 7) + 1)); ($t % ($T & 0xffff | 2)); mad($T, $t, $t); firstbithigh($T); firstbitlow($T);` + orders
	// What is not exact gets whole arguments, and is cut off far from any step.
	inexact = `floor(sin($n) * 4 + 0.5); floor(cos($n) * 4 + 0.25); floor(sqrt(abs($n)) * 4 + 0.5); floor(exp2($n) + 0.3); floor(atan2($n, 2) * 4 + 0.5);
		floor(log2(abs($n) + 1) * 4 + 0.5); floor(pow(abs($n) + 1, 1.5) + 0.5); floor(tanh($n) * 4 + 0.5); floor(smoothstep(-4, 4, $n) * 8 + 0.3);
		floor(smoothstep(4, -4, $n) * 8 + 0.3); floor($n / 3 + 0.5); floor(rcp($n + 5) * 8 + 0.2); round(pow($n, 2)); round(ldexp($n, 1))`
)

// byComponent holds the forms that suit any shape.
var byComponent = [...][][]form{
	boolean: {
		forms(nil, "($F < $F); ($F >= $F); ($F == $F); ($F <= 1); (0.5 > $F); ($I > $I); ($I != $I); ($I <= 0); ($U < $U); ($U >= $I); ($U > 7); (($I & 1) == 0)"),
		forms(nil, "($T && $t); ($t || $T); (!$T); (!$F); ($I && $F); ($T == $t); ($T != $T); isnan($F); isfinite($F);"+choices),
	},
	signed: {
		forms(nil, integers),
		forms(nil, "($T / -3); ($T % (-2 - ($T & 7))); sign($T); sign($F); ($B + $B); (-$B); asint($U); asint(abs($F) + 1)"),
	},
	unsigned: {
		forms(nil, integers),
		forms(nil, "($T / ($T | 1)); ($T % ($T | 0x80000000)); countbits($T); reversebits($T); asuint($I); asuint(abs($F) + 1)"),
	},
	float: {
		forms(sum, "($T + $t); ($t - $T); ($T - $t); ($t + $T)"),
		forms(product, "($T * $t); ($t * $T)"),
		forms(func(operands []expr) bound { return largest(operands).either(bound{4, 0}) }, orders+"; saturate($T); frac($T); fmod($T, 4); ($T % -2); step($T, $t)"),
		append(forms(whole, "floor($T); ceil($T); round($T); trunc($T)"), forms(divided, "($T / 4); ($T / -2.0); ($T / (1 << ($I & 1)))")...),
		append(forms(polynomial, "lerp($T, $t, $t); lerp($T, $T, $S); mad($t, $T, $t)"), forms(always(bound{16, 0}), inexact)...),
	},
}

// reductions make a scalar.
var reductions = [...][]form{
	boolean:  forms(nil, "any($N); all($N); any($N != $N); (!all($N))"),
	signed:   forms(nil, "dot($N, $N)"),
	unsigned: forms(nil, "dot($N, $N)"),
	float:    forms(dotted, "dot($N, $N); mul($N, $N)"),
}

var cross = form{"cross($T, $T)", dotted}
