package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/synth"
)

func init() {
	sections["convert"] = convertSection
	sections["convert-corpus"] = corpusSection
	sections["convert-growth"] = growthSection
}

// inspect stands among the targets for the command of that name.
const inspect = "inspect"

var (
	convertTargets = []string{"glsl", "glsl-es", "wgsl", "kage", "urp", "builtin", "web"}
	fileTargets    = append(convertTargets, inspect)
	// The peer is given one program, so these have one pass: a Built-in shader and a URP one.
	smallShaders = []string{"examples/BlackHole.shader", "examples/HeatHaze.shader"}
)

func convertSection(dir string) {
	var small cost
	for _, path := range smallShaders {
		theirs := peer(dir, path).measure()
		small = cost{small.wall + theirs.wall, small.cpu + theirs.cpu, max(small.memory, theirs.memory)}
		compareFile(dir, path, path, theirs)
	}
	for _, shape := range synth.Shapes {
		path := generate(dir, shape, 5000)
		compareFile(dir, "5,000 lines, "+shape.Name, path, peer(dir, path).measure())
	}

	const files = 300
	folder, theirs := folderOf(dir, files), small.per(len(smallShaders))
	compareTargets(fmt.Sprint(files, " files, for each"), &theirs, convertTargets, func(target string) cost {
		if target == "glsl" {
			return converting(dir, folder, target).measure().per(files)
		}
		return converting(dir, folder, target).measureOnce().per(files)
	})
	ours := throughAPI(dir, folder, "glsl").per(files)
	row("glsl, Go API", ours, faster(ours, theirs))
}

func compareFile(dir, title, path string, theirs cost) {
	compareTargets(title, &theirs, fileTargets, func(target string) cost { return converting(dir, path, target).measure() })
	for _, target := range fileTargets {
		ours := throughAPI(dir, path, target)
		row(target+", Go API", ours, faster(ours, theirs))
	}
}

// compareTargets sets the first target beside the peer, if there is one, and the rest beside the first.
func compareTargets(title string, theirs *cost, targets []string, measure func(target string) cost) {
	heading(title)
	first, comparison := measure(targets[0]), ""
	if theirs != nil {
		row("glslang + spirv-cross", *theirs, "")
		comparison = faster(first, *theirs)
	}
	row(targets[0], first, comparison)
	for _, target := range targets[1:] {
		c := measure(target)
		row(target, c, ratio(c, first)+" "+targets[0])
	}
}

func corpusSection(dir string) {
	compareTargets("examples", nil, convertTargets, func(target string) cost { return converting(dir, "examples", target).measure() })
	corpus := os.Getenv("SHADERPORT_CORPUS")
	if corpus == "" {
		fmt.Println("\nThe corpus is skipped: SHADERPORT_CORPUS is not set.")
		return
	}
	compareTargets("the corpus", nil, convertTargets, func(target string) cost {
		j := converting(dir, corpus, target)
		j.mayFail = true
		return j.measureOnce()
	})
}

func growthSection(dir string) {
	grow := func(title string, targets []string, paths ...string) {
		heading(title)
		for _, target := range targets {
			var costs []cost
			for _, path := range paths {
				costs = append(costs, converting(dir, path, target).measure())
			}
			row(target, costs[2], growth(costs[1], costs[0])+"; then "+growth(costs[2], costs[1]))
		}
	}
	for _, shape := range synth.Shapes {
		grow("500, 5,000, 50,000 lines, "+shape.Name, fileTargets, generate(dir, shape, 500), generate(dir, shape, 5000), generate(dir, shape, 50000))
	}
	grow("10, 100, 1,000 files", convertTargets, folderOf(dir, 10), folderOf(dir, 100), folderOf(dir, 1000))
}

func converting(dir, path, target string) job {
	if target == inspect {
		return command(program, inspect, path)
	}
	out := filepath.Join(dir, "out")
	j := command(program, "convert", path, "--to", target, "-o", out)
	j.before = remover(out)
	return j
}

func throughAPI(dir, path, target string) cost {
	if target == inspect {
		return measureCall(nil, func() { must(must(shaderport.Load(path, shaderport.Options{})).Inspect(context.Background())) })
	}
	options := shaderport.ConvertOptions{Targets: []shaderport.Target{shaderport.Target(target)}, OutDir: filepath.Join(dir, "out")}
	return measureCall(remover(options.OutDir), func() {
		for _, r := range must(shaderport.Convert(context.Background(), []string{path}, options)) {
			if !r.Status.Good() {
				check(r.Diagnostics)
			}
		}
	})
}

func generate(dir string, shape synth.Shape, lines int) string {
	name := fmt.Sprint(strings.Fields(shape.Name)[0], lines)
	return write(filepath.Join(dir, name+".shader"), shape.Shader(name, lines))
}

// folderOf makes a folder in which the small shaders take turns, each copy under a name of its own.
func folderOf(dir string, files int) string {
	folder := filepath.Join(dir, fmt.Sprint("folder", files))
	for i := range files {
		text := string(must(os.ReadFile(smallShaders[i%len(smallShaders)])))
		write(filepath.Join(folder, fmt.Sprintf("Effect%d.shader", i)), strings.Replace(text, `Shader "`, fmt.Sprintf(`Shader "%d/`, i), 1))
	}
	return folder
}
