package figures

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

func TestMain(m *testing.M) { os.Exit(testkit.Run(m)) }

// share counts successes, and keeps a line about each failure.
type share struct {
	good     int
	failures []string
}

func (s *share) add(name string, err error) {
	if err == nil {
		s.good++
	} else {
		s.failures = append(s.failures, name+": "+strings.Join(strings.Fields(err.Error()), " "))
	}
}

func (s *share) percent() float64 { return 100 * float64(s.good) / float64(s.good+len(s.failures)) }

func (s *share) require(t *testing.T, what string, percent float64) {
	t.Helper()
	for _, failure := range s.failures {
		fmt.Printf("  %.300s\n", failure)
	}
	fmt.Printf("%s: %d of %d, %.1f%%\n", what, s.good, s.good+len(s.failures), s.percent())
	if !(s.percent() >= percent) {
		t.Errorf("%s: %.1f%% is below %v%%", what, s.percent(), percent)
	}
}

// number is a JSON number, or a string for one that is not finite.
type number float64

func (n *number) UnmarshalJSON(text []byte) error {
	_, err := fmt.Sscan(strings.Replace(strings.Trim(string(text), `"`), "inity", "", 1), (*float64)(n))
	return err
}

type conformanceCase struct {
	ID, Source string
	Reject     bool
	Uniforms   map[string][]number
	Size       [2]int
	Clear      [4]float32
	Probes     []struct {
		X, Y int
		RGBA []number
		ULP  int64
	}
}

func (c *conformanceCase) options() shaderport.Options {
	o := shaderport.Options{Width: c.Size[0], Height: c.Size[1]}
	o.Values = map[string][]float64{}
	for name, numbers := range c.Uniforms {
		for _, n := range numbers {
			o.Values[name] = append(o.Values[name], float64(n))
		}
	}
	return o
}

// ordinal numbers the floats in order, with both zeros at 0.
func ordinal(x float32) int64 {
	n := int64(math.Float32bits(x) &^ (1 << 31))
	if x < 0 {
		return -n
	}
	return n
}

func (c *conformanceCase) verify(pixel func(x, y int) ([4]float32, error)) error {
	for _, p := range c.Probes {
		got, err := pixel(p.X, p.Y)
		if err != nil {
			return err
		}
		for i, n := range p.RGBA {
			want := float32(n)
			if off := ordinal(got[i]) - ordinal(want); max(off, -off) > p.ULP && (want == want || got[i] == got[i]) {
				return fmt.Errorf("got %v, want %v within %d ulp", got, p.RGBA, p.ULP)
			}
		}
	}
	return nil
}

func (c *conformanceCase) onReference(s *shaderport.Shader) error {
	return c.verify(func(x, y int) ([4]float32, error) {
		f, err := s.Trace(context.Background(), image.Pt(x, c.Size[1]-1-y))
		if f.Discarded {
			return c.Clear, err
		}
		return f.Color, err
	})
}

func (c *conformanceCase) onTarget(t *testing.T, s *shaderport.Shader, target shaderport.Target) error {
	translations, diagnostics := s.Translate(target)
	if translations == nil {
		return diagnostics
	}
	set, err := scene.New(s.IR, scene.Settings{Width: c.Size[0], Height: c.Size[1], Values: c.options().Values})
	if err != nil {
		return err
	}
	job := gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Translation: translations[0]}
	if target == shaderport.Kage { // it has no float targets, so it need only draw
		_, err = testkit.Draw(t, job)
		return err
	}
	if err := testkit.Compile(t, job.Translation); err != nil {
		return err
	}
	pixel, err := testkit.DrawFloats(t, job, c.Clear)
	if err != nil {
		return err
	}
	return c.verify(func(x, y int) ([4]float32, error) { return pixel(x, y), nil })
}

func TestConformance(t *testing.T) {
	file, err := os.Open(filepath.Join(testkit.Env(t, "SHADERPORT_CONFORMANCE"), "cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var reference, rejected share
	targets := make([]share, len(shaderport.Targets))
	for cases := json.NewDecoder(file); cases.More(); {
		var c conformanceCase
		if err := cases.Decode(&c); err != nil {
			t.Fatal(err)
		}
		s, err := shaderport.Load(testkit.Write(t, "case.hlsl", c.Source), c.options())
		switch {
		case c.Reject && err == nil:
			rejected.add(c.ID, fmt.Errorf("accepted: %s", c.Source))
		case c.Reject && strings.Contains(err.Error(), "[internal]"):
			rejected.add(c.ID, err)
		case c.Reject:
			rejected.add(c.ID, nil)
		case err != nil:
			reference.add(c.ID, err)
			for i := range targets {
				targets[i].add(c.ID, err)
			}
		default:
			reference.add(c.ID, c.onReference(s))
			for i, target := range shaderport.Targets {
				targets[i].add(c.ID, c.onTarget(t, s, target))
			}
		}
	}
	reference.require(t, "values on the reference", 99)
	for i, target := range shaderport.Targets {
		if target == shaderport.Kage {
			targets[i].require(t, "drawn by kage", 97)
		} else {
			targets[i].require(t, "values on "+string(target), 97)
		}
	}
	rejected.require(t, "rejected", 90)
}
