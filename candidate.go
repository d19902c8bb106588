package shaderport

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/scene"
)

// candidate is a case before it is drawn.
type candidate struct {
	name    string
	shader  *Shader
	flags   []string
	posture posture
	stored  bool // it has goldens
	madeUp  bool
	hunting bool // its values are meant to reach statements, not to be likely

	sharpens *candidate // the case that this repeats with point filters
}

// draws returns the shader's own, and then one for each pass that its chain leaves out.
func (c *candidate) draws(ctx context.Context) ([]scene.Draw, error) {
	draws, err := c.shader.draws(ctx)
	left := slices.DeleteFunc(slices.Clone(c.shader.IR.Passes), func(pass *ir.Pass) bool {
		return slices.ContainsFunc(draws, func(d scene.Draw) bool { return d.Pass == pass })
	})
	if err != nil || len(left) == 0 {
		return draws, err
	}
	set, err := c.shader.scene()
	for _, pass := range left {
		draws = append(draws, scene.Draw{Scene: set, Pass: pass})
	}
	return draws, err
}

func joinNumbers(numbers []float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(x, 'g', -1, 32)
	}
	return strings.Join(texts, ",")
}

func setFlags(values map[string][]float64) (flags []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		flags = append(flags, "--set", name+"="+joinNumbers(values[name]))
	}
	return flags
}

// skipped turns the first error of a case that was made up into a warning.
func skipped(name string, diagnostics diag.List) *diag.Diagnostic {
	cause := diagnostics[slices.IndexFunc(diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
	return diag.At(diag.SkippedCase, cause.Location, "the %s case was not checked: %s", name, cause.Message)
}
