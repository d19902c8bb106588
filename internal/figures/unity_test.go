package figures

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

// direction is a part of the corpus, and where it goes.
type direction struct {
	target shaderport.Target
	from   []string
	goal   float64
}

var directions = []direction{{shaderport.URP, []string{"builtin", "ppv2"}, 92}, {shaderport.Builtin, []string{"urp"}, 85}}

func (d direction) effects(t *testing.T) []row {
	return slices.DeleteFunc(effects(corpus(t)), func(r row) bool { return !slices.Contains(d.from, r.pipeline) })
}

// inParallel calls work for each item on all cores, and returns what it gives in the items' order.
func inParallel[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error {
			results[i] = work(item)
			return nil
		})
	}
	_ = group.Wait()
	return results
}

// convert returns each effect's result.
func (d direction) convert(t *testing.T) (all []shaderport.Result) {
	for _, r := range d.effects(t) {
		results, err := shaderport.Convert(t.Context(), []string{r.path}, shaderport.ConvertOptions{Options: r.options(), Targets: []shaderport.Target{d.target}, OutDir: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, results...)
	}
	return all
}

func TestUnitySeeds(t *testing.T) {
	for _, seed := range []struct {
		name   string
		target shaderport.Target
		form   parser.Geometry
	}{
		{"BlackHoleDistortion", shaderport.URP, ""}, {"BlackHoleDistortion", shaderport.URP, parser.OnQuad},
		{"BlackHoleDistortion", shaderport.Builtin, parser.OnQuad}, {"HeatDistortion", shaderport.Builtin, ""},
	} {
		path := filepath.Join(testkit.Env(t, "SHADERPORT_SEEDS"), seed.name+".shader")
		results, err := shaderport.Check(t.Context(), []string{path}, shaderport.CheckOptions{Targets: []shaderport.Target{seed.target}, As: seed.form})
		if err != nil || results[0].Status != shaderport.Pass {
			t.Fatal(seed, results, err)
		}
		fmt.Printf("%s to %s %s: passes in %d cases\n", seed.name, seed.target, seed.form, len(results[0].Cases))
	}
}

func TestUnityConverts(t *testing.T) {
	for _, d := range directions {
		var converted share
		for _, r := range d.convert(t) {
			var problem error
			if r.Status != shaderport.OK {
				cause := firstError(r.Diagnostics)
				problem = fmt.Errorf("%s: %s: %s (%s)", r.Status, cause.Code, cause.Message, cause.Hint)
			}
			converted.add(filepath.Base(r.File), problem)
		}
		converted.require(t, "converted to "+string(d.target), d.goal)
	}
}

func (d direction) check(t *testing.T, r row, set headerSet) shaderport.Result {
	options := shaderport.CheckOptions{Options: r.options(), Targets: []shaderport.Target{d.target}}
	if set.pipeline != "" { // each case reads the real headers again, so at first there are few
		options.IncludeDirs, options.Defines, options.Cases = set.dirs, []string{"UNITY_VERSION=" + set.version}, 2
	}
	results, err := shaderport.Check(t.Context(), []string{r.path}, options)
	if err == nil && options.Cases != 0 && results[0].Status == shaderport.Inconclusive {
		options.Cases = 0
		results, err = shaderport.Check(t.Context(), []string{r.path}, options)
	}
	if err != nil {
		t.Error(err)
		return shaderport.Result{Status: shaderport.Pass}
	}
	return results[0]
}

func TestUnityVerdicts(t *testing.T) {
	for _, d := range directions {
		counts := d.verdicts(t, headerSet{}, "shaderport's headers")
		if counts[shaderport.Inconclusive]*100 > 4*(counts[shaderport.Pass]+counts[shaderport.Inconclusive]) {
			t.Error("more than 4% are inconclusive")
		}
	}
}

func TestUnityVerdictsWithRealHeaders(t *testing.T) {
	for _, d := range directions {
		for _, set := range realHeaders(t) {
			if set.pipeline == string(d.target) {
				d.verdicts(t, set, "the headers of "+set.version)
			}
		}
	}
}

// verdicts prints and counts the statuses, of which none may be a failure.
func (d direction) verdicts(t *testing.T, set headerSet, headers string) map[shaderport.Status]int {
	counts := map[shaderport.Status]int{}
	for _, result := range inParallel(d.effects(t), func(r row) shaderport.Result { return d.check(t, r, set) }) {
		if counts[result.Status]++; result.Status != shaderport.Pass {
			fmt.Printf("  %s: %s: %s\n", filepath.Base(result.File), result.Status, firstError(result.Diagnostics).Message)
		}
	}
	fmt.Printf("%s, with %s: %v\n", d.target, headers, counts)
	if counts[shaderport.Fail] > 0 {
		t.Error("a variant fails")
	}
	return counts
}

// TestUnityCompiles hands each variant to SHADERPORT_UNITY_COMPILE, a command that takes a folder of headers, shaders and macros.
func TestUnityCompiles(t *testing.T) {
	compiler := testkit.Env(t, "SHADERPORT_UNITY_COMPILE")
	for _, d := range directions {
		results := slices.DeleteFunc(d.convert(t), func(r shaderport.Result) bool { return r.Status != shaderport.OK })
		for _, set := range realHeaders(t) {
			if set.pipeline != string(d.target) {
				continue
			}
			var compiles share
			for i, err := range inParallel(results, func(r shaderport.Result) error {
				out, err := exec.CommandContext(t.Context(), compiler, set.dirs[0], r.Outputs[0], "-DUNITY_VERSION="+set.version).CombinedOutput()
				if err != nil {
					return errors.New(string(out[bytes.LastIndexByte(out, '\t')+1:]))
				}
				return nil
			}) {
				compiles.add(filepath.Base(results[i].File), err)
			}
			compiles.require(t, "compiles against "+set.pipeline+" "+set.version, 97)
		}
	}
}
