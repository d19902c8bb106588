//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/google/pprof/profile"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

func init() { sections["check"] = checkSection }

var defaultSize, tenTimesDefault = size{scene.DefaultWidth, scene.DefaultHeight}, size{949, 538}

func checkSection(dir string) {
	compileAfresh()
	checkSample(sample())

	heading(smallShaders[0])
	var slowest cost
	for _, target := range []shaderport.Target{shaderport.GLSL, shaderport.WGSL, shaderport.Kage} {
		job := jobOf(smallShaders[0], target, defaultSize)
		c := median(func() cost { return firstDraw(job) })
		row("start and first draw, "+string(target), c, "")
		if c.wall > slowest.wall {
			slowest = c
		}
	}
	small := atSize(smallShaders[0], defaultSize, "check").measure()
	row("check on all three", small, ratio(small, slowest)+" the slowest")
	large := atSize(smallShaders[0], tenTimesDefault, "check").measureOnce()
	row("ten times the pixels", large, growth(large, small))

	heading("3 and then 30 files")
	few, many := command(program, "check", folderOf(dir, 3)).measureOnce(), command(program, "check", folderOf(dir, 30)).measureOnce()
	row("check", many, growth(many, few))
}

// sample returns 24 of the corpus's effects, or as many as SHADERPORT_SAMPLE says, evenly spread.
func sample() (title string, paths []string) {
	corpus, list := os.Getenv("SHADERPORT_CORPUS"), os.Getenv("SHADERPORT_CORPUS_LIST")
	if corpus == "" || list == "" {
		return "the examples, as the corpus is not set", []string{"examples"}
	}
	var effects []string
	for line := range strings.Lines(string(must(os.ReadFile(list)))) {
		if fields := strings.Split(line, "\t"); len(fields) > 3 && fields[3] == "effect" {
			effects = append(effects, filepath.Join(corpus, strings.Replace(fields[0], "/", "+", 1), fields[2]))
		}
	}
	count := must(strconv.Atoi(cmp.Or(os.Getenv("SHADERPORT_SAMPLE"), "24")))
	for i := range count {
		paths = append(paths, effects[i*len(effects)/count])
	}
	return fmt.Sprint(count, " effects of the corpus"), paths
}

// checkSample shares out the CPU time of one check. A child's is known once it has ended: glslang's at once,
// and the workers' when they are stopped.
func checkSample(title string, paths []string) {
	check(os.Setenv(gpu.WorkerVariable, program+"-gpu"))
	var checker shaderport.Checker
	var samples bytes.Buffer
	var heaps []int64 // after each file
	options := shaderport.CheckOptions{Progress: func([]shaderport.Result) { heaps = append(heaps, liveHeap()) }}
	runtime.GC()
	check(pprof.StartCPUProfile(&samples))
	start, own, children := time.Now(), cpuTime(), childTime()
	results := must(checker.Check(context.Background(), paths, options))
	wall, own, glslang := time.Since(start), cpuTime()-own, childTime()-children
	pprof.StopCPUProfile()
	checker.Close()
	workers := childTime() - children - glslang
	noise := time.Duration(float64(own) * labelledShare(&samples, reference.Label))
	all := own + glslang + workers

	heading(title)
	times := func(a, b time.Duration) string { return fmt.Sprintf("%.2fx", a.Seconds()/b.Seconds()) }
	row("the drivers, in their workers", cost{cpu: workers}, "")
	row("glslang", cost{cpu: glslang}, "")
	row("noisy runs", cost{cpu: noise}, times(noise, all-noise)+" all the rest")
	row("the rest of shaderport", cost{cpu: own - noise}, "")
	row("all but the noisy runs", cost{cpu: all - noise}, times(all-noise, workers)+" the drivers")
	row("all", cost{wall: wall, cpu: all}, fmt.Sprintf("%s the drivers, with %.2f cores busy", times(all, workers), all.Seconds()/wall.Seconds()))
	passed := 0
	for _, r := range results {
		if r.Status == shaderport.Pass {
			passed++
		}
	}
	most := func(heaps []int64) float64 { return float64(slices.Max(heaps)) / (1 << 20) }
	fmt.Printf("  %d of %d pass; the live heap reaches %.0f MiB in the first half, and %.0f in the second\n",
		passed, len(results), most(heaps[:(len(heaps)+1)/2]), most(heaps[len(heaps)/2:]))
}

func liveHeap() int64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return int64(live[0].Value.Uint64())
}

// labelledShare returns how much of a CPU profile has a label.
func labelledShare(samples *bytes.Buffer, label string) float64 {
	var labelled, all int64
	for _, s := range must(profile.Parse(samples)).Sample {
		if all += s.Value[0]; s.Label[label] != nil {
			labelled += s.Value[0]
		}
	}
	return float64(labelled) / float64(all)
}

func childTime() time.Duration {
	var used syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// firstDraw starts a runtime and has it draw once. Stopping it is not timed.
func firstDraw(job gpu.Job) cost {
	var workers gpu.Pool
	request := gpu.NewRequest(job)
	start, used := time.Now(), childTime()
	must(workers.Draw(context.Background(), request))
	wall := time.Since(start)
	workers.Close()
	return cost{wall: wall, cpu: childTime() - used}
}
