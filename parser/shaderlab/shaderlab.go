// Package shaderlab reads the outer language of a .shader file: properties, passes and render state.
package shaderlab

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/preproc"
)

// Shader is a parsed .shader file.
type Shader struct {
	Name       string
	Properties []ir.Property
	SubShaders []*SubShader
}

// SubShader is one of a shader's alternatives.
type SubShader struct {
	Pos    diag.Pos
	Tags   map[string]string // keys in lower case
	Passes []*Pass
}

// Pass is a Pass, a GrabPass, a UsePass, or a surface shader's program, with all that it inherits.
type Pass struct {
	Pos      diag.Pos
	Name     string
	Tags     map[string]string
	Grab     string // the texture that a GrabPass fills
	Use      string // the shader and pass that a UsePass names
	Bare     bool   // a program with no Pass around it, as a surface shader is
	Language string // of Program: CG, HLSL or GLSL; "" if there is none
	Includes []preproc.Region
	Program  preproc.Region

	commands []*item
	reader   *reader
}

type reader struct {
	files  *diag.Files
	file   *diag.File
	shader Shader
}

// Parse reads a file that has been added to files.
func Parse(files *diag.Files, file *diag.File) (*Shader, *diag.Diagnostic) {
	r := &reader{files: files, file: file}
	tree, err := grammar().ParseString("", file.Text)
	if err != nil {
		return nil, r.syntaxError(err)
	}
	r.shader.Name = tree.Name
	return &r.shader, diag.Catch(func() { r.group(tree.Items, inherited{}, nil) })
}

// Name returns the name that a shader's text gives it, without reading the rest.
func Name(text string) string {
	s := scanner{text: text}
	if first, _ := s.Next(); !strings.EqualFold(first.Value, "Shader") {
		return ""
	}
	name, _ := s.Next()
	return name.Value
}

func (r *reader) pos(p lexer.Position) diag.Pos { return r.file.Base + diag.Pos(p.Offset) }

func (r *reader) errorf(p lexer.Position, format string, args ...any) *diag.Diagnostic {
	return r.files.New(diag.ShaderLab, r.pos(p), format, args...)
}

func (r *reader) syntaxError(err error) *diag.Diagnostic {
	if limit, ok := errors.AsType[limitError](err); ok {
		return r.files.New(diag.Limit, r.pos(limit.Pos), "%s", limit.Msg)
	}
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		problem, _ := errors.AsType[participle.Error](err)
		return r.errorf(problem.Position(), "%s", problem.Message())
	}
	t := unexpected.Unexpected
	switch {
	case Name(r.file.Text) == "":
		return r.errorf(t.Pos, `a shader starts with Shader "Name" {`)
	case t.EOF():
		return r.errorf(t.Pos, "the file ends before its braces are closed")
	case t.Type == codeToken:
		t.Value = leadingWord(t.Value)
	}
	return r.errorf(t.Pos, "unexpected %s", diag.Quote(t.Value)).WithHint(diag.DidYouMean(t.Value, slices.Values(commands)))
}

// inherited is what a group hands down to the passes inside it.
type inherited struct {
	tags     map[string]string
	commands []*item
	includes []*item
}

// with adds a group's own statements, wherever in the group they stand.
func (in inherited) with(items []*item) inherited {
	out := inherited{map[string]string{}, slices.Clip(in.commands), slices.Clip(in.includes)}
	maps.Copy(out.tags, in.tags)
	for _, it := range items {
		switch {
		case it.Code != "" && strings.HasSuffix(leadingWord(it.Code), "INCLUDE"):
			out.includes = append(out.includes, it)
		case it.is("Tags") && it.Block != nil:
			for pair := range slices.Chunk(it.Block.values, 2) {
				out.tags[strings.ToLower(pair[0].Value)] = pair[len(pair)-1].Value
			}
		case it.Command != "":
			out.commands = append(out.commands, it)
		}
	}
	return out
}

func (r *reader) group(items []*item, outer inherited, sub *SubShader) {
	in := outer.with(items)
	for _, it := range items {
		for _, p := range it.Properties {
			r.shader.Properties = append(r.shader.Properties, r.property(p))
		}
		switch group := strings.ToLower(it.Group); {
		case group == "category":
			r.group(it.Items, in, sub)
		case group == "subshader":
			s := &SubShader{Pos: r.pos(it.Pos), Tags: in.with(it.Items).tags}
			r.shader.SubShaders = append(r.shader.SubShaders, s)
			r.group(it.Items, in, s)
		default:
			if p := r.pass(it, in); p != nil && sub == nil {
				panic(r.errorf(it.Pos, "a pass must be inside a SubShader"))
			} else if p != nil {
				sub.Passes = append(sub.Passes, p)
			}
		}
	}
}

func isProgram(it *item) bool {
	return it.Code != "" && strings.HasSuffix(leadingWord(it.Code), "PROGRAM")
}

// pass returns the pass that an item makes, or nil.
func (r *reader) pass(it *item, in inherited) *Pass {
	p := &Pass{Pos: r.pos(it.Pos), reader: r}
	program := it
	switch {
	case it.is("GrabPass"):
		p.Grab = "_GrabTexture"
		for i := 0; it.Block != nil && i < len(it.Block.values); i++ {
			if v := it.Block.values[i]; strings.EqualFold(v.Value, "Name") && v.Type != stringToken {
				i++ // the pass's, not the texture's
			} else if v.Type == stringToken {
				p.Grab = v.Value
			}
		}
		return p
	case it.is("UsePass") && len(it.Args) > 0:
		p.Use = it.Args[0].Value
		return p
	case it.Group != "":
		in, program = in.with(it.Items), nil
		for _, inner := range it.Items {
			if isProgram(inner) {
				program = inner
			} else if inner.is("Name") && len(inner.Args) > 0 {
				p.Name = inner.Args[0].Value
			}
		}
	case !isProgram(it):
		return nil
	default:
		p.Bare = true
	}
	p.Tags, p.commands = in.tags, in.commands
	if program != nil {
		p.Language, p.Program = strings.TrimSuffix(leadingWord(program.Code), "PROGRAM"), r.region(program)
		for _, include := range in.includes {
			if strings.HasPrefix(include.Code, p.Language) {
				p.Includes = append(p.Includes, r.region(include))
			}
		}
	}
	return p
}

func (r *reader) region(code *item) preproc.Region {
	return preproc.Region{File: r.file, Start: code.Pos.Offset + len(leadingWord(code.Code)), End: code.Pos.Offset + len(code.Code)}
}

var propertyTypes = strings.Fields("float range int integer color vector 2d rect 3d cube 2darray cubearray any")

func (r *reader) property(node *propertyNode) ir.Property {
	p := ir.Property{Name: node.Name, Label: node.Label, Type: strings.ToLower(node.Type), Default: floats(node.Numbers), Range: floats(node.Range)}
	for _, a := range node.Attributes {
		p.Attributes = append(p.Attributes, strings.TrimSpace(a))
	}
	switch kind := slices.Index(propertyTypes, p.Type); {
	case kind < 0:
		panic(r.errorf(node.Pos, "%s is not a type of property", diag.Quote(node.Type)).WithHint(diag.DidYouMean(p.Type, slices.Values(propertyTypes))))
	case kind >= slices.Index(propertyTypes, "2d"):
		p.Default, p.Texture = nil, strings.ToLower(node.Texture)
	case p.Default == nil:
		panic(r.errorf(node.Pos, "property %s needs a number as its default", diag.Quote(p.Name)))
	case p.Type == "color" || p.Type == "vector":
		p.Default = append(p.Default, []float64{0, 0, 0, 1}[min(len(p.Default), 4):]...)[:4]
	default:
		p.Default = p.Default[:1]
	}
	return p
}

func floats(numbers []number) (xs []float64) {
	for _, n := range numbers {
		xs = append(xs, float64(n))
	}
	return xs
}
