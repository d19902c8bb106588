package shaderport

import (
	"context"

	"github.com/shaderport/shaderport/validator/trial"
)

// port is a shader as one target has it. A judge knows no more of its target than this.
type port interface {
	// takes reports whether the target can draw a case of that kind.
	takes(*candidate) bool
	// draw returns nil if it leaves the trial out. The error is a diag.List if the case has no translation,
	// a *gpu.RejectedError if the target refuses it, and a *diag.Diagnostic past one of the reference's limits.
	draw(context.Context, *candidate, *trial.Trial) (*trial.Drawing, error)
}
