package random

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
)

func TestMain(m *testing.M) { os.Exit(testkit.Run(m)) }

var (
	firstSeed = flag.Int("from", 0, "the first seed")
	count     = flag.Int("programs", 30, "how many programs to take; `make random` takes 5,000")
)

// batches yields the first seed of each.
func batches(yield func(int) bool) {
	for first := *firstSeed; first < *firstSeed+*count && yield(first); first += Batch {
	}
}

func TestTargetsAgree(t *testing.T) {
	for _, way := range targets {
		t.Run(way.name, func(t *testing.T) {
			t.Parallel()
			refusals := 0
			for first := range batches {
				refusals += compare(t, first, way)
			}
			t.Logf("%d programs, of which %s refuses %d", *count, way.name, refusals)
			if refusals*100 > *count {
				t.Error("that is too many for the rest to say much")
			}
		})
	}
}

func TestPassesKeepThePicture(t *testing.T) {
	t.Parallel()
	for first := range batches {
		compare(t, first, passes()...)
	}
	t.Logf("%d programs through %d passes", *count, len(passes()))
}

func TestASeedGivesOneProgram(t *testing.T) {
	if a, b := Shader(Generate(7)), Shader(Generate(7)); a != b || a == Shader(Generate(7+Batch)) {
		t.Error("the text does not follow from the seed")
	}
}

// TestPortableKernelsAgree runs itself again with the vector kernels turned off.
func TestPortableKernelsAgree(t *testing.T) {
	const withoutVectors = "cpu.avx2=off,cpu.avx512f=off"
	hash := sha256.New()
	for first := range batches {
		tr := newTrial(t, batch(first)...)
		if tr.problem != nil {
			t.Fatal(tr.problem)
		}
		hash.Write(tr.want.Pix)
	}
	digest := fmt.Sprintf("the pictures hash to %x", hash.Sum(nil))
	t.Log(digest)
	if os.Getenv("GODEBUG") == withoutVectors {
		return
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.run", t.Name(), "-from", fmt.Sprint(*firstSeed), "-programs", fmt.Sprint(*count))
	again.Env = append(os.Environ(), "GODEBUG="+withoutVectors)
	if log, err := again.CombinedOutput(); err != nil || !strings.Contains(string(log), digest) {
		t.Errorf("the portable kernels draw otherwise: %v\n%s", err, log)
	}
}

func TestAPlantedFaultIsFoundAndShrunk(t *testing.T) {
	wrongShift := rewritten("a wrong shift", func(p *pass.Program) {
		p.Usage().Map(func(e *ir.Expr) *ir.Expr {
			if e.Op == ir.ShiftLeft {
				return ir.Binary(ir.ShiftRight, e.Args[0], e.Args[1])
			}
			return e
		})
	})
	for seed := range 50 {
		if o, _ := newTrial(t, Generate(seed)).take(t, wrongShift); o == differs {
			small, _ := shrunk(t, seed, wrongShift)
			if text := small.code.String(); !strings.Contains(text, "<<") || 3*len(text) > len(Generate(seed).code.String()) {
				t.Errorf("seed %d shrank to\n%s", seed, text)
			}
			return
		}
	}
	t.Error("no program shows the fault")
}
