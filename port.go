package shaderport

import (
	"context"
	"image"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/verdict"
)

// port is a shader as one target has it. A judge knows no more of its target than this.
type port interface {
	// takes reports whether the target can draw a case of that kind.
	takes(*candidate) bool
	// draw returns nil if it leaves the trial out. The error is a diag.List if the case has no translation,
	// a *gpu.RejectedError if the target refuses it, and a *diag.Diagnostic past one of the reference's limits.
	draw(context.Context, *candidate, *trial) (*drawing, error)
}

// drawing is a target's picture of a trial.
type drawing struct {
	// against is the trial, or what is left of it once the target holds its textures.
	against *trial
	picture *image.NRGBA
	byHand  bool // a person has edited what drew it
	// sameArithmetic means that the reference drew it too, so a pixel that agrees is proof, however loose it is.
	sameArithmetic bool

	// Each of the rest may be nil.

	// capped reports the pixels whose loops the driver left early.
	capped func(image.Point) bool
	// tame draws the twin of against.
	tame func(context.Context, *tamed) (*drawing, error)
	// blame finds the line behind a pixel that failed, and the edit that it came from, if it can.
	blame func(context.Context, *verdict.Mismatch) (_ *Blame, edit diag.Location)
}
