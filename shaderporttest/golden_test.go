package shaderporttest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/golden"
)

// As in many packages that import this one.
var _ = flag.Bool("update", false, "rewrite the goldens of the examples")

func TestTheExamples(t *testing.T) { Golden(t, "../examples", "../examples/goldens") }

// recorder is a test whose failure is kept to be looked at.
type recorder struct {
	testing.TB
	failed bool
	log    string
}

func (r *recorder) Logf(format string, args ...any) { r.log += fmt.Sprintf(format, args...) + "\n" }

func (r *recorder) Errorf(format string, args ...any) {
	r.failed = true
	r.Logf(format, args...)
}

func setFlag(t *testing.T, name, value string) {
	f := flag.Lookup(name).Value
	was := f.String()
	t.Cleanup(func() { _ = f.Set(was) })
	if err := f.Set(value); err != nil {
		t.Fatal(err)
	}
}

func TestAGoldensLife(t *testing.T) {
	goldens, kept := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", kept)
	t.Setenv("TMP", kept)
	for _, name := range []string{"update", updateFlag, "test.artifacts"} {
		setFlag(t, name, "false")
	}
	expect := func(blue string, failed bool, logged ...string) {
		t.Helper()
		options := shaderport.Options{Width: 20, Height: 10}
		options.Overlay = map[string]string{"a.hlsl": "float4 main(float2 uv : TEXCOORD0) : SV_Target { return float4(uv, " + blue + ", 1); }"}
		r := &recorder{TB: t}
		GoldenWith(r, "a.hlsl", goldens, options)
		if r.failed != failed {
			t.Errorf("with %s, failed is %v:\n%s", blue, r.failed, r.log)
		}
		for _, text := range logged {
			if !strings.Contains(r.log, text) {
				t.Errorf("with %s, the log lacks %q:\n%s", blue, text, r.log)
			}
		}
	}
	const corner = "uv.x > 0.75 && uv.y > 0.5"

	expect("0", true, "a.png does not exist", "-shaderport.update")
	setFlag(t, updateFlag, "true")
	expect("0", false, "wrote")
	expect("nothing", true, "a.hlsl:1:")
	setFlag(t, updateFlag, "false")
	expect("0", false)

	expect(corner, true, "25 pixels", "from pixel 15,0 to 19,4")
	pictures, _ := filepath.Glob(filepath.Join(kept, "*", "a.*.png"))
	if len(pictures) != 3 {
		t.Fatalf("kept %q", pictures)
	}
	diff, err := golden.Read(files.Folder(filepath.Dir(pictures[0])), pictures[0])
	if err != nil || diff.NRGBAAt(15, 4) != changed || diff.NRGBAAt(14, 4) == changed {
		t.Errorf("%s marks the wrong pixels: %v", pictures[0], err)
	}

	if err := os.WriteFile(filepath.Join(goldens, "a.png"), []byte("damaged"), 0o666); err != nil {
		t.Fatal(err)
	}
	expect(corner, true, "cannot be read", "a.got.png")
	setFlag(t, "update", "true")
	expect(corner, false, "wrote")
}

func TestAMisspeltPathFails(t *testing.T) {
	r := &recorder{TB: t}
	Golden(r, "absent.shader", t.TempDir())
	if !r.failed {
		t.Error("it passed")
	}
}
