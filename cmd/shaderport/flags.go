package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

// shaderFlags are the source and scene flags, which every command that reads a shader has.
type shaderFlags struct {
	shaderport.Options
	size, time, vertexColor    string
	values, textures, samplers []string
}

func addShaderFlags(command *cobra.Command) *shaderFlags {
	s, f := new(shaderFlags), command.Flags()
	f.SortFlags = false
	f.StringArrayVarP(&s.IncludeDirs, "include", "I", nil, "also look for includes in `DIR`")
	f.StringArrayVarP(&s.Defines, "define", "D", nil, "define a macro, as `NAME[=V]`")
	f.StringSliceVar(&s.Keywords, "keyword", nil, "turn the keyword `K` on")
	f.IntVar(&s.Variant, "variant", 0, "step each set of keywords on from its default by `N`")
	f.StringVar(&s.Pass, "pass", "", "take only the pass with this number or name, `N|NAME`")
	f.IntVar(&s.SubShader, "subshader", 0, "take SubShader `N`, from 1, and not the first that Unity would")
	f.StringVar(&s.Encoding, "encoding", "", "read files with no byte order mark as `NAME`, such as gbk (default utf-8)")
	f.StringVar(&s.Entry, "entry", "", "the fragment function `NAME` of a bare .hlsl file (default main, then frag)")

	f.StringVar(&s.Scene, "scene", "", "read the scene from `FILE` (default <name>.scene.toml beside the shader)")
	f.StringVar(&s.Case, "case", "", "take the scene file's case `NAME`")
	f.StringVar(&s.size, "size", "", "the picture's size, `WxH` (default 300x170, or that of a post effect's --texture)")
	f.StringVar(&s.time, "time", "", "the time in `SECONDS` (default 1)")
	f.StringVar((*string)(&s.Geometry), "geometry", "", "draw on `fullscreen|quad`, whatever the pass looks like")
	f.StringVar((*string)(&s.ColorSpace), "color-space", "", "the project's colour space, `gamma|linear` (default gamma)")
	f.StringVar((*string)(&s.Platform), "platform", "", "have the reference be Unity on `gl|d3d` (default gl)")
	f.StringArrayVar(&s.textures, "texture", nil, "bind a PNG or a JPEG, as `NAME=FILE`")
	f.StringArrayVar(&s.samplers, "sampler", nil, "say how a texture is sampled, as `NAME=FILTER,WRAP`, such as _MainTex=point,clamp")
	f.StringArrayVar(&s.values, "set", nil, "set a uniform or a property, as `NAME=V,V,...` (matrices by rows)")
	f.StringVar(&s.vertexColor, "vertex-color", "", "the mesh's colour, `R,G,B,A` (default white)")
	return s
}

// options reads the flags' values.
func (s *shaderFlags) options() (o shaderport.Options, err error) {
	o = s.Options
	if s.size != "" {
		width, height, _ := strings.Cut(strings.ToLower(s.size), "x")
		o.Width, _ = strconv.Atoi(strings.TrimSpace(width))
		o.Height, _ = strconv.Atoi(strings.TrimSpace(height))
		if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > scene.MaxSize {
			return o, fmt.Errorf("--size %s: expected WxH, with each from 1 to %d", s.size, scene.MaxSize)
		}
	}
	if s.time != "" {
		seconds, err := numbers(s.time)
		if err != nil || len(seconds) != 1 || math.IsNaN(seconds[0]) || math.IsInf(seconds[0], 0) {
			return o, fmt.Errorf("--time %s: expected a number of seconds", s.time)
		}
		o.Time = &seconds[0]
	}
	if s.vertexColor != "" {
		color, err := numbers(s.vertexColor)
		if err != nil || len(color) != 4 {
			return o, fmt.Errorf("--vertex-color %s: expected R,G,B,A", s.vertexColor)
		}
		o.VertexColor = (*[4]float64)(color)
	}
	if o.Values, err = pairs("set", s.values, numbers); err != nil {
		return o, err
	}
	if o.Samplers, err = pairs("sampler", s.samplers, parser.ParseSampling); err != nil {
		return o, err
	}
	o.Textures, err = pairs("texture", s.textures, readPicture)
	return o, err
}

// pictureFiles lists those that --texture names.
func (s *shaderFlags) pictureFiles() (paths []string) {
	for _, argument := range s.textures {
		_, path, _ := strings.Cut(argument, "=")
		paths = append(paths, path)
	}
	return paths
}

// pairs reads the NAME=VALUE arguments of a repeated flag.
func pairs[T any](flag string, arguments []string, parse func(string) (T, error)) (map[string]T, error) {
	values := map[string]T{}
	for _, argument := range arguments {
		name, text, ok := strings.Cut(argument, "=")
		if !ok {
			return nil, fmt.Errorf("--%s %s: expected a name, = and a value", flag, argument)
		}
		var err error
		if values[strings.TrimSpace(name)], err = parse(text); err != nil {
			return nil, fmt.Errorf("--%s %s: %w", flag, argument, err)
		}
	}
	return values, nil
}

func numbers(list string) (values []float64, err error) {
	for text := range strings.SplitSeq(list, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number", text)
		}
		values = append(values, x)
	}
	return values, nil
}

func readPicture(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return files.DecodePicture(data, scene.MaxSize)
}

// everyTarget is for the usage of a flag that takes them all. The completions read it there.
var everyTarget = "any of " + shaderport.ListTargets(shaderport.AllTargets, "and")

func target(name string) shaderport.Target {
	return shaderport.Target(strings.ToLower(strings.TrimSpace(name)))
}

func targets(names []string) (all []shaderport.Target) {
	for _, name := range names {
		all = append(all, target(name))
	}
	return all
}

func requireFile(path string) error {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return fmt.Errorf("there is no file %s", path)
	}
	return nil
}

// load reads the one shader of a command, and prints its warnings.
func (s *shaderFlags) load(path string, out *output) (*shaderport.Shader, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	if err := requireFile(path); err != nil {
		return nil, err
	}
	shader, err := shaderport.Load(path, options)
	if err == nil {
		out.diagnostics(shader.Warnings)
	}
	return shader, err
}
