package shaderport

import (
	"context"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Inspection is what a shader asks of its host, and where it can go.
type Inspection struct {
	File        string          `json:"file"`
	Shader      string          `json:"shader"`
	Properties  []ir.Property   `json:"properties"`
	Passes      []InspectedPass `json:"passes"`
	Targets     []TargetFit     `json:"targets"`
	Diagnostics diag.List       `json:"diagnostics"` // the warnings from reading it
}

// InspectedPass describes a pass in Unity's own names, whatever the target.
type InspectedPass struct {
	backends.Manifest
	VariantCount int `json:"variantCount"`
}

// TargetFit says whether a target can take a shader.
type TargetFit struct {
	Target      Target              `json:"target"`
	Status      Status              `json:"status"`
	Diagnostics diag.List           `json:"diagnostics"`
	Manifests   []backends.Manifest `json:"manifests,omitempty"` // of each pass, for a target that is one language
}

// Inspect describes the shader, and tries it on each target, or on every one if none is given. It writes nothing.
// The error is a UsageError or the context's.
func (s *Shader) Inspect(ctx context.Context, targets ...Target) (*Inspection, error) {
	if len(targets) == 0 {
		targets = AllTargets
	}
	b, err := newBatch([]string{s.Path}, targets, s.asked())
	if err != nil {
		return nil, err
	}
	found := &Inspection{File: s.Path, Shader: s.IR.Name, Properties: append([]ir.Property{}, s.IR.Properties...), Diagnostics: append(diag.List{}, s.Warnings...)}
	for _, pass := range s.IR.Passes {
		found.Passes = append(found.Passes, InspectedPass{backends.Describe(s.IR, pass), countVariants(pass)})
	}
	for _, target := range b.targets {
		found.Targets = append(found.Targets, conversion{ctx: ctx, batch: b, options: &ConvertOptions{Options: b.Options, Targets: targets}, in: b.inputs[0], shader: s, target: target}.fit())
	}
	return found, ctx.Err()
}

// asked returns the options that the shader was loaded with, less what its scene file added.
func (s *Shader) asked() Options {
	if s.file != nil {
		return s.file.asked
	}
	return s.options
}

func (c conversion) fit() TargetFit {
	fit, r := TargetFit{Target: c.target}, Result{Diagnostics: diag.List{}}
	func() {
		defer containPanic(c.in.path, &r.Diagnostics)
		if backendOf[c.target] == nil {
			_, diagnostics := c.emit()
			r.Diagnostics.Add(diagnostics...)
			return
		}
		translations, diagnostics := c.shader.Translate(c.target)
		r.Diagnostics.Add(diagnostics...)
		for _, t := range translations {
			fit.Manifests = append(fit.Manifests, t.Manifest)
		}
	}()
	r.conclude(OK)
	fit.Status, fit.Diagnostics = r.Status, r.Diagnostics
	return fit
}
