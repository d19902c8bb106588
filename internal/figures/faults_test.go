package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/faults"
	"github.com/shaderport/shaderport/ir"
)

const (
	leastFaults   = 1000
	defaultFaults = 1600 // so that over a thousand are real; SHADERPORT_FAULTS=N plants N
	witnessCases  = 4
)

var (
	faultTargets    = []shaderport.Target{shaderport.GLSL, shaderport.WGSL, shaderport.Kage}
	fixedTolerances = []int{2, 25}
)

// subject is a shader, the faults that are planted in it one at a time, and what came of them.
type subject struct {
	row
	number   int
	places   []faults.Fault
	chosen   []faults.Fault
	planted  int
	real     []outcome
	unspoilt map[shaderport.Target]shaderport.Result
}

type outcome struct {
	faults.Fault
	result shaderport.Result
}

func findPlaces(rows []row) []*subject {
	subjects := make([]*subject, len(rows))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range rows {
		subjects[i] = &subject{row: r, number: i, unspoilt: map[shaderport.Target]shaderport.Result{}}
		group.Go(func() error {
			if s, err := shaderport.Load(r.path, r.options()); err == nil && translates(s, s.IR.Passes, shaderport.GLSL) {
				subjects[i].places = faults.List(s.IR)
			}
			return nil
		})
	}
	group.Wait()
	return subjects
}

// choose takes the kinds in turn, and for each the shaders in turn, so that no kind and no long shader weighs most.
func choose(subjects []*subject, count int, random *rand.Rand) {
	type place struct {
		*subject
		fault faults.Fault
		round int
	}
	queues := map[faults.Kind][]place{}
	for _, s := range subjects {
		rounds := map[faults.Kind]int{}
		for _, i := range random.Perm(len(s.places)) {
			f := s.places[i]
			queues[f.Kind] = append(queues[f.Kind], place{s, f, rounds[f.Kind]})
			rounds[f.Kind]++
		}
	}
	longest := 0
	for _, kind := range faults.Kinds {
		queue := queues[kind]
		random.Shuffle(len(queue), func(i, j int) { queue[i], queue[j] = queue[j], queue[i] })
		slices.SortStableFunc(queue, func(a, b place) int { return a.round - b.round })
		longest = max(longest, len(queue))
	}
	for turn := range longest {
		for _, kind := range faults.Kinds {
			if queue := queues[kind]; turn < len(queue) && count > 0 {
				queue[turn].chosen = append(queue[turn].chosen, queue[turn].fault)
				count--
			}
		}
	}
}

func translates(s *shaderport.Shader, passes []*ir.Pass, target shaderport.Target) bool {
	other := *s
	other.IR = new(*s.IR)
	other.IR.Passes = passes
	translations, _ := other.Translate(target)
	return translations != nil
}

// targetFor gives the shaders the targets in turn. It moves on from one that refuses, as Kage does moved vertices.
func (s *subject) targetFor(shader *shaderport.Shader, f faults.Fault) shaderport.Target {
	passes := slices.Clone(shader.IR.Passes)
	for _, pass := range shader.IR.Passes {
		passes = append(passes, f.Spoil(shader.IR, pass))
	}
	if target := faultTargets[s.number%len(faultTargets)]; translates(shader, passes, target) {
		return target
	}
	return faultTargets[s.number%2]
}

func (s *subject) try(ctx context.Context, checker *shaderport.Checker) error {
	shader, err := shaderport.Load(s.path, s.options())
	if err != nil {
		return err
	}
	witness, err := faults.NewWitness(ctx, shader.IR, image.Pt(corpusWidth, corpusHeight), witnessCases, rand.New(rand.NewPCG(2, uint64(s.number))))
	if err != nil {
		return err
	}
	check := func(target shaderport.Target, spoil func(*ir.Shader, *ir.Pass) *ir.Pass) (shaderport.Result, error) {
		results, err := checker.Check(ctx, []string{s.path}, shaderport.CheckOptions{Options: s.options(), Targets: []shaderport.Target{target}, Spoil: spoil})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return shaderport.Result{}, err
		}
		return results[0], nil
	}
	for _, f := range s.chosen {
		real, err := witness.IsReal(ctx, f)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			continue // it leaves no picture to compare
		}
		if real {
			target := s.targetFor(shader, f)
			if _, known := s.unspoilt[target]; !known {
				result, err := check(target, func(_ *ir.Shader, pass *ir.Pass) *ir.Pass { return pass })
				if err != nil {
					return err
				}
				s.unspoilt[target] = result
			}
			result, err := check(target, f.Spoil)
			if err != nil {
				return err
			}
			if result.Diagnostics.Has(diag.Limit) {
				continue // a loop no longer ends in one of check's own cases, so no GPU was given it
			}
			s.real = append(s.real, outcome{f, result})
		}
		s.planted++
	}
	return nil
}

// tryAll gives each core its own runtimes. It stops just short of the test's deadline, so that there is a report.
func tryAll(t *testing.T, subjects []*subject) {
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-15*time.Second))
		defer cancel()
	}
	queue := make(chan *subject, len(subjects))
	for _, i := range rand.New(rand.NewPCG(3, 0)).Perm(len(subjects)) {
		if subjects[i].chosen != nil {
			queue <- subjects[i]
		}
	}
	close(queue)
	var group errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			var checker shaderport.Checker
			defer checker.Close()
			for s := range queue {
				if err := s.try(ctx, &checker); ctx.Err() != nil {
					fmt.Printf("out of time in %s\n", s.path)
					break
				} else if err != nil {
					t.Errorf("%s: %v", s.path, err)
				}
			}
			return nil
		})
	}
	group.Wait()
}

func largestDifference(r shaderport.Result) (largest int) {
	for _, c := range r.Cases {
		largest = max(largest, int(c.Largest))
	}
	return largest
}

// missed says why the outcome is no catch. A shader that fails without the fault, or for another reason, proves nothing.
func (o outcome) missed(unspoilt shaderport.Result) error {
	switch r := o.result; {
	case r.Status != shaderport.Fail:
		return fmt.Errorf("%s on %s, off by at most %d in %d pictures", r.Status, r.Target, largestDifference(r), len(r.Cases))
	case !slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == diag.Mismatch }):
		return fmt.Errorf("fails on %s, but not by its picture: %v", r.Target, firstError(r.Diagnostics))
	case unspoilt.Status == shaderport.Fail:
		return fmt.Errorf("fails on %s without the fault too", r.Target)
	}
	return nil
}

func (o outcome) misblamed() error {
	i := slices.IndexFunc(o.result.Cases, func(c shaderport.Case) bool { return c.Blame != nil })
	if i < 0 {
		return fmt.Errorf("no line is blamed on %s", o.result.Target)
	}
	if b := o.result.Cases[i].Blame; b.File != o.File || b.Line != o.Line {
		return fmt.Errorf("%s blames line %d, where %s is %s and not %s", o.result.Target, b.Line, b.Name, b.Target, b.Reference)
	}
	return nil
}

// tally counts real faults, and those that each rule catches.
type tally struct {
	real, caught, blamed int
	byTolerance          [2]int
}

func (c *tally) add(o outcome, caught bool) {
	c.real++
	if caught {
		if c.caught++; o.misblamed() == nil {
			c.blamed++
		}
	}
	for i, tolerance := range fixedTolerances {
		if largestDifference(o.result) > tolerance {
			c.byTolerance[i]++
		}
	}
}

func (c *tally) print(name string) {
	of := func(n int) float64 { return 100 * float64(n) / float64(max(c.real, 1)) }
	fmt.Printf("%-24s %6d %7.1f%% %7.1f%% %7.1f%% %7.1f%%\n", name, c.real, of(c.caught), of(c.byTolerance[0]), of(c.byTolerance[1]), of(c.blamed))
}

func printFalseAlarms(subjects []*subject) {
	var checks, alarms int
	var byTolerance [2]int
	for _, s := range subjects {
		for _, r := range s.unspoilt {
			if checks++; r.Status == shaderport.Fail {
				alarms++
			}
			for i, tolerance := range fixedTolerances {
				if largestDifference(r) > tolerance {
					byTolerance[i]++
				}
			}
		}
	}
	fmt.Printf("false alarms in %d checks with no fault: check %d, a fixed 2/255 %d, a fixed 25/255 %d\n", checks, alarms, byTolerance[0], byTolerance[1])
}

// TestFaults plants faults in what the back ends are given, and counts those that check catches and blames.
// The fixed tolerances see the same pictures, which end at the first that check fails.
func TestFaults(t *testing.T) {
	subjects := findPlaces(effects(corpus(t)))
	count, _ := strconv.Atoi(os.Getenv("SHADERPORT_FAULTS"))
	choose(subjects, cmp.Or(count, defaultFaults), rand.New(rand.NewPCG(1, 0)))
	tryAll(t, subjects)

	var caught, blamed share
	planted, tallies := 0, map[string]*tally{}
	for _, s := range subjects {
		planted += s.planted
		for _, o := range s.real {
			miss := o.missed(s.unspoilt[o.result.Target])
			caught.add(o.String(), miss)
			if miss == nil {
				blamed.add(o.String(), o.misblamed())
			} else {
				blamed.add(o.String(), errors.New("not caught"))
			}
			for _, group := range []string{string(o.Kind), string(o.result.Target), "all"} {
				tallies[group] = cmp.Or(tallies[group], new(tally))
				tallies[group].add(o, miss == nil)
			}
		}
	}
	fmt.Printf("%d faults planted\n%-24s %6s %8s %8s %8s %8s\n", planted, "", "real", "check", "2/255", "25/255", "blamed")
	for _, group := range slices.Concat(names(faults.Kinds), names(faultTargets), []string{"all"}) {
		cmp.Or(tallies[group], new(tally)).print(group)
	}
	printFalseAlarms(subjects)
	caught.require(t, "real faults caught", 98)
	blamed.require(t, "real faults blamed on the right line", 90)
	if sampled := count > 0 && count < leastFaults || os.Getenv("SHADERPORT_SAMPLE") != ""; planted < leastFaults && !sampled {
		t.Errorf("only %d faults were planted, not %d", planted, leastFaults)
	}
}

func names[T ~string](list []T) (texts []string) {
	for _, name := range list {
		texts = append(texts, string(name))
	}
	return texts
}
