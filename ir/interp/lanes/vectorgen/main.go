// Command vectorgen writes the vector kernels of package lanes.
//
// The kernels are threaded: each ends by jumping to the next step's, with the step's address in a fixed register.
// Sixteen of AVX-512's registers hold a whole Vector, so there a kernel takes one operand from where the last
// left its result, and a result that nothing else reads never goes to memory.
package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

const (
	signature = "func(s *Step) uintptr"
	rowBytes  = 4 * lanes.Span
)

var (
	wide   bool // AVX-512 is being written, and not AVX2
	listed []listing

	stepAt   = reg.RDI
	stepType = reflect.TypeFor[lanes.Step]()
	held     = []reg.VecPhysical{
		reg.Z16, reg.Z17, reg.Z18, reg.Z19, reg.Z20, reg.Z21, reg.Z22, reg.Z23,
		reg.Z24, reg.Z25, reg.Z26, reg.Z27, reg.Z28, reg.Z29, reg.Z30, reg.Z31,
	}
)

// listing is a kernel's place in its instruction set.
type listing struct {
	name    string
	op      lanes.Op
	operand int
}

func main() {
	build.Package("github.com/shaderport/shaderport/ir/interp/lanes")
	build.TEXT("enter", build.NOSPLIT, signature)
	build.Doc("enter runs steps from s, and returns the address of the first that needs Go.")
	build.Pragma("noescape")
	build.Load(build.Param("s"), stepAt)
	jump(field("entry"))
	for _, wide = range []bool{false, true} {
		listed = nil
		primitives()
		steering()
		list()
	}
	build.Generate()
}

func either[T any](avx2, avx512 T) T {
	if wide {
		return avx512
	}
	return avx2
}

func fullName(name string) string { return name + either("AVX2", "AVX512") }

func symbol(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "·" + fullName(name)}, Base: reg.StaticBase}
}

func field(name string) operand.Mem {
	f, _ := stepType.FieldByName(name)
	offset := 0
	for t, i := stepType, 0; i < len(f.Index); i++ {
		offset, t = offset+int(t.Field(f.Index[i]).Offset), t.Field(f.Index[i]).Type
	}
	return operand.Mem{Base: stepAt, Disp: offset}
}

func pointer(name string) reg.Register {
	r := build.GP64()
	build.MOVQ(field(name), r)
	return r
}

// jump leaves the function, which avo's own JMP cannot.
func jump(to op) {
	build.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []op{to}, Inputs: []op{to, stepAt}, IsTerminal: true})
}

func advance() {
	build.ADDQ(operand.U32(stepType.Size()), stepAt)
	jump(field("entry"))
}

func begin(name string) { build.TEXT(fullName(name), build.NOSPLIT, signature) }

func beginListed(name string, op lanes.Op, operand int) {
	begin(name)
	listed = append(listed, listing{name, op, operand})
}

// source walks the rows of an operand. One that is the same in all lanes has a single row.
type source struct{ row, stride reg.Register }

func open(name string) source {
	s := source{pointer(name), build.GP64()}
	build.MOVBQZX(field("Mask"+name), s.stride)
	build.ANDQ(operand.U32(rowBytes), s.stride)
	return s
}

// walk gives visit each register's worth of some rows of the sources.
func walk(rows int, sources []source, visit func(n int, at []op)) {
	size := either(32, 64)
	for n := range rows * rowBytes / size {
		at := make([]op, len(sources))
		for i, s := range sources {
			if s.row != nil {
				at[i] = operand.Mem{Base: s.row, Disp: n * size % rowBytes}
			} else if wide {
				at[i] = held[n]
			}
		}
		visit(n, at)
		for _, s := range sources {
			if s.row != nil && (n+1)*size%rowBytes == 0 {
				build.ADDQ(s.stride, s.row)
			}
		}
	}
}

// produce has a Vector made, some rows at a time, and goes on to the next step. Compute says what each register gets.
func produce(rows int, compute func(rows int, put func(n int, into func(out vec)))) {
	if wide {
		compute(lanes.Height, func(n int, into func(vec)) { into(held[n]) })
		build.CMPB(field("stores"), operand.U8(0))
		build.JNE(operand.LabelRef("store"))
		advance()
		build.Label("store")
		jump(symbol("store"))
		return
	}
	dst, end := pointer("Dst"), build.GP64()
	build.LEAQ(operand.Mem{Base: dst, Disp: 4 * lanes.Count}, end)
	build.Label("rows")
	compute(rows, func(n int, into func(vec)) {
		out := fresh()
		into(out)
		build.VMOVUPS(out, operand.Mem{Base: dst, Disp: 32 * n})
	})
	build.ADDQ(operand.U32(rows*rowBytes), dst)
	build.CMPQ(dst, end)
	build.JNE(operand.LabelRef("rows"))
	advance()
}

// kernel writes a primitive, once for each of its first operands that can be held. Prepare runs once in each.
func kernel(name string, primitive lanes.Op, operands int, prepare func() formula) {
	variants := operands
	if primitive.IsNoisy() || primitive == lanes.Hash {
		variants = 2 // their C is seldom a result
	}
	for holds := range either(1, variants) {
		beginListed(name+either("", "ABC"[holds:][:1]), primitive, holds)
		sources := make([]source, 3)
		for i := range operands {
			if !wide || i != holds {
				sources[i] = open("ABC"[i:][:1])
			}
		}
		do := prepare()
		produce(1, func(rows int, put func(int, func(vec))) {
			walk(rows, sources, func(n int, at []op) { put(n, func(out vec) { do(load(at[0]), at[1], at[2], out) }) })
		})
	}
}

// ddy pairs rows, so it takes its operand from memory.
func ddy() {
	beginListed("ddy", lanes.Ddy, 0)
	a, size := open("A"), either(32, 64)
	produce(2, func(rows int, put func(int, func(vec))) {
		for row := 0; row < rows; row += 2 {
			for offset := 0; offset < rowBytes; offset += size {
				below := operand.Mem{Base: a.row, Disp: offset}
				above := load(below.Idx(a.stride, 1))
				for _, r := range []int{row, row + 1} {
					put((r*rowBytes+offset)/size, func(out vec) { build.VSUBPS(below, above, out) })
				}
			}
			build.LEAQ(operand.Mem{Base: a.row, Index: a.stride, Scale: 2}, a.row)
		}
	})
}

// steering writes the steps that compute nothing.
func steering() {
	beginListed("nothing", lanes.Nothing, 0)
	advance()

	beginListed("stop", lanes.Stop, 0)
	build.VZEROUPPER()
	build.Store(stepAt, build.ReturnIndex(0))
	build.RET()

	beginListed("watch", lanes.Watch, 0)
	unlessAny()
	jump(symbol("stop"))
	build.Label("none")
	advance()

	beginListed("skip", lanes.Skip, 0)
	unlessAny()
	advance()
	build.Label("none")
	distance := build.GP64()
	build.MOVLQSX(field("Jump"), distance)
	build.IMUL3Q(operand.U32(stepType.Size()), distance, distance)
	build.ADDQ(distance, stepAt)
	jump(field("entry"))
	if !wide {
		return
	}

	begin("load")
	walk(lanes.Height, []source{open("A")}, func(n int, at []op) { build.VMOVUPS(at[0], held[n]) })
	jump(field("kernel"))

	begin("store")
	dst := pointer("Dst")
	for n, r := range held {
		build.VMOVUPS(r, operand.Mem{Base: dst, Disp: 64 * n})
	}
	advance()
}

// unlessAny goes to the label none if the condition A holds in no lane.
func unlessAny() {
	var a source
	if !wide {
		a = open("A")
	}
	var unions [4]vec // several, so that they do not wait for each other
	walk(lanes.Height, []source{a}, func(n int, at []op) {
		if union := &unions[n%len(unions)]; *union == nil {
			*union = load(at[0])
		} else {
			*union = apply(build.VORPS, at[0], *union)
		}
	})
	any := signs(apply(build.VORPS, apply(build.VORPS, unions[0], unions[1]), apply(build.VORPS, unions[2], unions[3])))
	either(build.VTESTPS, build.KORTESTW)(any, any)
	build.JEQ(operand.LabelRef("none"))
}

// list writes the function that fills an instructionSet.
func list() {
	build.TEXT(fullName("list"), build.NOSPLIT, "func(set *instructionSet)")
	set := build.Dereference(build.Param("set"))
	address := func(name string) reg.Register {
		r := build.GP64()
		build.LEAQ(symbol(name), r)
		return r
	}
	for _, l := range listed {
		build.Store(address(l.name), set.Field("kernels").Index(int(l.op)).Index(l.operand))
	}
	if wide {
		build.Store(address("load"), set.Field("load"))
	}
	build.RET()
}
