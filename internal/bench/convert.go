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
	otherTargets = []string{"glsl-es", "wgsl", "kage", "urp", "builtin", "web"}
	everyJob     = append(append([]string{"glsl"}, otherTargets...), inspect)
	// The peer is given one program, so these have one pass.
	smallShaders = []string{"examples/BlackHole.shader", "examples/HeatHaze.shader"}
)

func convertSection(dir string) {
	var small cost
	for _, path := range smallShaders {
		theirs := peer(dir, path).measure()
		small.wall, small.cpu = small.wall+theirs.wall, small.cpu+theirs.cpu
		small.memory = max(small.memory, theirs.memory)
		compare(dir, path, path, 1, theirs)
	}
	for _, shape := range synth.Shapes {
		path := generate(dir, shape, 5000)
		compare(dir, "5,000 lines, "+shape.Name, path, 1, peer(dir, path).measure())
	}
	compare(dir, "300 files, for each", folderOf(dir, 300), 300, small.per(len(smallShaders)))
}

// compare sets GLSL beside the peer, and the rest beside GLSL.
func compare(dir, title, path string, files int, theirs cost) {
	heading(title)
	row("glslang + spirv-cross", theirs, "")
	glsl := converting(dir, path, "glsl").measure().per(files)
	row("glsl", glsl, faster(glsl, theirs))
	for _, target := range everyJob[1:] {
		if target != inspect || files == 1 {
			c := converting(dir, path, target).measure().per(files)
			row(target, c, ratio(c, glsl)+" glsl")
		}
	}
	for _, target := range everyJob {
		if target != inspect || files == 1 {
			c := throughAPI(dir, path, target).per(files)
			row(target+", Go API", c, faster(c, theirs))
		}
	}
}

func corpusSection(dir string) {
	corpus := os.Getenv("SHADERPORT_CORPUS")
	if corpus == "" {
		fmt.Println("\nThe corpus is skipped: SHADERPORT_CORPUS is not set.")
		return
	}
	heading("the corpus")
	var glsl cost
	for _, target := range append([]string{"glsl"}, otherTargets...) {
		j := converting(dir, corpus, target)
		j.mayFail = true
		if c := j.measureOnce(); target == "glsl" {
			glsl = c
			row(target, c, "")
		} else {
			row(target, c, ratio(c, glsl)+" glsl")
		}
	}
}

func growthSection(dir string) {
	grow := func(title string, jobs []string, paths ...string) {
		heading(title)
		for _, target := range jobs {
			var costs []cost
			for _, path := range paths {
				costs = append(costs, converting(dir, path, target).measureOnce())
			}
			row(target, costs[2], growth(costs[1], costs[0])+"; then "+growth(costs[2], costs[1]))
		}
	}
	for _, shape := range synth.Shapes {
		grow("500, 5,000, 50,000 lines, "+shape.Name, everyJob, generate(dir, shape, 500), generate(dir, shape, 5000), generate(dir, shape, 50000))
	}
	grow("10, 100, 1,000 files", everyJob[:len(everyJob)-1], folderOf(dir, 10), folderOf(dir, 100), folderOf(dir, 1000))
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
